"""Which cell is the exit. Where a search stops is not enough, since a faulty one stops anywhere."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.programs.inference.boards import Board
from webapp.programs.inference.journal import Contents, Journal
from webapp.programs.inference.searches import Search
from webapp.tutor.programs.history import is_near
from webapp.tutor.programs.watched import Event


def exit_of(
    journal: Journal, search: Search, board: Board, events: list[Event], source: str
) -> tuple[Cell, str] | None:
    """With its evidence, which is a key of watched.EVIDENCE."""
    grid, start = board.grid, search.first
    markers = [cell for cell in board.markers if cell != start]
    pairs = list(_pairs(journal, search))
    named = {cell for cell in _beside_the_start(pairs, start) if grid.cost(cell)} - {start}
    stops = _stops(search, board, events) if journal.ended == "finished" else []
    corners = {(grid.rows - inset, grid.cols - inset) for inset in (1, 2)}
    gaps = {cell for cell in stops[:1] if _is_only_gap(cell, board, start)}
    written = {cell for cell in stops[:2] if _is_written(cell, source)}
    is_unfinished = _has_more_to_search(search, board, events)
    for cells in (markers, named, {cell for _place, cell in pairs}, corners, gaps, written):
        agreed = [cell for cell in stops if cell in cells]
        if agreed and (is_unfinished or cells in (markers, named, corners)):
            return agreed[0], "stopped"
    if len(markers) == 1:
        return markers[0], "symbol"
    return (named.pop(), "named") if len(named) == 1 else None


def _stops(search: Search, board: Board, events: list[Event]) -> list[Cell]:
    """Where it may have seen the exit: at its last cells, beside them, or where it never goes on."""
    pushes = [event.cell for event in events if event.op == "push"]
    last = max(at for at, event in enumerate(events) if event.op == "push")
    leaving = [event.cell for event in events[last:] if event.op == "pop"]
    marked = [event.cell for event in events[last:] if event.op == "mark"]
    hand = [push.parent for push in search.history.pushes[-1:] if push.parent]
    ends = [pushes[-1], *marked, *leaving[-1:], *leaving[:1], *hand]
    beside = [(r + dr, c + dc) for r, c in ends for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
    near = [
        cell
        for cell in beside
        if any(is_near(cell, end, search.history.has_diagonals) for end in ends)
    ]
    unexpanded = [cell for cell in pushes[::-1] if cell not in search.expanded]
    found = dict.fromkeys([*ends[:1], *unexpanded, *ends, *near])
    return [
        c for c in found if board.grid.cost(c) and c not in search.expanded and c != search.first
    ]


def _has_more_to_search(search: Search, board: Board, events: list[Event]) -> bool:
    """A search that has been everywhere ends at some dead end, whether it has found the exit or not."""
    seen = {event.cell for event in events if board.grid.cost(event.cell)} | search.expanded
    beside = {(r + dr, c + dc) for r, c in seen for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    return any(board.grid.cost(cell) for cell in beside - seen)


class Place(NamedTuple):
    record: int
    at: int  # among its numbers
    shape: tuple[object, ...]  # the names of those, if they are all that a small object holds


def _pairs(journal: Journal, search: Search) -> Iterator[tuple[Place, Cell]]:
    """Two numbers that stand side by side as it begins. Only the start's may change later."""
    first, last = search.steps[0], search.steps[-1] - 1
    for number in journal.in_reach(first):
        then, later = (_numbers(journal.at(number, step)) for step in (first, last))
        shape = tuple(then) if len(then) <= 4 and number not in journal.roots else ()
        for at, (a, b) in enumerate(pairwise(then)):
            cell = (then[b], then[a]) if search.is_turned else (then[a], then[b])
            if cell == search.first or (then[a], then[b]) == (later.get(a), later.get(b)):
                yield Place(number, at, shape), cell


def _numbers(contents: Contents | None) -> dict[object, int]:
    is_small = isinstance(contents, list) and len(contents) <= 4
    parts = (
        contents.items()
        if isinstance(contents, dict)
        else enumerate(contents or [])
        if is_small
        else ()
    )
    return {key: value for key, value in parts if type(value) is int}


def _beside_the_start(pairs: list[tuple[Place, Cell]], start: Cell) -> Iterator[Cell]:
    """Given as the start is: in the next two variables, or in an object of the same shape."""
    for (place, _start), (other, cell) in product((p for p in pairs if p[1] == start), pairs):
        is_next = other.record == place.record and abs(other.at - place.at) == 2
        if is_next or (place.shape and (other.shape, other.at) == (place.shape, place.at)):
            yield cell


def _is_only_gap(cell: Cell, board: Board, start: Cell) -> bool:
    grid = board.grid
    edge = [(r, c) for r in range(grid.rows) for c in range(grid.cols) if grid.cost((r, c))]
    edge = [(r, c) for r, c in edge if r in (0, grid.rows - 1) or c in (0, grid.cols - 1)]
    return set(edge) - {start} == {cell}


def _is_written(cell: Cell, source: str) -> bool:
    """As in `x == 8 && y == 5`, and not in a row of the maze."""
    numbers = (re.findall(r"\b\d+\b", line) for line in source.splitlines())
    return any(len(each) <= 4 and not Counter(map(str, cell)) - Counter(each) for each in numbers)
