"""What can be measured of a maze, and goals set on those measures."""

import hashlib
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from webapp.maze.grid import WALL, Maze
from webapp.search.counting import OutOfReach, count_paths
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.words import _, translatable

TOO_MANY = 10**9  # stands for any count of paths above that, or out of a quick count's reach
_COUNT_BUDGET = 6000
_MOST_EVENTS = 8000  # of the question's own solver, if it can grow exponentially


class Survey:
    """One maze under a question's conventions. Each search runs once, and only if it is needed."""

    def __init__(self, maze: Maze, method: Method) -> None:
        self.maze, self.method = maze, method

    @cached_property
    def dfs(self) -> Trace:
        return replace(self.method, solver=SOLVERS["dfs"]).run(self.maze)

    @cached_property
    def bfs(self) -> Trace:
        return replace(self.method, solver=SOLVERS["bfs"]).run(self.maze)

    @cached_property
    def dijkstra(self) -> Trace:
        return replace(self.method, solver=SOLVERS["dijkstra"]).run(self.maze)

    @cached_property
    def own(self) -> Trace:
        """A search for all paths is followed no further than its start: it has no one result."""
        return self.method.run(self.maze, 1 if self.method.solver.finds_all else _MOST_EVENTS)

    def detour(self) -> float | None:
        return _ratio(self.dfs.path_length, self.bfs.path_length)

    def dearness(self) -> float | None:
        return _ratio(self.own.cost, self.dijkstra.cost)

    def expanded(self) -> int | None:
        return None if self.own.truncated else self.method.explored_and_expanded(self.own)[1]

    def paths(self) -> int:
        try:
            return min(count_paths(self.maze, self.method.conventions, _COUNT_BUDGET), TOO_MANY)
        except OutOfReach:
            return TOO_MANY

    def dead_ends(self) -> int:
        """Open cells with one open neighbour, other than the start and the exit."""
        maze, free = self.maze, self.maze.walled()
        offsets = self.method.conventions.offsets(maze.stride)
        ends = maze.index(maze.start), maze.index(maze.exit)
        cells = (cell for cell, cost in enumerate(free) if cost and cell not in ends)
        return sum(len([o for o in offsets if free[cell + o]]) == 1 for cell in cells)


def _ratio(found: int | None, least: int | None) -> float | None:
    return None if found is None or not least else math.floor(100 * found / least + 1e-9) / 100


class Measure(NamedTuple):
    label: str
    take: Callable[[Survey], float | None]
    needs_costs: bool = False
    runs_solver: bool = False  # the question's own


MEASURES = {
    "rows": Measure(translatable("Rows"), lambda s: s.maze.rows),
    "cols": Measure(translatable("Columns"), lambda s: s.maze.cols),
    "walls": Measure(translatable("Wall cells"), lambda s: s.maze.cells.count(WALL)),
    "solvable": Measure(translatable("Has a route"), lambda s: len(s.bfs.found)),
    "shortest": Measure(translatable("Steps on the shortest path"), lambda s: s.bfs.path_length),
    "detour": Measure(translatable("The stack's path ÷ the shortest"), Survey.detour),
    "paths": Measure(translatable("Number of paths"), Survey.paths),
    "stack": Measure(translatable("Peak stack size"), lambda s: s.dfs.peak),
    "queue": Measure(translatable("Peak queue size"), lambda s: s.bfs.peak),
    "dead_ends": Measure(translatable("Dead ends"), Survey.dead_ends),
    "cheapest": Measure(translatable("Cost of the cheapest path"), lambda s: s.dijkstra.cost, True),
    "dearness": Measure(
        translatable("The solver's cost ÷ the cheapest"), Survey.dearness, True, True
    ),
    "expanded": Measure(
        translatable("Cells that the solver expands"), Survey.expanded, runs_solver=True
    ),
}


class Goal(NamedTuple):
    measure: str
    low: float | None
    high: float | None
    weight: float

    def miss(self, value: float | None) -> float:
        """0 if the goal is met, and more the further off the value is."""
        if value is None:
            return 3
        below = (self.low or 0) - value
        above = 0 if self.high is None else value - self.high
        return math.log1p(max(0, below, above) / max(1, self.high or self.low or 1))

    def describe(self) -> str:
        label, low, high = _(MEASURES[self.measure].label), self.low, self.high
        if self.measure == "solvable":
            return _("There is a route to the exit") if low else _("There is no route to the exit")
        if low == high:
            return _("{measure}: exactly {n:g}", measure=label, n=low)
        if high is None:
            return _("{measure}: at least {n:g}", measure=label, n=low)
        if low is None:
            return _("{measure}: at most {n:g}", measure=label, n=high)
        return _("{measure}: from {low:g} to {high:g}", measure=label, low=low, high=high)


def costs_can_help(goals: Iterable[Goal], method: Method) -> bool:
    measures, is_swayed = (MEASURES[goal.measure] for goal in goals), method.solver.finds_cheapest
    return any(each.needs_costs or (each.runs_solver and is_swayed) for each in measures)


def measure_all(maze: Maze, method: Method) -> dict[str, float | None]:
    survey = Survey(maze, method)
    return {name: measure.take(survey) for name, measure in MEASURES.items()}


def shape(maze: Maze) -> str:
    """The same for mazes whose walls are the same up to rotation and mirroring."""
    rows, columns = maze.lines(), maze.columns()
    views = (
        b"/".join(lines[::down])[::across]
        for lines in (rows, columns)
        for down in (1, -1)
        for across in (1, -1)
    )
    return hashlib.sha256(min(views)).hexdigest()[:16]
