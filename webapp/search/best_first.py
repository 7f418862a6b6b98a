"""The solvers that take the entry with the least key. They differ in nothing but that key."""

from collections.abc import Callable
from heapq import heappop, heappush

from webapp.maze.grid import Maze
from webapp.search.conventions import Conventions
from webapp.search.frontier import walk_back
from webapp.search.recorder import Recorder, numbers
from webapp.search.steps import DROP, EXHAUSTED, POP_AND_MARK, PUSH, START_UNMARKED

# The heap holds a key and an entry in one number. Entries are numbered as they are pushed, so
# equal keys leave as they came.
_ENTRY_BITS = 24
_ENTRY_MASK = (1 << _ENTRY_BITS) - 1

Priority = Callable[[int, int], int]  # of a cost so far and a cell


def dijkstra(recorder: Recorder) -> None:
    _best_first(recorder, lambda g, _cell: g)


def greedy(recorder: Recorder) -> None:
    h = distance_left(recorder.maze, recorder.conventions)
    _best_first(recorder, lambda _g, cell: h(cell))


def astar(recorder: Recorder) -> None:
    h = distance_left(recorder.maze, recorder.conventions)
    _best_first(recorder, lambda g, cell: g + h(cell))


def distance_left(maze: Maze, conventions: Conventions) -> Callable[[int], int]:
    """Manhattan distance to the exit, or Chebyshev with eight directions."""
    stride = maze.stride
    row, col = divmod(maze.index(maze.exit), stride)
    if conventions.has_diagonals:
        return lambda cell: max(abs(cell // stride - row), abs(cell % stride - col))
    return lambda cell: abs(cell // stride - row) + abs(cell % stride - col)


def _best_first(recorder: Recorder, key: Priority) -> None:
    heap: list[int] = []
    try:
        _explore(recorder, key, heap)
    finally:  # even a search that was stopped shows what was waiting
        recorder.leaving.extend(item & _ENTRY_MASK for item in sorted(heap))


def _explore(recorder: Recorder, key: Priority, heap: list[int]) -> None:
    free, record, goal, moves = recorder.free, recorder.record, recorder.exit, recorder.moves(PUSH)
    cells, predecessors = numbers(recorder.start), numbers(0)
    costs, keys = recorder.costs, recorder.keys
    costs.append(0)
    keys.append(key(0, recorder.start))
    heappush(heap, keys[0] << _ENTRY_BITS)
    record(START_UNMARKED + recorder.start)
    while heap:
        recorder.leaving.append(entry := heappop(heap) & _ENTRY_MASK)
        cell = cells[entry]
        if not free[cell]:
            record(DROP + cell)
            continue
        free[cell] = False
        record(POP_AND_MARK + cell)
        if cell == goal:
            return walk_back(recorder, cells, predecessors, entry)
        for offset, push in moves:
            if free[cell + offset]:
                neighbour = cell + offset
                costs.append(g := costs[entry] + free[neighbour])
                keys.append(f := key(g, neighbour))
                heappush(heap, f << _ENTRY_BITS | len(cells))
                cells.append(neighbour)
                predecessors.append(entry)
                record(push + neighbour)
    return record(EXHAUSTED + recorder.start)
