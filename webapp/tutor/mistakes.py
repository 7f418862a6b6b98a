"""Ways to make a real solver go wrong. Each changes what the solver is given, never its code."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from webapp.maze.grid import OPEN, WALL, Grid
from webapp.search import best_first, frontier, steps
from webapp.search.recorder import MAX_PATH_CELLS, NOWHERE, Recorder, Stop

Search = Callable[[Recorder], None]
Mistake = Callable[[Recorder, Search], None]


class _Marks(bytearray):
    """A grid that keeps only the marks, and the unmarks, that `keeps` allows."""

    keeps: Callable[[int, int], bool]

    def __setitem__(self, cell: Any, value: Any) -> None:
        if self.keeps(cell, value):
            super().__setitem__(cell, value)


def _keep_marks(recorder: Recorder, keeps: Callable[[int, int], bool]) -> None:
    recorder.free = marks = _Marks(recorder.free)
    marks.keeps = keeps


def intercept(recorder: Recorder, decide: Callable[[int, int], int]) -> None:
    """Let `decide` see each action and its cell, and say which action is recorded."""
    record = recorder.record

    def relay(step: int) -> None:
        action, cell = steps.action_of(step), steps.cell_of(step)
        record(step - action + decide(action, cell))

    recorder.record = relay


_WITHOUT_MARK = {
    steps.START: steps.START_UNMARKED,
    steps.PUSH_AND_MARK: steps.PUSH,
    steps.POP_AND_MARK: steps.POP,
}


def never_mark(recorder: Recorder, search: Search) -> None:
    _keep_marks(recorder, lambda _cell, _value: False)
    intercept(recorder, lambda action, _cell: _WITHOUT_MARK.get(action, action))
    search(recorder)


def mark_only_the_start(recorder: Recorder, search: Search) -> None:
    _keep_marks(recorder, lambda cell, _value: cell == recorder.start)
    search(recorder)


def skip_first_mark(recorder: Recorder, search: Search) -> None:
    writes = count()
    _keep_marks(recorder, lambda _cell, _value: next(writes) > 0)
    intercept(
        recorder, lambda action, _cell: steps.START_UNMARKED if action == steps.START else action
    )
    search(recorder)


def at_moments(moments: Iterable[tuple[str, Any]]) -> Mistake:
    """Mark or stop at another moment."""

    def go_wrong(recorder: Recorder, search: Search) -> None:
        recorder.conventions = replace(recorder.conventions, **dict(moments))
        search(recorder)

    return go_wrong


def mark_on_pop_and_expand_copies(recorder: Recorder, search: Search) -> None:
    def decide(action: int, cell: int) -> int:
        if action != steps.POP:
            return _WITHOUT_MARK.get(action, action)
        bytearray.__setitem__(recorder.free, cell, WALL)
        return steps.POP_AND_MARK

    _keep_marks(recorder, lambda _cell, _value: False)
    intercept(recorder, decide)
    search(recorder)


def unmark_only(exit_cell: bool) -> Mistake:
    """Unmark the exit alone, or else everything but the exit."""

    def go_wrong(recorder: Recorder, search: Search) -> None:
        def unmarks(cell: int) -> bool:
            return (cell == recorder.exit) == exit_cell

        _keep_marks(recorder, lambda cell, value: not value or unmarks(cell))
        intercept(
            recorder, lambda a, cell: steps.POP if a == steps.RETURN and not unmarks(cell) else a
        )
        search(recorder)

    return go_wrong


def leave_exit_on_path(pushes_in_loop: bool) -> Mistake:
    """The program's path list drifts from its call stack, since the exit's call never pops.

    Either each call pushes and pops its cell once, or it does so round each direction that it tries.
    """

    def go_wrong(recorder: Recorder, search: Search) -> None:
        calls: list[int] = []
        path: list[int] = []
        printed = 0

        def decide(action: int, cell: int) -> int:
            nonlocal printed
            if action in (steps.START, steps.PUSH_AND_MARK):
                if pushes_in_loop:
                    path.extend(calls[-1:])
                if cell == recorder.exit or not pushes_in_loop:
                    path.append(cell)
                calls.append(cell)
            elif action == steps.REPORT:
                recorder.found[-1] = tuple(path)
                if (printed := printed + len(path)) > MAX_PATH_CELLS:
                    raise Stop(steps.CUT_SHORT)
            elif action == steps.RETURN:
                calls.pop()
                pops = bool(calls) if pushes_in_loop else cell != recorder.exit
                if pops:
                    path.pop()
                return steps.UNMARK if cell == recorder.exit else action
            return action

        intercept(recorder, decide)
        search(recorder)

    return go_wrong


def give_up(prints_stack: bool, denies: bool) -> Mistake:
    def go_wrong(recorder: Recorder, search: Search) -> None:
        def decide(action: int, _cell: int) -> int:
            if action != steps.DEAD_END:
                return action
            if prints_stack:
                recorder.found.append(_every_push(recorder))
            recorder.always_says_no_route = denies
            raise Stop(steps.GIVE_UP)

        intercept(recorder, decide)
        search(recorder)

    return go_wrong


def _every_push(recorder: Recorder) -> tuple[int, ...]:
    return tuple(recorder.result().cells("start", "push"))


def print_every_push(recorder: Recorder, search: Search) -> None:
    search(recorder)
    if recorder.found:
        recorder.found = [_every_push(recorder)]


def lose_a_cell(recorder: Recorder, search: Search) -> None:
    search(recorder)
    if recorder.found and len(recorder.found[0]) > 2:
        path = recorder.found[0]
        recorder.found = [path[:-2] + path[-1:]]


def go_on(recorder: Recorder, search: Search) -> None:
    """It prints the path on reaching the exit, carries on, and then says that there is none."""
    first = Recorder(recorder.maze, recorder.conventions)
    search(first)
    recorder.exit, recorder.found, recorder.always_says_no_route = NOWHERE, first.found, True
    del first  # its steps can be 50 MB
    search(recorder)


def _misread(recorder: Recorder, search: Search, cells: bytes) -> None:
    maze = recorder.maze
    recorder.free = Grid(maze.rows, maze.cols, cells).walled()
    for end in recorder.start, recorder.exit:
        recorder.free[end] = recorder.free[end] or OPEN
    search(recorder)


def swap_axes(recorder: Recorder, search: Search) -> None:
    """It moves in rows and columns, but looks walls up at [column][row]."""
    maze = recorder.maze
    columns = (maze.columns() + [b""] * maze.rows)[: maze.rows]
    _misread(
        recorder,
        search,
        b"".join(column[: maze.cols].ljust(maze.cols, b"\0") for column in columns),
    )


def swap_walls(recorder: Recorder, search: Search) -> None:
    _misread(recorder, search, recorder.maze.cells.translate(bytes([OPEN]).ljust(256, b"\0")))


def take_newest(recorder: Recorder, _search: Search) -> None:
    frontier.dfs_frontier(recorder)


def key_on_h(recorder: Recorder, _search: Search) -> None:
    best_first.greedy(recorder)


def count_moves(recorder: Recorder, search: Search) -> None:
    recorder.free = recorder.free.translate(bytes([WALL]).ljust(256, bytes([OPEN])))
    search(recorder)


def inflate_h(times: float) -> Mistake:
    def go_wrong(recorder: Recorder, search: Search) -> None:
        recorder.conventions = replace(
            recorder.conventions, weight=times * recorder.conventions.weight
        )
        search(recorder)

    return go_wrong


def use_manhattan(recorder: Recorder, search: Search) -> None:
    """Which counts a diagonal move twice."""
    if recorder.conventions.has_diagonals:
        recorder.conventions = replace(recorder.conventions, heuristic="manhattan")
        search(recorder)
    else:
        inflate_h(2)(recorder, search)
