"""A verdict put into words and places, for the page and the command line alike."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.method import Method
from webapp.tutor import exposing
from webapp.tutor.checking import walks
from webapp.tutor.checking.blocks import Block, Number, Overflow, Picture
from webapp.tutor.checking.outputs import Change, states_cost
from webapp.tutor.checking.verdict import Verdict
from webapp.tutor.checking.walks import OUTSIDE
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


def place_of(block: Block) -> str:
    if block.first == block.last:
        return _("Line {first}: {kind}", first=block.first, kind=_(block.kind))
    return _("Lines {first}–{last}: {kind}", first=block.first, last=block.last, kind=_(block.kind))


def findings(verdict: Verdict) -> Iterator[str]:
    """What can be seen in the answer itself, whatever its cause."""
    answer, right, count = verdict.answer, verdict.right, verdict.miscount
    if verdict.moved:
        yield _(
            "The maze does not say where its ends are, so they were taken from your output: from {start} to {exit}. If those are not its ends, give them.",
            start=_tell(right.start, verdict),
            exit=_tell(right.exit, verdict),
        )
    if verdict.has_own_ties:
        yield _(
            "Each cell leaves with the least key, and no cheaper way is lost. It differs only in ties, in the order of directions, or in which copies of a cell it pushes."
        )
    if count and answer.paths:
        yield _miscounted(verdict, count, answer.paths[0])
    elif verdict.verdict == "wrong":
        yield from _what_is_wrong(verdict)
    elif not verdict.is_solver_known:
        is_shortest = len(answer.found[0]) == len(right.found[0])
        yield (
            _("It is a shortest path.")
            if is_shortest
            else _("It is a legal path, though not a shortest one.")
        )
    elif 1 < len(answer.found) < len(right.found):
        yield _(
            "These are all the paths that go only right and down. In four directions there are {count}.",
            count=len(right.found),
        )
    elif (
        verdict.verdict == "variant"
        and answer.paths
        and not (verdict.conventions or verdict.causes)
    ):
        yield _("It differs from this solver's answer, but is just as good.")
    if verdict.is_one_of_several:
        yield _(
            "Your output has several paths, and one was checked. If it should list every path, choose that solver."
        )


def _miscounted(verdict: Verdict, count: Number, path: list[int]) -> str:
    words = {"line": count.first, "number": count.value, "moves": len(path) - 1}
    if states_cost(count, verdict.right):
        return _(
            "The path is right, but it costs {cost}, and line {line} says {number}.",
            cost=verdict.right.cost_of(path),
            **words,
        )
    if verdict.verdict == "wrong":
        return _(
            "The path is right, but it has {moves} moves, and line {line} says {number}.", **words
        )
    return _(
        "The path has {moves} moves, so the {number} on line {line} was taken to count something else.",
        **words,
    )


def _what_is_wrong(verdict: Verdict) -> Iterator[str]:
    answer, right = verdict.answer, verdict.right
    if isinstance(answer.block, Overflow):
        yield _("The program ran out of stack.")
        if verdict.causes:
            yield _(
                "A missing mark is the usual cause, but any recursion that never ends does the same, and so does a stack that is too small."
            )
        else:
            yield _("On a maze this large a right recursion can too. Try a small one.")
    elif not right.found and not answer.denies and answer.form == "path":
        yield _("This maze has no path.")
    elif states_cost(answer.block, right):
        words = {"number": answer.number, "cost": right.cost}
        yield _("The cost given is {number}, but the path costs {cost}.", **words)
    elif answer.number is not None:
        words = {"number": answer.number, "moves": min(map(len, right.found)) - 1}
        yield _("The length given is {number}, but the path has {moves} moves.", **words)
    elif answer.denies and right.found:
        yield _("It says that there is no path, but this maze has one.")
    if flaw := _flaw(verdict):
        yield flaw[0]


def _flaw(verdict: Verdict) -> tuple[str, int] | None:
    """The first thing in its paths that no solver may do, and the cell where it happens."""
    right = verdict.right
    steps = walks.offsets(right.maze, right.conventions.has_diagonals)
    for path in verdict.answer.paths or []:
        seen: set[int] = set()
        for before, cell in zip([right.start, *path], path, strict=False):
            why = None
            if cell == OUTSIDE:
                why = translatable("After {before} it leaves the maze.")
            elif not right.walled[cell]:
                why = translatable("{cell} is a wall.")
            elif not seen and cell != right.start:
                why = translatable("It begins at {cell}, and the start is {before}.")
            elif seen and cell - before not in steps and cell != before:
                is_drawn = isinstance(verdict.answer.block, Picture)
                why = (
                    translatable("{cell} is marked, but the marks are not one path.")
                    if is_drawn
                    else translatable("It jumps from {before} to {cell}.")
                )
            elif cell in seen:
                why = translatable("It enters {cell} twice.")
            if why:
                return _(why, cell=_tell(cell, verdict), before=_tell(before, verdict)), cell
            seen.add(cell)
        if path[-1] != right.exit:
            return _(
                "It ends at {cell}, which is not the exit.", cell=_tell(path[-1], verdict)
            ), path[-1]
    return None


def departure(verdict: Verdict) -> Departure:
    """With the solver unknown nothing in particular is expected, so only a flaw is pointed at."""
    right, answer = verdict.right, verdict.answer
    at = verdict.first_wrong if verdict.is_solver_known else None
    ends = list(accumulate(map(len, right.found)))
    number = min(bisect_right(ends, at or 0), max(0, len(ends) - 1)) if answer.paths else 0
    given, expected = (
        [right.maze.cell(cell) for cell in source[number] if cell != OUTSIDE]
        if number < len(source) and is_drawn(right.maze)
        else []
        for source in (answer.found, right.found)
    )
    if at is None or answer.is_bare or isinstance(answer.block, Picture):
        flaw = _flaw(verdict)
        return Departure("", given, expected, _cell(flaw and flaw[1], verdict), len(right))
    items = [source[at] if at < len(source) else None for source in verdict.compared()]
    cells = [item[1] if isinstance(item, tuple) else item for item in items]
    sentence = _difference(verdict, at, number, items)
    if answer.paths:
        step = right.step_that_pushed(cells[1], number)
    else:
        ops = {op for op, _cell in answer.log or [("push", None)]}
        steps = (n for n, step in enumerate(right, 1) if step.action.op in ops)
        step = next(islice(steps, at, None), len(right))
    return Departure(sentence, given, expected, _cell(cells[0], verdict), step)


def _difference(verdict: Verdict, at: int, number: int, items: list[int | Change | None]) -> str:
    answer, found = verdict.answer, verdict.right.found
    words = {"given": _tell(items[0], verdict), "expected": _tell(items[1], verdict)}
    if not answer.paths and items[0] is None:
        return _("It ends after step {place}, where {expected} was expected.", place=at, **words)
    if not answer.paths:
        return _("Step {place} is {given}, where {expected} was expected.", place=at + 1, **words)
    if None in items and len(answer.paths) != len(found) and found:
        return _(
            "Paths listed: {listed}. The maze has {count}.",
            listed=len(answer.paths),
            count=len(found),
        )
    if None in items:
        return ""
    place = at - sum(map(len, found[:number])) + 1
    return _(
        "Cell {place} of path {number} is {given}, where {expected} was expected.",
        place=place,
        number=number + 1,
        **words,
    )


def _cell(index: int | None, verdict: Verdict) -> Cell | None:
    return None if index is None or index == OUTSIDE else verdict.right.maze.cell(index)


def _tell(item: int | Change | None, verdict: Verdict) -> str:
    if isinstance(item, tuple):
        verb = _("push") if item[0] == "push" else _("pop")
        return verb if item[1] is None else f"{verb} {_tell(item[1], verdict)}"
    if item is None or item == OUTSIDE:
        return _("nothing") if item is None else _("outside the maze")
    maze = verdict.right.maze
    return verdict.right.conventions.notation.show(maze.cell(item), maze.rows)


def evidence(verdict: Verdict) -> tuple[Method, list[Fault], Maze | None]:
    """The student's own conventions, their faults, and the smallest maze that shows which it is."""
    own, maze, form = verdict.conventions or verdict.method, verdict.right.maze, verdict.answer.form
    faults = [FAULTS[name] for name in verdict.faults] if verdict.verdict == "wrong" else []
    return own, faults, exposing.counterexample(maze, faults, own, form) if faults else None


def probes(verdict: Verdict) -> list[Maze]:
    """For a "no path" that several faults would print: the mazes that tell those apart."""
    suspects = [FAULTS[name] for name in verdict.suspects]
    return exposing.probes(verdict.right.maze, suspects, verdict.method) if suspects else []
