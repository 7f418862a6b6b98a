"""The cheapest path beside an informed search's own, and where an estimate led that astray."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.method import Method
from webapp.search.ranking import UNIT
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace

_ALWAYS_CELLS = 256 * 256  # on a larger maze, a second search is run only if it can be cheaper


class Optimum(NamedTuple):
    """What Dijkstra finds."""

    cost: int
    expanded: int
    path: tuple[int, ...]


class Overestimate(NamedTuple):
    cell: Cell
    estimate: float  # weight x h
    left: int  # really


def optimum(method: Method, maze: Maze) -> Optimum | None:
    """None with no route, or where there is nothing to compare."""
    solver = method.solver
    is_sure = solver.finds_cheapest and not (method.overestimates or solver.fault)
    has_rival = solver.estimates or (solver.is_ranked and solver.fault)
    if not has_rival or (is_sure and len(maze.cells) > _ALWAYS_CELLS):
        return None
    dijkstra = Method(SOLVERS["dijkstra"], replace(method.conventions, ties="first"))
    trace = dijkstra.run(maze)
    if trace.cost is None:
        return None
    return Optimum(trace.cost, dijkstra.explored_and_expanded(trace)[1], trace.found[0])


def overestimate(method: Method, trace: Trace, best: Optimum) -> Overestimate | None:
    """A cell of the cheapest path that was made to look too dear.

    It is the first that the search passed over, or else the worst. There may be none: an estimate
    that falls faster than the cost rises can have a cell marked before its cheapest way is found.
    """
    ranking = trace.ranking
    if not ranking or (method.solver.fault and ranking.weight <= method.conventions.weight):
        return None  # the fault may be to blame
    estimate = ranking.estimate(trace.maze, ranking.weight)
    spent = accumulate(map(trace.walled.__getitem__, best.path[1:]), initial=0)
    left = {cell: best.cost - cost for cell, cost in zip(best.path, spent, strict=True)}
    excess = {cell: more for cell in left if (more := estimate(cell) - left[cell] * UNIT) > 0}
    if not excess:
        return None
    passed_over = excess.keys() - trace.cells(*method.exploring_actions)
    worst = max(excess, key=excess.__getitem__)
    cell = next((cell for cell in excess if cell in passed_over), worst)
    return Overestimate(trace.maze.cell(cell), estimate(cell) / UNIT, left[cell])
