"""The solver whose container holds the cells still to explore."""

from collections import deque

from webapp.search.trace import EXHAUSTED, POP, PUSH_AND_MARK, START, WALK_BACK, Trace


def bfs(trace: Trace) -> None:
    free, record, goal = trace.maze.walled(), trace.record, trace.exit
    moves = trace.moves(PUSH_AND_MARK)
    predecessor = [0] * len(free)
    queue = deque([trace.start])
    free[trace.start] = False
    record(START + trace.start)
    if trace.start == goal:
        return _walk_back(trace, predecessor)
    while queue:
        cell = queue.popleft()
        record(POP + cell)
        for offset, push in moves:
            if free[cell + offset]:
                neighbour = cell + offset
                queue.append(neighbour)
                free[neighbour] = False
                predecessor[neighbour] = cell
                record(push + neighbour)
                if neighbour == goal:
                    return _walk_back(trace, predecessor)
    return record(EXHAUSTED + trace.start)


def _walk_back(trace: Trace, predecessor: list[int]) -> None:
    path, cell, record = [], trace.exit, trace.record
    while cell:
        path.append(cell)
        record(WALK_BACK + cell)
        cell = predecessor[cell]
    trace.found.append(path[::-1])
