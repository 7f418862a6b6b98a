"""A search part way through, rebuilt from its public events."""

from array import array
from bisect import insort
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search.events import Event, events
from webapp.search.method import Method
from webapp.search.trace import Trace


class Move(NamedTuple):
    op: str  # push or pop
    cell: Cell


class State:
    def __init__(self, method: Method, trace: Trace) -> None:
        self.container, self._events = method.solver.container, events(method, trace)
        # The push of each entry: oldest first, or in a priority queue as they will leave.
        self.held: deque[Event] = deque()
        self._ranks = array("i", trace.leaving)
        for rank, entry in enumerate(trace.leaving):
            self._ranks[entry] = rank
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
        return list(reversed(self.held) if self.container.discipline == "stack" else self.held)

    @property
    def in_hand(self) -> Cell | None:
        """The cell whose neighbours are being tried."""
        top = self.held[-1] if self.held else None
        entry = top if self.container.holds_path else self.popped
        return entry["cell"] if entry else None

    def _apply(self, event: Event) -> None:
        discipline = self.container.discipline
        if event["op"] == "push" and discipline == "priority":
            insort(self.held, event, key=lambda held: self._ranks[held["entry"]])
        elif event["op"] == "push":
            self.held.append(event)
        elif event["op"] == "pop":
            self.popped = self.held.pop() if discipline == "stack" else self.held.popleft()
        elif event["state"] == "unmarked":
            self.marked.discard(event["cell"])
        else:
            self.marked.add(event["cell"])
