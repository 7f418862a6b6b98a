"""A container as a textbook stores it, for the columns of an exam table.

static/js/lab/storage.js draws the same arrays, and the C listings keep them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

from webapp import fields
from webapp.search.containers import Container
from webapp.search.conventions import choose
from webapp.search.events import Event
from webapp.search.method import Method
from webapp.search.state import State
from webapp.words import _, translatable

USUAL_CAPACITY, MOST_CAPACITY = 8, 64


class Idea:
    """A container's entries, and no more. Each way to store them adds its indices."""

    label = ""
    rule = ""
    indices: tuple[str, ...] = ()
    heading = ""  # of its entries, if not the container's own
    has_overflowed = False

    def __init__(self, state: State, side: int, capacity: int) -> None:
        self.state, self.held, self.capacity = state, state.sides[side], capacity
        self.pushes = self.pops = 0

    def change(self, op: str, entry: Event) -> None:
        self.pushes += op == "push"
        self.pops += op == "pop"

    def values(self) -> list[int | str]:
        return []

    def entries(self) -> Sequence[Event]:
        return self.held

    def texts(self, places: Iterable[int], text: Callable[[Event], str]) -> Iterable[str]:
        entries = self.entries()
        return (self.prefix(place) + text(entries[place]) for place in places)

    def prefix(self, place: int) -> str:
        return ""


class StackArray(Idea):
    label = translatable("Array")
    rule = translatable("top is the index of the newest entry, and −1 when there is none.")
    indices = ("top",)

    def values(self) -> list[int | str]:
        return [self.pushes - self.pops - 1]

    def prefix(self, place: int) -> str:
        return "" if self.state.container.turns else f"{place}:"  # a frame has its own number


class QueueArray(Idea):
    label = translatable("Array")
    rule = translatable(
        "front and rear begin at −1. front is the entry last dequeued, which stays, and pre is the index of an entry's predecessor."
    )
    indices = "front", "rear", "pre"
    pre: int | str = ""

    def change(self, op: str, entry: Event) -> None:
        super().change(op, entry)
        self.pre = self.pops - 1 if op == "push" else ""

    def values(self) -> list[int | str]:
        pre, self.pre = self.pre, ""  # it belongs to the row of its push alone
        return [self.pops - 1, self.pushes - 1, pre]

    def prefix(self, place: int) -> str:
        return f"{self.pops + place}:"


class Ring(Idea):
    label = translatable("Circular queue")
    rule = translatable(
        "front and rear begin at 0. front is the oldest entry, and rear the next free slot. It is full when (rear + 1) % {capacity} = front."
    )
    indices = "front", "rear"

    def change(self, op: str, entry: Event) -> None:
        self.has_overflowed = op == "push" and self.pushes - self.pops == self.capacity - 1
        if not self.has_overflowed:
            super().change(op, entry)

    def values(self) -> list[int | str]:
        return [self.pops % self.capacity, self.pushes % self.capacity]

    def entries(self) -> Sequence[Event]:
        return list(self.held)[: self.capacity - 1]

    def prefix(self, place: int) -> str:
        return f"{(self.pops + place) % self.capacity}:"


class Heap(Idea):
    label = translatable("Binary heap")
    rule = translatable(
        "The children of entry i are 2i + 1 and 2i + 2. A new entry sifts up; the last replaces the root, and sifts down."
    )
    indices = ("size",)
    heading = translatable("Heap array, with keys, and | between levels")

    def __init__(self, state: State, side: int, capacity: int) -> None:
        super().__init__(state, side, capacity)
        self.ranks: list[int] = []
        self.by_rank: dict[int, Event] = {}

    def change(self, op: str, entry: Event) -> None:
        if op == "push":
            heappush(self.ranks, rank := self.state.rank(entry))
            self.by_rank[rank] = entry
        else:
            del self.by_rank[heappop(self.ranks)]

    def values(self) -> list[int | str]:
        return [len(self.ranks)]

    def texts(self, places: Iterable[int], text: Callable[[Event], str]) -> Iterable[str]:
        for place in places:
            starts_level = place and (place + 1).bit_count() == 1
            yield ("| " if starts_level else "") + text(self.by_rank[self.ranks[place]])


# For each discipline, by their names in links. Any other name means the first.
KINDS: dict[str, dict[str, type[Idea]]] = {
    "stack": {"array": StackArray},
    "queue": {"array": QueueArray, "ring": Ring},
    "priority": {"heap": Heap},
}
STORAGES = {name: kind for kinds in KINDS.values() for name, kind in kinds.items()}


class Storage(NamedTuple):
    name: str | None = None
    capacity: int = USUAL_CAPACITY  # of a circular queue

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Storage":
        given = {"capacity": options.get("capacity") or ""}
        capacity = fields.whole(given, "capacity", _("Capacity"), 2, MOST_CAPACITY, USUAL_CAPACITY)
        return cls(choose(options, "storage", STORAGES), capacity)

    def kind(self, container: Container) -> type[Idea]:
        kinds = KINDS[container.discipline]
        return kinds.get(self.name, next(iter(kinds.values()))) if self.name else Idea

    def describe(self, container: Container) -> str:
        return _(self.kind(container).rule, capacity=self.capacity)

    def listed(self, method: Method) -> Method:
        """As its listing should be. Only plain BFS has one with a circular queue."""
        solver = method.solver
        is_plain = not (solver.fault or solver.second_container)
        is_ring = self.kind(solver.container) is Ring and is_plain
        return replace(method, ring=self.capacity) if is_ring else method

    def options(self) -> dict[str, str]:
        capacity = {"capacity": str(self.capacity)} if self.name == "ring" else {}
        return {"storage": self.name, **capacity} if self.name else {}
