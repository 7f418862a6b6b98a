"""A printed log of pushes and pops as a run to watch. The log stands in for the source."""

from collections import deque

from webapp.maze.grid import Cell, Maze
from webapp.search.method import Method
from webapp.tutor.checking import printout, scanning
from webapp.tutor.checking.blocks import Log
from webapp.tutor.checking.check import read
from webapp.tutor.checking.outputs import Answer
from webapp.tutor.checking.scope import Scope
from webapp.tutor.checking.walks import OUTSIDE
from webapp.tutor.programs import history
from webapp.tutor.programs.records import Source
from webapp.tutor.programs.watched import (
    MOST_EVENTS,
    MOST_SOURCE,
    Event,
    Moment,
    Watched,
    pops_fit,
)
from webapp.words import InputError, _

_Changes = list[tuple[str, Cell | None]]


def watch_log(maze: Maze, method: Method, text: str, name: str, usual: str | None) -> Watched:
    """Of too long a log, the beginning. `usual` is its container, if it could be a stack or a queue."""
    is_cut = len(text) > MOST_SOURCE
    text = text[:MOST_SOURCE].rpartition("\n")[0] if is_cut else text
    output = read(maze, method, text, Scope(any_directions=True))
    if not output.log:
        raise InputError(_("No pushes and pops were found. Print each, like “push (1,2)”."))
    readings = [
        (changes[:MOST_EVENTS], is_stack)
        for changes in (_changes(answer, maze) for answer in output.logs)
        for is_stack in (True, False)
        if changes and pops_fit(changes, is_stack)
    ]
    if not readings:
        raise InputError(
            _(
                "To be played, a log needs its pushes, inside the maze, and its pops must be in the order of a stack or a queue."
            )
        )
    changes, is_stack = _likeliest(readings, maze, usual)
    lines = _lines(output.log, text, len(changes))
    events = [Event(at, *change) for at, change in enumerate(_filled(changes, is_stack))]
    kind, ended = "stack" if is_stack else "queue", "cut-short" if is_cut else "finished"
    moments = [Moment(0, line) for line in lines]
    return Watched(maze, True, kind, events, moments, [Source(name, text)], ended=ended)


def _likeliest(
    readings: list[tuple[_Changes, bool]], maze: Maze, usual: str | None
) -> tuple[_Changes, bool]:
    scores = [_explained(changes, is_stack, maze) for changes, is_stack in readings]
    best = [each for each, score in zip(readings, scores, strict=True) if score == max(scores)]
    if len({is_stack for _changes, is_stack in best}) > 1 and usual not in ("stack", "queue"):
        raise InputError(
            "The log does not show whether it is of a stack or a queue. "
            "Say which, with --container stack or --container queue."
        )
    return max(best, key=lambda reading: reading[1] == (usual == "stack"))


def _changes(answer: Answer, maze: Maze) -> _Changes:
    log = answer.log or []
    if any(cell == OUTSIDE for _op, cell in log):
        return []
    return [(op, None if cell is None else maze.cell(cell)) for op, cell in log]


def _explained(changes: _Changes, is_stack: bool, maze: Maze) -> float:
    pushes = [cell if op == "push" else None for op, cell in changes]
    return history.explain(pushes, is_stack, maze.start).explained / len(pushes)


def _filled(changes: _Changes, is_stack: bool) -> list[tuple[str, Cell]]:
    """With the cell of each pop."""
    held, filled = deque[Cell](), []
    for op, cell in changes:
        if op == "push" and cell:
            held.append(cell)
            filled.append((op, cell))
        else:
            filled.append((op, held.pop() if is_stack else held.popleft()))
    return filled


def _lines(log: Log, text: str, count: int) -> list[int]:
    """Of each change. The start's push, if the log leaves it out, has the first."""
    scanned = scanning.scan(printout.lines_of(text))
    within = (line for line in scanned if log.first <= line.number <= log.last)
    lines = [line.number for line in within for _change in scanning.changes(line)]
    return ([log.first] * (count - len(lines)) + lines)[:count]
