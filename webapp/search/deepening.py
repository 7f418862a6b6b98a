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
    recorder.ranking, cut_off = ranking, {ranking.key(recorder.maze)(0, recorder.start)}
    while cut_off:
        recorder.bounds.append(bound := min(cut_off))
        recorder.note(BOUND + recorder.start)
        cut_off.clear()
        if last_step := _round(recorder, ranking, bound, cut_off):
            return recorder.record(last_step)
    return recorder.record(EXHAUSTED + recorder.start)


def _round(recorder: Recorder, ranking: Ranking, bound: int, cut_off: set[int]) -> int | None:
    """Adds the keys that it cuts off. If it ends the search, it gives the step that says how.

    A frame is a call's direction loop, part way through, as in `all_paths`.
    """
    free, record, key = recorder.free, recorder.record, ranking.key(recorder.maze)
    moves, cuts = recorder.moves(PUSH_AND_MARK), dict(recorder.moves(CUT_OFF))
    path, frames = list[int](), []
    loop, cell, g = iter([(recorder.start, START)]), 0, 0  # the main program, which makes one call
    for _step in recorder.until_limit():
        for offset, call in loop:
            if not (toll := free[neighbour := cell + offset]):
                continue
            cost = g + (toll if ranking.weighs else 1) if path else 0  # the start costs nothing
            if (f := key(cost, neighbour)) > bound:
                cut_off.add(f)
                recorder.note(cuts[offset] + neighbour)
                continue
            frames.append((loop, g, toll))
            loop, cell, g = iter(moves), neighbour, cost
            path.append(cell)
            free[cell] = False
            recorder.costs.append(g)
            record(call + cell)
            if cell == recorder.exit:
                recorder.add_path(path)
                return FOUND + cell
            break
        else:
            loop, g, free[cell] = frames.pop()
            record(RETURN + path.pop())
            if not path:
                return None
            cell = path[-1]
    return CUT_SHORT + cell
