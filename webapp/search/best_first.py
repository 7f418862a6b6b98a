"""The solvers that take the entry with the least key. They differ in nothing but that key."""

from collections.abc import Callable
from heapq import heappop, heappush

from webapp.maze.grid import Maze
from webapp.search.conventions import Conventions
from webapp.search.frontier import walk_back
from webapp.search.recorder import Recorder
from webapp.search.steps import DROP, EXHAUSTED, POP_AND_MARK, PUSH, START_UNMARKED
from webapp.search.trace import ENTRY_MASK, TICKET_SHIFT


def dijkstra(run: Recorder) -> None:
    _best_first(run, lambda g, _cell: g)


def greedy(run: Recorder) -> None:
    h = distance_left(run.maze, run.conventions)
    _best_first(run, lambda _g, cell: h(cell))


def astar(run: Recorder) -> None:
    h = distance_left(run.maze, run.conventions)
    _best_first(run, lambda g, cell: g + h(cell))


def distance_left(maze: Maze, conventions: Conventions) -> Callable[[int], int]:
    """Manhattan distance to the exit, or Chebyshev with eight directions."""
    stride = maze.stride
    row, col = divmod(maze.index(maze.exit), stride)
    if conventions.has_diagonals:
        return lambda cell: max(abs(cell // stride - row), abs(cell % stride - col))
    return lambda cell: abs(cell // stride - row) + abs(cell % stride - col)


def _best_first(run: Recorder, key: Callable[[int, int], int]) -> None:
    free, record, heap, goal, moves = run.free, run.record, run.heap, run.exit, run.moves(PUSH)
    cells, predecessors, costs = [run.start], [-1], run.costs
    heappush(heap, key(0, run.start) << TICKET_SHIFT)
    record(START_UNMARKED + run.start)
    while heap:
        run.served.append(ticket := heappop(heap))
        cell = cells[entry := ticket & ENTRY_MASK]
        if not free[cell]:
            record(DROP + cell)
            continue
        free[cell] = False
        record(POP_AND_MARK + cell)
        if cell == goal:
            return walk_back(run, cells, predecessors, entry)
        for offset, push in moves:
            if free[cell + offset]:
                neighbour = cell + offset
                costs.append(g := costs[entry] + free[neighbour])
                heappush(heap, key(g, neighbour) << TICKET_SHIFT | len(cells))
                cells.append(neighbour)
                predecessors.append(entry)
                record(push + neighbour)
    return record(EXHAUSTED + run.start)
