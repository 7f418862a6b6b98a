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
        # For each container, its entries' pushes: oldest first, or as they leave a priority queue.
        self.sides = [deque[Event]() for _container in method.solver.containers]
        self.side = 0  # that of the change in view
        self._ranks = array("i", trace.leaving)
        for rank, entry in enumerate(trace.leaving):
            self._ranks[entry] = rank
        self.marked: set[Cell] = set()
        self.popped: Event | None = None

    def changes(self) -> Iterator[Event]:
        """Each push and pop, given just before it is applied."""
        for event in self._events:
            if event["op"] != "mark":
                self.side = event.get("side", 0)
                yield event
            self._apply(event)

    @property
    def held(self) -> deque[Event]:
        return self.sides[self.side]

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

    def rank(self, entry: Event) -> int:
        """Where it comes in the order of leaving a priority queue."""
        return int(self._ranks[entry["entry"]])

    def _apply(self, event: Event) -> None:
        discipline = self.container.discipline
        if event["op"] == "push" and discipline == "priority":
            insort(self.held, event, key=self.rank)
        elif event["op"] == "push":
            self.held.append(event)
        elif event["op"] == "pop":
            self.popped = self.held.pop() if discipline == "stack" else self.held.popleft()
        elif event["state"] == "unmarked":
            self.marked.discard(event["cell"])
        else:
            self.marked.add(event["cell"])
