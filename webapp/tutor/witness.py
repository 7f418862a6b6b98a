"""Find a maze that meets a set of goals, as proof that they can be met."""

import math
from collections.abc import Sequence
from dataclasses import replace

from webapp.maze.generate import Recipe
from webapp.maze.grid import MAX_COST, OPEN, WALL, Maze
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.tutor.measures import MEASURES, Goal, Survey, costs_can_help

_SEARCH_WORK = 900_000  # cells surveyed: about two seconds
_WANDER_WORK = 4000
_TRIES_A_START = 1200


def distance(maze: Maze, goals: Sequence[Goal], method: Method) -> float:
    survey = Survey(maze, method)
    return sum(goal.miss(MEASURES[goal.measure].take(survey)) for goal in goals)


def search(
    rows: int,
    cols: int,
    goals: Sequence[Goal],
    method: Method,
    seed: str = "",
    work: int = _SEARCH_WORK,
) -> Maze | None:
    """Simulated annealing from several starts. It may miss a maze that exists."""
    seeded, best, gap = Seeded(f"witness {seed}"), None, math.inf
    counts = any(goal.measure == "paths" for goal in goals)
    slowness = (3 if counts else 1) * _slowness(goals, method)
    with_costs = costs_can_help(goals, method)
    for turn in range(work // (rows * cols + 20) // slowness):
        if best is None or turn % _TRIES_A_START == 0:
            best, gap = (
                Recipe("scatter", rows, cols, f"{seed} {turn}", 20 + seeded.below(40)).make(),
                math.inf,
            )
        other = _mutate(best, seeded, with_costs)
        other_gap = distance(other, goals, method)
        if other_gap == 0:
            return other
        if other_gap <= gap - 0.012 * math.log(1 - seeded.random()):
            best, gap = other, other_gap
    return None


def wander(maze: Maze, goals: Sequence[Goal], method: Method, seeded: Seeded) -> Maze:
    """A random walk among mazes that meet the goals, so wherever it ends, they are met."""
    with_costs = costs_can_help(goals, method)
    for _turn in range(max(10, _WANDER_WORK // len(maze.cells) // _slowness(goals, method))):
        other = _mutate(maze, seeded, with_costs)
        if distance(other, goals, method) == 0:
            maze = other
    return maze


def _slowness(goals: Sequence[Goal], method: Method) -> int:
    """How many ordinary surveys one for these goals is worth."""
    runs_solver = any(MEASURES[goal.measure].runs_solver for goal in goals)
    return 25 if runs_solver and method.solver.is_exponential else 1


def _mutate(maze: Maze, seeded: Seeded, with_costs: bool) -> Maze:
    cells, roll = bytearray(maze.cells), seeded.random()
    at = seeded.below(len(cells))
    place = divmod(at, maze.cols)
    if place in (maze.start, maze.exit):
        return replace(maze, start=maze.exit, exit=maze.start)
    if roll < 0.25:
        cells[at] = OPEN
        start, end = (place, maze.exit) if roll < 0.125 else (maze.start, place)
        return replace(maze, cells=bytes(cells), start=start, exit=end)
    if with_costs and roll > 0.6:
        cells[at] = OPEN + seeded.below(MAX_COST)
        return replace(maze, cells=bytes(cells))
    cells[at] = WALL if cells[at] else OPEN
    beside = (
        at + seeded.choice([1, -1, maze.cols, -maze.cols, maze.cols + 1, maze.cols - 1])
    ) % len(cells)
    if roll < 0.6 and divmod(beside, maze.cols) not in (maze.start, maze.exit):
        cells[beside] = WALL if cells[beside] else OPEN
    return replace(maze, cells=bytes(cells))
