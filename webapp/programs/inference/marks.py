"""Where a program notes the cells that it has been to."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.programs.inference.grids import Collection, Symbol, Table, Write
from webapp.programs.inference.searches import Search
from webapp.tutor.programs.history import is_near

Store = Table | Collection

_AFTERWARDS = 12  # steps after the last push or pop, in which a mark still belongs to it


class Mark(NamedTuple):
    step: int
    cell: Cell
    is_on: bool


class Marks(NamedTuple):
    name: str
    marks: list[Mark]
    shared: int  # cells that were both marked and pushed
    strays: int  # cells that were marked, and are nowhere near the search


def beginning(store: Store, search: Search) -> int:
    """The step of the first push; or a later one, if the maze is still being read in then."""
    first, second = search.steps[:2]
    far = (
        w.step
        for w in store.writes
        if max(abs(a - b) for a, b in zip(w.cell, search.start, strict=True)) > 2
    )
    grown = store.journal.objects[store.number].steps if isinstance(store, Table) else []
    return max([first, *(step for step in (*far, *grown) if step < second)])


def early_marks(store: Store, search: Search, begun: int) -> list[Write]:
    """A program may mark the start, and even the next cell, before it first pushes."""
    before = store.writes[: bisect_left(store.writes, begun + 1, key=lambda write: write.step)]
    near = takewhile(lambda write: is_near(write.cell, search.start, True), before[:-3:-1])
    opening = {search.start, *(push.cell for push in search.history.pushes[:2])}
    return [write for write in near if write.cell in opening][::-1]


def marks_in(store: Store, search: Search) -> Marks:
    first, last = beginning(store, search), search.steps[-1] + _AFTERWARDS
    early = early_marks(store, search, first)
    marks = _marks([*early, *(write for write in store.writes if first < write.step <= last)])
    marked = {mark.cell for mark in marks}
    # If it goes on to mark new cells, the container is not all of the search.
    following = _marks([*early, *(write for write in store.writes if write.step > first)])[
        len(marks) :
    ]
    further = {mark.cell for mark in takewhile(lambda mark: mark.is_on, following)}
    strays = sum(not is_beside(cell, search.cells) for cell in marked) + len(
        further - marked - search.cells
    )
    return Marks(store.names[0], marks, len(marked & search.cells), strays)


def _marks(writes: list[Write]) -> list[Mark]:
    """A cell is marked while it differs from what it first held."""
    bare: dict[Cell, Symbol] = {}
    marks = []
    for step, cell, old, new in writes:
        if (old == bare.setdefault(cell, old)) != (new == bare[cell]):
            marks.append(Mark(step, cell, new != bare[cell]))
    return marks


def is_beside(cell: Cell, cells: set[Cell]) -> bool:
    return any((cell[0] + r, cell[1] + c) in cells for r in (-1, 0, 1) for c in (-1, 0, 1))


def unpushed_starts(stores: Iterable[Store], step: int) -> set[Cell]:
    """A program that never pushes its start has just marked it, as it will mark other cells."""
    found = set()
    for store in stores:
        at = bisect_left(store.writes, step, key=lambda write: write.step)
        last, following = store.writes[at - 1 : at], store.writes[at : at + 2]
        if last and len(following) == 2 and all(write.new == last[0].new for write in following):
            found.add(last[0].cell)
    return found


def was_searched_before(search: Search, stores: Iterable[Store]) -> bool:
    """Whether its cells had all been marked already, and not in the order that a table is filled."""
    for store in stores:
        cells = [write.cell for write in store.writes if write.step < search.steps[0]]
        recent = list(dict.fromkeys(cells[::-1]))[::-1]
        is_filling = sum(a > b for a, b in pairwise(recent)) < 2
        if not is_filling and len(search.cells & set(recent)) >= 0.8 * len(search.cells):
            return True
    return False
