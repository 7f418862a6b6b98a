"""The solvers that keep the cells still to explore in a queue or on a stack. They are one loop.

An entry is a number, given in order of insertion. Its cell and predecessor are looked up.
"""

from collections import deque
from collections.abc import Callable, MutableSequence, Sequence

from webapp.search.recorder import Recorder, numbers
from webapp.search.steps import (
    DROP,
    EXHAUSTED,
    POP,
    POP_AND_MARK,
    PUSH,
    PUSH_AND_MARK,
    START,
    START_UNMARKED,
    WALK_BACK,
)


def bfs(recorder: Recorder) -> None:
    queue: deque[int] = deque()
    _explore(recorder, queue, queue.popleft)


def dfs_frontier(recorder: Recorder) -> None:
    stack = numbers()  # which can come to hold three entries for each cell
    _explore(recorder, stack, stack.pop)


def _explore(recorder: Recorder, frontier: MutableSequence[int], take: Callable[[], int]) -> None:
    free, record = recorder.free, recorder.record
    marks_on_push = recorder.conventions.mark == "push"
    moves = recorder.moves(PUSH_AND_MARK if marks_on_push else PUSH)
    goal_on_push, goal_on_pop = recorder.goal_on("push"), recorder.goal_on("pop")
    cells, predecessors = numbers(recorder.start), numbers(0)
    frontier.append(0)
    free[recorder.start] = not marks_on_push
    record((START if marks_on_push else START_UNMARKED) + recorder.start)
    if recorder.start == goal_on_push:
        return walk_back(recorder, cells, predecessors, 0)
    while frontier:
        cell = cells[entry := take()]
        if marks_on_push:
            record(POP + cell)
        elif free[cell]:
            free[cell] = False
            record(POP_AND_MARK + cell)
        else:
            record(DROP + cell)
            continue
        if cell == goal_on_pop:
            return walk_back(recorder, cells, predecessors, entry)
        for offset, push in moves:
            if free[cell + offset]:
                frontier.append(len(cells))
                cells.append(neighbour := cell + offset)
                predecessors.append(entry)
                free[neighbour] = not marks_on_push
                record(push + neighbour)
                if neighbour == goal_on_push:
                    return walk_back(recorder, cells, predecessors, frontier[-1])
    return record(EXHAUSTED + recorder.start)


def walk_back(
    recorder: Recorder, cells: Sequence[int], predecessors: Sequence[int], entry: int
) -> None:
    path, record = [cells[entry]], recorder.record
    while entry:  # 0 is the start's
        path.append(cells[entry := predecessors[entry]])
    for cell in path:
        record(WALK_BACK + cell)
    recorder.add_path(path[::-1])
