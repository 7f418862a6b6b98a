"""The solvers whose stack holds the path walked so far.

`free` is the maze's own grid, as in the textbooks: marking a cell makes it look like a wall.
"""

from webapp.search.trace import (
    CUT_SHORT,
    DEAD_END,
    EXHAUSTED,
    FOUND,
    MAX_PATH_CELLS,
    POP,
    PUSH_AND_MARK,
    REPORT,
    RETURN,
    START,
    TURN,
    Trace,
)


def dfs(trace: Trace) -> None:
    free, record, goal = trace.free, trace.record, trace.exit
    moves = trace.moves(PUSH_AND_MARK)
    stack = [trace.start]
    free[trace.start] = False
    record(START + trace.start)
    while stack:
        top = stack[-1]
        if top == goal:
            trace.found.append(stack)
            return record(FOUND + top)
        for offset, push in moves:
            if free[top + offset]:
                neighbour = top + offset
                stack.append(neighbour)
                free[neighbour] = False
                record(push + neighbour)
                break
        else:
            record(DEAD_END + stack.pop())
    return record(EXHAUSTED + trace.start)


def footprint(trace: Trace) -> None:
    """Yan Weimin's. A frame's ordinal is its cell's place among the pushes, so none is kept."""
    free, record, goal = trace.free, trace.record, trace.exit
    moves, turns = trace.moves(PUSH_AND_MARK), trace.moves(TURN)
    last = len(moves) - 1
    stack: list[tuple[int, int]] = []
    position, push = trace.start, START
    while True:
        if free[position]:
            free[position] = False
            seat, direction = position, 0
            stack.append((seat, direction))
            record(push + seat)
            if seat == goal:
                trace.found.append([seat for seat, _direction in stack])
                return record(FOUND + seat)
        else:
            seat, direction = stack.pop()
            while direction == last:
                record(DEAD_END + seat)
                if not stack:
                    return record(EXHAUSTED + seat)
                seat, direction = stack.pop()
            record(POP + seat)
            direction += 1
            stack.append((seat, direction))
            record(turns[direction][1] + seat)
        offset, push = moves[direction]
        position = seat + offset


def all_paths(trace: Trace) -> None:
    """The recursion, with its frames in a list: a corridor is deeper than Python's own stack.

    A frame is a call's direction loop, part way through.
    """
    free, record, goal = trace.free, trace.record, trace.exit
    moves = trace.moves(PUSH_AND_MARK)
    path: list[int] = []
    frames = []
    loop, cell = iter([(trace.start, START)]), 0  # the main program, which makes one call
    events, most_events, path_cells = 0, trace.limit - 2, 0
    while events < most_events and path_cells < MAX_PATH_CELLS:
        events += 2  # a call pushes and marks; a return pops and unmarks
        for offset, call in loop:
            if free[cell + offset]:
                cell += offset
                path.append(cell)
                free[cell] = False
                record(call + cell)
                frames.append(loop)
                loop = iter(moves)
                if cell == goal:
                    trace.found.append(path.copy())
                    record(REPORT + cell)
                    events, path_cells, loop = events + 1, path_cells + len(path), iter(())
                break
        else:
            free[cell] = True
            record(RETURN + path.pop())
            if not path:
                return record(EXHAUSTED + cell)
            loop, cell = frames.pop(), path[-1]
    return record(CUT_SHORT + cell)
