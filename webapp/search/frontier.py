"""The solvers whose container holds the cells still to explore. They are one loop.

An entry is a number, given in order of insertion. Its cell, predecessor and cost are looked up.
"""

from collections import deque
from collections.abc import Callable, Sized
from functools import partial
from heapq import heappop, heappush

from webapp.search.trace import (
    DROP,
    EXHAUSTED,
    POP,
    POP_AND_MARK,
    PUSH,
    PUSH_AND_MARK,
    START,
    START_UNMARKED,
    WALK_BACK,
    Trace,
)

Priority = Callable[[int, int], int]  # of a cost so far and a cell

_ENTRY_BITS = 24
_ENTRY_MASK = (1 << _ENTRY_BITS) - 1


def bfs(trace: Trace) -> None:
    queue: deque[int] = deque()
    _explore(trace, queue, queue.append, queue.popleft)


def dfs_frontier(trace: Trace) -> None:
    stack: list[int] = []
    _explore(trace, stack, stack.append, stack.pop)


def dijkstra(trace: Trace) -> None:
    _best_first(trace, lambda g, _cell: g)


def greedy(trace: Trace) -> None:
    h = distance_left(trace)
    _best_first(trace, lambda _g, cell: h(cell))


def astar(trace: Trace) -> None:
    h = distance_left(trace)
    _best_first(trace, lambda g, cell: g + h(cell))


def distance_left(trace: Trace) -> Callable[[int], int]:
    """Manhattan distance to the exit, or Chebyshev with eight directions."""
    stride = trace.maze.stride
    row, col = divmod(trace.maze.index(trace.maze.exit), stride)
    if len(trace.conventions.order) == 8:
        return lambda cell: max(abs(cell // stride - row), abs(cell % stride - col))
    return lambda cell: abs(cell // stride - row) + abs(cell % stride - col)


def _best_first(trace: Trace, priority: Priority) -> None:
    heap: list[int] = []  # of a priority and an entry in one number, so ties leave as they came
    _explore(trace, heap, partial(heappush, heap), partial(heappop, heap), priority)
    trace.leaving.extend(item & _ENTRY_MASK for item in sorted(heap))


def _explore(  # noqa: C901 (the textbook's loop, kept whole)
    trace: Trace,
    container: Sized,
    put: Callable[[int], None],
    take: Callable[[], int],
    priority: Priority | None = None,
) -> None:
    free, record, rules = trace.free, trace.record, trace.conventions
    marks_on_push = rules.mark == "push"
    moves = trace.moves(PUSH_AND_MARK if marks_on_push else PUSH)
    goal_on_push, goal_on_pop = (
        trace.exit if rules.stop == when else -1 for when in ("push", "pop")
    )
    cells, predecessors, costs = [trace.start], [-1], trace.costs
    put(0)
    if marks_on_push:
        free[trace.start] = False
    record((START if marks_on_push else START_UNMARKED) + trace.start)
    if trace.start == goal_on_push:
        return _walk_back(trace, cells, predecessors, 0)
    while container:
        entry = take()
        if priority:
            trace.leaving.append(entry := entry & _ENTRY_MASK)
        cell = cells[entry]
        if marks_on_push:
            record(POP + cell)
        elif free[cell]:
            free[cell] = False
            record(POP_AND_MARK + cell)
        else:
            record(DROP + cell)
            continue
        if cell == goal_on_pop:
            return _walk_back(trace, cells, predecessors, entry)
        for offset, push in moves:
            if free[cell + offset]:
                neighbour, item = cell + offset, len(cells)
                cells.append(neighbour)
                predecessors.append(entry)
                if priority:
                    costs.append(g := costs[entry] + free[neighbour])
                    item += priority(g, neighbour) << _ENTRY_BITS
                put(item)
                if marks_on_push:
                    free[neighbour] = False
                record(push + neighbour)
                if neighbour == goal_on_push:
                    return _walk_back(trace, cells, predecessors, len(cells) - 1)
    return record(EXHAUSTED + trace.start)


def _walk_back(trace: Trace, cells: list[int], predecessors: list[int], entry: int) -> None:
    path, record = [], trace.record
    while entry >= 0:
        path.append(cell := cells[entry])
        record(WALK_BACK + cell)
        entry = predecessors[entry]
    trace.found.append(path[::-1])
