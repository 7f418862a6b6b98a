"""Ways to make a real solver go wrong. Each changes what the solver is given, never its code."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from webapp.maze.grid import OPEN, WALL, Grid
from webapp.search import frontier, steps
from webapp.search.recorder import MAX_PATH_CELLS, NOWHERE, Recorder

Search = Callable[[Recorder], None]
Mistake = Callable[[Recorder, Search], None]


class Stop(Exception):
    """Ends a search from outside it."""


class _Marks(bytearray):
    """A grid that keeps only the marks, and the unmarks, that `keeps` allows."""

    keeps: Callable[[int, int], bool]

    def __setitem__(self, cell: Any, value: Any) -> None:
        if self.keeps(cell, value):
            super().__setitem__(cell, value)


def _keep_marks(run: Recorder, keeps: Callable[[int, int], bool]) -> None:
    run.free = marks = _Marks(run.free)
    marks.keeps = keeps


def intercept(run: Recorder, decide: Callable[[int, int], int]) -> None:
    """Let `decide` see each action and its cell, and say which action is recorded."""
    record = run.record

    def relay(step: int) -> None:
        action, cell = steps.action_of(step), steps.cell_of(step)
        record(step - action + decide(action, cell))

    run.record = relay


_WITHOUT_MARK = {
    steps.START: steps.START_UNMARKED,
    steps.PUSH_AND_MARK: steps.PUSH,
    steps.POP_AND_MARK: steps.POP,
}


def never_mark(run: Recorder, search: Search) -> None:
    _keep_marks(run, lambda _cell, _value: False)
    intercept(run, lambda action, _cell: _WITHOUT_MARK.get(action, action))
    search(run)


def mark_only_the_start(run: Recorder, search: Search) -> None:
    _keep_marks(run, lambda cell, _value: cell == run.start)
    search(run)


def skip_first_mark(run: Recorder, search: Search) -> None:
    writes = iter([False])
    _keep_marks(run, lambda _cell, _value: next(writes, True))
    intercept(run, lambda action, _cell: steps.START_UNMARKED if action == steps.START else action)
    search(run)


def mark_on_pop(run: Recorder, search: Search) -> None:
    run.conventions = replace(run.conventions, mark="pop")
    search(run)


def mark_on_pop_and_expand_copies(run: Recorder, search: Search) -> None:
    def decide(action: int, cell: int) -> int:
        if action != steps.POP:
            return _WITHOUT_MARK.get(action, action)
        bytearray.__setitem__(run.free, cell, WALL)
        return steps.POP_AND_MARK

    _keep_marks(run, lambda _cell, _value: False)
    intercept(run, decide)
    search(run)


def unmark_only(exit_cell: bool) -> Mistake:
    """Unmark the exit alone, or else everything but the exit."""

    def go_wrong(run: Recorder, search: Search) -> None:
        def unmarks(cell: int) -> bool:
            return (cell == run.exit) == exit_cell

        _keep_marks(run, lambda cell, value: not value or unmarks(cell))
        intercept(run, lambda a, cell: steps.POP if a == steps.RETURN and not unmarks(cell) else a)
        search(run)

    return go_wrong


def leave_exit_on_path(pushes_in_loop: bool) -> Mistake:
    """The program's path list drifts from its call stack, since the exit's call never pops.

    Either each call pushes and pops its cell once, or it does so round each direction that it tries.
    """

    def go_wrong(run: Recorder, search: Search) -> None:
        calls: list[int] = []
        path: list[int] = []
        printed = 0

        def decide(action: int, cell: int) -> int:
            nonlocal printed
            if action in (steps.START, steps.PUSH_AND_MARK):
                if pushes_in_loop:
                    path.extend(calls[-1:])
                if cell == run.exit or not pushes_in_loop:
                    path.append(cell)
                calls.append(cell)
            elif action == steps.REPORT:
                run.found[-1] = tuple(path)
                if (printed := printed + len(path)) > MAX_PATH_CELLS:
                    raise Stop(steps.CUT_SHORT)
            elif action == steps.RETURN:
                calls.pop()
                pops = bool(calls) if pushes_in_loop else cell != run.exit
                if pops:
                    path.pop()
                return steps.UNMARK if cell == run.exit else action
            return action

        intercept(run, decide)
        search(run)

    return go_wrong


def give_up(prints_stack: bool, denies: bool) -> Mistake:
    def go_wrong(run: Recorder, search: Search) -> None:
        def decide(action: int, _cell: int) -> int:
            if action != steps.DEAD_END:
                return action
            if prints_stack:
                run.found.append(_every_push(run))
            run.denies = denies
            raise Stop(steps.GIVE_UP)

        intercept(run, decide)
        search(run)

    return go_wrong


def _every_push(run: Recorder) -> tuple[int, ...]:
    return tuple(run.result().cells("start", "push"))


def print_every_push(run: Recorder, search: Search) -> None:
    search(run)
    if run.found:
        run.found = [_every_push(run)]


def lose_a_cell(run: Recorder, search: Search) -> None:
    search(run)
    if run.found and len(run.found[0]) > 2:
        path = run.found[0]
        run.found = [path[:-2] + path[-1:]]


def go_on(run: Recorder, search: Search) -> None:
    """It prints the path on reaching the exit, carries on, and then says that there is none."""
    first = Recorder(run.maze, run.conventions)
    search(first)
    run.exit, run.found, run.denies = NOWHERE, first.found, True
    search(run)


def _misread(run: Recorder, search: Search, cells: bytes) -> None:
    maze = run.maze
    run.free = Grid(maze.rows, maze.cols, cells).walled()
    for end in run.start, run.exit:
        run.free[end] = run.free[end] or OPEN
    search(run)


def swap_axes(run: Recorder, search: Search) -> None:
    """It moves in rows and columns, but looks walls up at [column][row]."""
    maze = run.maze
    columns = (maze.columns() + [b""] * maze.rows)[: maze.rows]
    _misread(
        run, search, b"".join(column[: maze.cols].ljust(maze.cols, b"\0") for column in columns)
    )


def swap_walls(run: Recorder, search: Search) -> None:
    _misread(run, search, run.maze.cells.translate(bytes([OPEN]).ljust(256, b"\0")))


def take_newest(run: Recorder, _search: Search) -> None:
    frontier.dfs_frontier(run)
