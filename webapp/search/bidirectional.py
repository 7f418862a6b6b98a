"""Breadth-first search from both ends at once. Side 0 is the start's, and side 1 the exit's."""

from collections.abc import Sequence

from webapp.search.recorder import Recorder, numbers
from webapp.search.steps import EXHAUSTED, MEET, POP, PUSH_AND_MARK, SECOND, START, WALK_BACK


def bidirectional(recorder: Recorder) -> None:
    """A queue is held as the level that is leaving it, and the level that is entering."""
    free, record, levels = recorder.free, recorder.record, [[recorder.start], [recorder.exit]]
    reached, predecessors = [bytearray(len(free)) for _side in levels], numbers(0) * len(free)
    for side, [end] in enumerate(levels):
        free[end], reached[side][end] = False, True
        record(START + side * SECOND + end)
        if recorder.start == recorder.exit:
            return _walk_back(recorder, predecessors, [end])
    sides = [
        (POP + bit, recorder.moves(PUSH_AND_MARK + bit), own, others)
        for bit, (own, others) in ((0, reached), (SECOND, reached[::-1]))
    ]
    side = 0
    while levels[0] and levels[1]:
        pop, moves, own, others = sides[side]
        entering = []
        for cell in levels[side]:
            record(pop + cell)
            for offset, push in moves:
                if free[neighbour := cell + offset]:
                    entering.append(neighbour)
                    free[neighbour], own[neighbour] = False, True
                    predecessors[neighbour] = cell
                    record(push + neighbour)
                elif others[neighbour]:
                    record(dict(recorder.moves(MEET + side * SECOND))[offset] + neighbour)
                    met = [neighbour, cell] if side else [cell, neighbour]
                    return _walk_back(recorder, predecessors, met)
        levels[side], side = entering, 1 - side
    return record(EXHAUSTED + recorder.start)


def _walk_back(recorder: Recorder, predecessors: Sequence[int], met: list[int]) -> None:
    """From where each side met the other, to its own end."""
    path: list[int] = []
    for side, cell in enumerate(met):
        while cell:  # 0 is a corner of the outer wall
            path.append(cell)
            recorder.record(WALK_BACK + side * SECOND + cell)
            cell = predecessors[cell]
        if not side:
            path.reverse()
    recorder.add_path(path)
