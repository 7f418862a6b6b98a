"""A search part way through, rebuilt from its public events."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search.report import Event, events
from webapp.search.solvers import Method
from webapp.search.trace import Trace


class Move(NamedTuple):
    op: str  # push or pop
    cell: Cell


class State:
    def __init__(self, method: Method, trace: Trace) -> None:
        self.solver, self._events = method.solver, events(method, trace)
        self.held: list[Event] = []  # the push of each entry, oldest first
        self.marked: set[Cell] = set()
        self.popped: Event | None = None

    def changes(self) -> Iterator[Event]:
        """Each push and pop, given just before it is applied."""
        for event in self._events:
            if event["op"] != "mark":
                yield event
            self._apply(event)

    @property
    def leaving(self) -> list[Event]:
        """The entries, the next to leave first."""
        if self.solver.container == "priority":
            return sorted(self.held, key=lambda entry: entry["f"])
        return self.held if self.solver.container == "queue" else self.held[::-1]

    @property
    def in_hand(self) -> Cell | None:
        """The cell whose neighbours are being tried."""
        entry = (self.held[-1] if self.held else None) if self.solver.holds_path else self.popped
        return entry["cell"] if entry else None

    def _apply(self, event: Event) -> None:
        if event["op"] == "push":
            self.held.append(event)
        elif event["op"] == "pop" and "entry" in event:
            self.popped = self.held.pop([e["entry"] for e in self.held].index(event["entry"]))
        elif event["op"] == "pop":
            self.popped = self.held.pop(0 if self.solver.container == "queue" else -1)
        elif event["state"] == "unmarked":
            self.marked.discard(event["cell"])
        else:
            self.marked.add(event["cell"])
