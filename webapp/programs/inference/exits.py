"""Which cell is the exit. Where a search stops is not enough, since a faulty one stops anywhere."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from webapp.maze.grid import Cell, Grid
from webapp.programs.inference.journal import Contents, Journal
from webapp.programs.inference.searches import Search
from webapp.tutor.programs.comparison import arrivals
from webapp.tutor.programs.watched import Watched

_FEW_NUMBERS = 4  # on a line that is no row of the maze, or in an object that is a cell


def exit_of(
    run: Watched, journal: Journal, search: Search, markers: list[Cell]
) -> tuple[Cell, str] | None:
    """With its evidence, which is a key of watched.EVIDENCE."""
    maze = run.maze
    marked = set(markers) - {maze.start}
    if len(marked) == 1:
        return marked.pop(), "symbol"
    pairs = list(_pairs(journal, search))
    named = {c for c in _beside_the_start(pairs, maze.start) if maze.cost(c)} - {maze.start}
    if run.ended == "finished":
        ends, beside = _last_cells(run)
        leaves = {push.cell for push in run.history.pushes} - {p.parent for p in run.history.pushes}
        stated = [(ends | beside | leaves) & cells for cells in (marked, named)]
        hinted = {cell for _place, cell in pairs} | _written(run)
        usual = _corners(maze) | _only_gap(maze, maze.start)
        # One that has been everywhere ends at some dead end, whether it has found the exit or not.
        guessed = (ends & hinted if _has_more_to_search(run) else set()) | (ends | beside) & usual
        guessed -= search.expanded if run.container == "calls" else set()
        weaker = _passed_over(run), guessed & hinted & usual, guessed, leaves & hinted & usual
        for cells in (*stated, *weaker):
            if len(cells := cells - {maze.start}) == 1:
                return cells.pop(), "stopped"
    named -= search.expanded if run.ended == "finished" else set()
    return (named.pop(), "named") if len(named) == 1 else None


def _last_cells(run: Watched) -> tuple[set[Cell], set[Cell]]:
    """Those that it came to last, or last had in hand; and the new ones that it saw from there."""
    *_earlier, (step, last) = come = list(arrivals(run))
    leaving = [event.cell for event in run.events[step:] if event.op == "pop"]
    ends = {last} if run.history.hand == "top" else {last, *leaving[-1:]}
    hands = ends | {push.parent for push in run.history.pushes[-1:] if push.parent}
    beside = {cell for hand in hands for cell in _neighbours(run, hand)}
    if run.history.hand == "next":  # the front is looked at, and never popped
        popped = sum(event.op == "pop" for event in run.events)
        ends |= {push.cell for push in run.history.pushes[popped : popped + 1]}
    return ends, beside - {cell for _step, cell in come}


def _neighbours(run: Watched, cell: Cell) -> Iterator[Cell]:
    for down, across in product((-1, 0, 1), repeat=2):
        is_move = bool(down) != bool(across) or (down and run.history.has_diagonals)
        if is_move and run.maze.cost(other := (cell[0] + down, cell[1] + across)):
            yield other


def _has_more_to_search(run: Watched) -> bool:
    seen = {event.cell for event in run.events if run.maze.cost(event.cell)} | {run.maze.start}
    return any(other not in seen for cell in seen for other in _neighbours(run, cell))


def _passed_over(run: Watched) -> set[Cell]:
    """A search for every path comes to the exit again and again, and never goes on from it."""
    pushes = run.history.pushes
    if run.history.hand != "top" or not any(event.op == "unmark" for event in run.events):
        return set()
    moves = {(p.cell[0] - p.parent[0], p.cell[1] - p.parent[1]) for p in pushes if p.parent}
    cells = {push.cell for push in pushes}
    leaves, path, found = cells - {push.parent for push in pushes}, list[Cell](), set()
    for _moment, op, (row, col) in run.events:
        if op == "pop":
            path.pop()
        elif op == "push":
            path.append((row, col))
            onward = {(row + down, col + across) for down, across in moves}
            found |= (
                {(row, col)} if (row, col) in leaves and (onward & cells) - set(path) else set()
            )
    return found


def _corners(grid: Grid) -> set[Cell]:
    """The far one, inside the border if there is one."""
    far = ((grid.rows - inset, grid.cols - inset) for inset in (1, 2))
    return set(list(filter(grid.cost, far))[:1])


def _only_gap(grid: Grid, start: Cell) -> set[Cell]:
    cells = product(range(grid.rows), range(grid.cols))
    edge = ((r, c) for r, c in cells if r in (0, grid.rows - 1) or c in (0, grid.cols - 1))
    gaps = set(filter(grid.cost, edge)) - {start}
    return gaps if len(gaps) == 1 else set()


def _written(run: Watched) -> set[Cell]:
    """As in `x == 8 && y == 5`."""
    lines = (line for source in run.sources for line in source.text.splitlines())
    numbers = (list(map(int, re.findall(r"\b\d{1,3}\b", line))) for line in lines)
    return {pair for each in numbers if len(each) <= _FEW_NUMBERS for pair in pairwise(each)}


class Place(NamedTuple):
    record: int
    at: int  # among its numbers
    shape: tuple[object, ...]  # the names of those, if they are all that a small object holds


def _pairs(journal: Journal, search: Search) -> Iterator[tuple[Place, Cell]]:
    """Two numbers that stand side by side as it begins. Only the start's may change later."""
    first, last = search.steps[0], search.steps[-1] - 1
    for number in journal.in_reach(first):
        then, later = (_numbers(journal.at(number, step)) for step in (first, last))
        shape = tuple(then) if len(then) <= _FEW_NUMBERS and number not in journal.roots else ()
        for at, (a, b) in enumerate(pairwise(then)):
            cell = (then[b], then[a]) if search.is_turned else (then[a], then[b])
            if cell == search.start or (then[a], then[b]) == (later.get(a), later.get(b)):
                yield Place(number, at, shape), cell


def _numbers(contents: Contents | None) -> dict[object, int]:
    is_small = isinstance(contents, list) and len(contents) <= _FEW_NUMBERS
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
