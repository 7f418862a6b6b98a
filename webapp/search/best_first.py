"""The solvers that take the entry with the least key. They differ in nothing but that key."""

from collections.abc import Callable
from heapq import heappop, heappush

from webapp.search.frontier import walk_back
from webapp.search.ranking import Ranking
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
)

# The heap holds one number for each entry: its key, then its h if that breaks ties, and then its
# place among the pushes.
_ENTRY_BITS, _H_BITS = 24, 32
_ENTRY_MASK = (1 << _ENTRY_BITS) - 1


def dijkstra(recorder: Recorder) -> None:
    _best_first(recorder, recorder.conventions.ranking(weight=0))


def greedy(recorder: Recorder) -> None:
    _best_first(recorder, recorder.conventions.ranking(weight=1)._replace(counts_g=False))


def astar(recorder: Recorder) -> None:
    _best_first(recorder, recorder.conventions.ranking())


def _best_first(recorder: Recorder, ranking: Ranking) -> None:
    recorder.ranking, heap = ranking, list[int]()
    estimate, h = (ranking.estimate(recorder.maze, weight) for weight in (ranking.weight, 1))
    flip = _ENTRY_MASK if ranking.ties == "last" else 0  # which makes later places less

    def estimate_and_h(cell: int) -> int:
        return (estimate(cell) << _H_BITS) | h(cell)

    try:
        if ranking.ties == "near":
            _explore(recorder, heap, ranking.per_cost << _H_BITS, estimate_and_h, flip)
        else:
            _explore(recorder, heap, ranking.per_cost, estimate, flip)
    finally:  # even a search that was stopped shows what was waiting
        recorder.leaving.extend((item & _ENTRY_MASK) ^ flip for item in sorted(heap))


def _explore(
    recorder: Recorder, heap: list[int], per_cost: int, estimate: Callable[[int], int], flip: int
) -> None:
    """It marks or stops on a push only as a student's program may."""
    free, record, costs, start = recorder.free, recorder.record, recorder.costs, recorder.start
    marks_on_push = recorder.conventions.mark == "push"
    moves = recorder.moves(PUSH_AND_MARK if marks_on_push else PUSH)
    goal_on_push, goal_on_pop = recorder.goal_on("push"), recorder.goal_on("pop")
    cells, predecessors = numbers(start), numbers(0)
    costs.append(0)
    heappush(heap, (estimate(start) << _ENTRY_BITS) | flip)
    free[start] = not marks_on_push
    record((START if marks_on_push else START_UNMARKED) + start)
    if start == goal_on_push:
        return walk_back(recorder, cells, predecessors, 0)
    while heap:
        recorder.leaving.append(entry := (heappop(heap) & _ENTRY_MASK) ^ flip)
        cell, so_far = cells[entry], costs[entry]
        if not (free[cell] or marks_on_push):
            record(DROP + cell)
            continue
        free[cell] = False
        record((POP if marks_on_push else POP_AND_MARK) + cell)
        if cell == goal_on_pop:
            return walk_back(recorder, cells, predecessors, entry)
        for offset, push in moves:
            neighbour = cell + offset
            if toll := free[neighbour]:
                costs.append(g := so_far + toll)
                key = g * per_cost + estimate(neighbour)
                heappush(heap, (key << _ENTRY_BITS) | (len(cells) ^ flip))
                cells.append(neighbour)
                predecessors.append(entry)
                if marks_on_push:
                    free[neighbour] = False
                record(push + neighbour)
                if neighbour == goal_on_push:
                    return walk_back(recorder, cells, predecessors, len(cells) - 1)
    return record(EXHAUSTED + start)
