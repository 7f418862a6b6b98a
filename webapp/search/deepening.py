"""Iterative deepening: the recursion for all paths, under a bound that rises until it finds one."""

from webapp.search.ranking import Ranking
from webapp.search.recorder import Recorder
from webapp.search.steps import (
    BOUND,
    CUT_OFF,
    CUT_SHORT,
    EXHAUSTED,
    FOUND,
    PUSH_AND_MARK,
    RETURN,
    START,
)


def iddfs(recorder: Recorder) -> None:
    _deepen(recorder, recorder.conventions.ranking(weight=0)._replace(weighs=False))


def idastar(recorder: Recorder) -> None:
    _deepen(recorder, recorder.conventions.ranking())


def _deepen(recorder: Recorder, ranking: Ranking) -> None:
    recorder.ranking = ranking
    bound: int | None = ranking.key(recorder.maze)(0, recorder.start)
    while bound is not None:
        recorder.bounds.append(bound)
        recorder.note(BOUND + recorder.start)
        bound = _round(recorder, ranking, bound)


def _round(recorder: Recorder, ranking: Ranking, bound: int) -> int | None:
    """Gives the next bound, or None if the search is over. Frames are as in `all_paths`."""
    free, record, key = recorder.free, recorder.record, ranking.key(recorder.maze)
    moves = recorder.moves(PUSH_AND_MARK)
    path, frames, cut_off = list[int](), [], set[int]()
    # The main program makes one call, and the start costs nothing to enter.
    loop, cell, g = iter([(recorder.start, START)]), 0, 0
    for _step in recorder.until_limit():
        for offset, call in loop:
            if not (toll := free[cell + offset]):
                continue
            cost = g + (toll if ranking.weighs else 1) if path else 0
            if (f := key(cost, cell + offset)) > bound:
                cut_off.add(f)
                recorder.note(call - PUSH_AND_MARK + CUT_OFF + cell + offset)
                continue
            frames.append((loop, g, toll))
            loop, cell, g = iter(moves), cell + offset, cost
            path.append(cell)
            free[cell] = False
            recorder.costs.append(g)
            record(call + cell)
            if cell == recorder.exit:
                recorder.add_path(path)
                return record(FOUND + cell)
            break
        else:
            loop, g, free[cell] = frames.pop()
            record(RETURN + path.pop())
            if not path:
                return min(cut_off) if cut_off else record(EXHAUSTED + cell)
            cell = path[-1]
    return record(CUT_SHORT + cell)
