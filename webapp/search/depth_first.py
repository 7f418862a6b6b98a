"""The solvers whose stack holds the path walked so far.

`free` is the maze's own grid, as in the textbooks: marking a cell makes it look like a wall.
"""

from webapp.search.recorder import Recorder
from webapp.search.steps import (
    CUT_SHORT,
    DEAD_END,
    EXHAUSTED,
    FOUND,
    POP,
    PUSH_AND_MARK,
    REPORT,
    RETURN,
    START,
    TURN,
)


def dfs(recorder: Recorder) -> None:
    free, record, goal = recorder.free, recorder.record, recorder.exit
    moves = recorder.moves(PUSH_AND_MARK)
    stack = [recorder.start]
    free[recorder.start] = False
    record(START + recorder.start)
    while stack:
        top = stack[-1]
        if top == goal:
            recorder.add_path(stack)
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
    return record(EXHAUSTED + recorder.start)


def footprint(recorder: Recorder) -> None:
    """Yan Weimin's. A frame's ordinal is its cell's place among the pushes, so none is kept."""
    free, record, goal = recorder.free, recorder.record, recorder.exit
    moves, turns = recorder.moves(PUSH_AND_MARK), recorder.moves(TURN)
    last = len(moves) - 1
    stack: list[tuple[int, int]] = []
    position, push = recorder.start, START
    while True:
        if free[position]:
            free[position] = False
            seat, direction = position, 0
            stack.append((seat, direction))
            record(push + seat)
            if seat == goal:
                recorder.add_path([seat for seat, _direction in stack])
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


def all_paths(recorder: Recorder) -> None:
    """The recursion, with its frames in a list: a corridor is deeper than Python's own stack.

    A frame is a call's direction loop, part way through.
    """
    free, record, goal = recorder.free, recorder.record, recorder.exit
    moves = recorder.moves(PUSH_AND_MARK)
    path: list[int] = []
    frames = []
    loop, cell = iter([(recorder.start, START)]), 0  # the main program, which makes one call
    for _step in recorder.until_limit():
        for offset, call in loop:
            if free[cell + offset]:
                cell += offset
                path.append(cell)
                free[cell] = False
                record(call + cell)
                frames.append(loop)
                loop = iter(moves)
                if cell == goal:
                    recorder.add_path(path)
                    record(REPORT + cell)
                    loop = iter(())  # the exit tries no direction
                break
        else:
            free[cell] = True
            record(RETURN + path.pop())
            if not path:
                return record(EXHAUSTED + cell)
            loop, cell = frames.pop(), path[-1]
    return record(CUT_SHORT + cell)
