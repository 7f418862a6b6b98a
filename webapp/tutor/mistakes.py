"""Ways to make a real solver go wrong. Each changes what the solver is given, never its code."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from webapp.maze.grid import OPEN, WALL, Grid
from webapp.search import trace as steps
from webapp.search.trace import Trace
from webapp.tutor.checking.outputs import OUTSIDE

Search = Callable[[Trace], None]
Mistake = Callable[[Trace, Search], None]


class Stop(Exception):
    """Ends a search from outside it."""


class _Marks(bytearray):
    """A grid that keeps only the marks, and the unmarks, that `keeps` allows."""

    keeps: Callable[[int, int], bool]

    def __setitem__(self, cell: Any, value: Any) -> None:
        if self.keeps(cell, value):
            super().__setitem__(cell, value)


def _keep_marks(trace: Trace, keeps: Callable[[int, int], bool]) -> None:
    trace.free = marks = _Marks(trace.free)
    marks.keeps = keeps


def intercept(trace: Trace, decide: Callable[[int, int], int]) -> None:
    """Let `decide` see each action and its cell, and say which action is recorded."""
    record = trace.record

    def relay(step: int) -> None:
        action, cell = steps.action_of(step), steps.cell_of(step)
        record(step - action + decide(action, cell))

    trace.record = relay


_WITHOUT_MARK = {
    steps.START: steps.START_UNMARKED,
    steps.PUSH_AND_MARK: steps.PUSH,
    steps.POP_AND_MARK: steps.POP,
}


def never_mark(trace: Trace, search: Search) -> None:
    _keep_marks(trace, lambda _cell, _value: False)
    intercept(trace, lambda action, _cell: _WITHOUT_MARK.get(action, action))
    search(trace)


def mark_only_the_start(trace: Trace, search: Search) -> None:
    _keep_marks(trace, lambda cell, _value: cell == trace.start)
    search(trace)


def skip_first_mark(trace: Trace, search: Search) -> None:
    writes = iter([False])
    _keep_marks(trace, lambda _cell, _value: next(writes, True))
    intercept(
        trace, lambda action, _cell: steps.START_UNMARKED if action == steps.START else action
    )
    search(trace)


def mark_on_pop(trace: Trace, search: Search) -> None:
    trace.conventions = replace(trace.conventions, mark="pop")
    search(trace)


def mark_on_pop_and_expand_copies(trace: Trace, search: Search) -> None:
    def decide(action: int, cell: int) -> int:
        if action != steps.POP:
            return _WITHOUT_MARK.get(action, action)
        bytearray.__setitem__(trace.free, cell, WALL)
        return steps.POP_AND_MARK

    _keep_marks(trace, lambda _cell, _value: False)
    intercept(trace, decide)
    search(trace)


def unmark_only(exit_cell: bool) -> Mistake:
    """Unmark the exit alone, or else everything but the exit."""

    def go_wrong(trace: Trace, search: Search) -> None:
        def unmarks(cell: int) -> bool:
            return (cell == trace.exit) == exit_cell

        _keep_marks(trace, lambda cell, value: not value or unmarks(cell))
        intercept(
            trace, lambda a, cell: steps.POP if a == steps.RETURN and not unmarks(cell) else a
        )
        search(trace)

    return go_wrong


def leave_exit_on_path(pushes_in_loop: bool) -> Mistake:
    """The program's path list drifts from its call stack, since the exit's call never pops.

    Either each call pushes and pops its cell once, or it does so round each direction that it tries.
    """

    def go_wrong(trace: Trace, search: Search) -> None:
        calls: list[int] = []
        path: list[int] = []
        printed = 0

        def decide(action: int, cell: int) -> int:
            nonlocal printed
            if action in (steps.START, steps.PUSH_AND_MARK):
                path.extend(
                    calls[-1:] + [cell] * (cell == trace.exit) if pushes_in_loop else [cell]
                )
                calls.append(cell)
            elif action == steps.REPORT:
                trace.found[-1] = path.copy()
                if (printed := printed + len(path)) > steps.MAX_PATH_CELLS:
                    raise Stop(steps.CUT_SHORT)
            elif action == steps.RETURN:
                calls.pop()
                if calls if pushes_in_loop else cell != trace.exit:
                    path.pop()
                return steps.UNMARK if cell == trace.exit else action
            return action

        intercept(trace, decide)
        search(trace)

    return go_wrong


def give_up(prints_stack: bool, denies: bool) -> Mistake:
    def go_wrong(trace: Trace, search: Search) -> None:
        def decide(action: int, _cell: int) -> int:
            if action != steps.DEAD_END:
                return action
            if prints_stack:
                trace.found.append(trace.cells("start", "push"))
            if denies:
                trace.exit = OUTSIDE
            raise Stop(steps.GIVE_UP)

        intercept(trace, decide)
        search(trace)

    return go_wrong


def print_every_push(trace: Trace, search: Search) -> None:
    search(trace)
    if trace.found:
        trace.found = [trace.cells("start", "push")]


def lose_a_cell(trace: Trace, search: Search) -> None:
    search(trace)
    if trace.found and len(trace.found[0]) > 2:
        del trace.found[0][-2]


def go_on(trace: Trace, search: Search) -> None:
    """It prints the path on reaching the exit, carries on, and then says that there is none."""
    first = Trace(trace.maze, trace.conventions)
    search(first)
    trace.exit, trace.found = OUTSIDE, first.found
    search(trace)


def _misread(trace: Trace, search: Search, cells: bytes) -> None:
    maze = trace.maze
    trace.free = Grid(maze.rows, maze.cols, cells).walled()
    for end in trace.start, trace.exit:
        trace.free[end] = trace.free[end] or OPEN
    search(trace)


def swap_axes(trace: Trace, search: Search) -> None:
    """It moves in rows and columns, but looks walls up at [column][row]."""
    maze = trace.maze
    columns = (maze.columns() + [b""] * maze.rows)[: maze.rows]
    _misread(
        trace, search, b"".join(column[: maze.cols].ljust(maze.cols, b"\0") for column in columns)
    )


def swap_walls(trace: Trace, search: Search) -> None:
    _misread(trace, search, trace.maze.cells.translate(bytes([OPEN]).ljust(256, b"\0")))


def unchanged(trace: Trace, search: Search) -> None:
    search(trace)
