"""A verdict put into words and places, for the page and the command line alike."""

from bisect import bisect_right
from itertools import accumulate, islice
from typing import NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.method import Method
from webapp.tutor import exposing
from webapp.tutor.checking.outputs import OUTSIDE
from webapp.tutor.checking.verdict import Verdict
from webapp.tutor.faults import FAULTS, Fault
from webapp.words import _, translatable

HEADLINES = {
    "correct": translatable("Correct"),
    "variant": translatable("Right, in another way"),
    "wrong": translatable("Not right yet"),
}


class Departure(NamedTuple):
    """Where an answer first leaves the expected one."""

    sentence: str
    given: list[Cell]  # the path that it is in, if it is in one and the maze is drawn
    expected: list[Cell]
    cell: Cell | None
    step: int  # of the right trace


def is_drawn(maze: Maze) -> bool:
    """Whether it is small enough for a picture of the paths."""
    return max(maze.rows, maze.cols) <= 101


def departure(verdict: Verdict) -> Departure:
    right, at = verdict.right, verdict.first_wrong
    given, expected = verdict.compared()
    paths = verdict.answer.paths or []
    in_paths = verdict.answer.paths is not None and given == [
        cell for path in paths for cell in path
    ]
    number = min(
        bisect_right(list(accumulate(map(len, right.found))), at or 0), max(0, len(right.found) - 1)
    )
    routes = [
        [right.maze.cell(c) for c in source[number] if c != OUTSIDE]
        if number < len(source) and is_drawn(right.maze)
        else []
        for source in (paths, right.found)
    ]
    if at is None:
        return Departure("", routes[0], routes[1], None, len(right))
    items = [source[at] if at < len(source) else None for source in (given, expected)]
    cells = [item[1] if isinstance(item, tuple) else item for item in items]
    words = {"given": _tell(items[0], verdict), "expected": _tell(items[1], verdict)}
    if in_paths:
        place = at - sum(map(len, right.found[:number])) + 1
        sentence = _(
            "Cell {place} of path {number} is {given}, where {expected} was expected.",
            place=place,
            number=number + 1,
            **words,
        )
        step = right.step_that_pushed(cells[1], number)
    else:
        sentence = _(
            "Step {place} is {given}, where {expected} was expected.", place=at + 1, **words
        )
        ops = {op for op, _cell in verdict.answer.log or [("push", None)]}
        step = next(
            islice((n for n, s in enumerate(right, 1) if s.action.op in ops), at, None), len(right)
        )
    wrong = right.maze.cell(cells[0]) if cells[0] not in (None, OUTSIDE) else None
    return Departure(sentence, routes[0], routes[1], wrong, step)


def _tell(item: int | tuple[str, int | None] | None, verdict: Verdict) -> str:
    if isinstance(item, tuple):
        verb = _("push") if item[0] == "push" else _("pop")
        return verb if item[1] is None else f"{verb} {_tell(item[1], verdict)}"
    if item is None or item == OUTSIDE:
        return _("nothing") if item is None else _("outside the maze")
    maze = verdict.right.maze
    return verdict.right.conventions.notation.show(maze.cell(item), maze.rows)


def evidence(verdict: Verdict, method: Method) -> tuple[Method, list[Fault], Maze | None]:
    """The student's own conventions, their faults, and the smallest maze that shows which it is."""
    own, maze, form = verdict.conventions or method, verdict.right.maze, verdict.answer.form
    faults = [FAULTS[name] for name in verdict.faults] if verdict.verdict == "wrong" else []
    if len(faults) > 1:
        return own, faults, exposing.telling_apart(maze, faults, own, form)
    return own, faults, exposing.counterexample(maze, faults[0], own, form) if faults else None
