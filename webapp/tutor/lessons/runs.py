"""A scene's runs, and what can be read off them."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.counting import OutOfReach, count_paths
from webapp.search.method import Method
from webapp.tutor.lessons.setup import Setup
from webapp.tutor.measures import MEASURES, Survey
from webapp.words import translatable

MOST_EVENTS = 100_000  # of a search that can grow exponentially, so that none needs the pool
_COUNT_BUDGET = 400_000  # a tenth of a second


class Change(NamedTuple):
    step: int  # counted from 1
    op: str
    cell: Cell


class Run:
    def __init__(self, method: Method, maze: Maze, steps: tuple[int, int]) -> None:
        self.method, self.maze = method, maze
        self.trace = method.run(maze, MOST_EVENTS)
        self.first, self.last = (min(step, len(self.trace)) for step in steps)

    def to_come(self) -> Iterator[Change]:
        """The pushes and pops after the scene's first step."""
        steps = islice(enumerate(self.trace, 1), self.first, None)
        return (
            Change(number, step.action.op, step.cell) for number, step in steps if step.action.op
        )

    def next_change(self, op: str = "") -> Change | None:
        return next((change for change in self.to_come() if op in ("", change.op)), None)

    def figure(self, name: str) -> float | None:
        """None where the run does not settle it."""
        figure = FIGURES[name]
        return None if figure.needs_whole and self.trace.truncated else figure.take(self)

    def changes(self, op: str) -> int:
        return sum(each == op for each, _cell in self.trace.each_change())

    def size(self) -> int:
        return [0, *self.trace.sizes()][self.last]

    @cached_property
    def paths(self) -> int | None:
        solver = self.method.solver
        if solver.finds_all and not self.trace.truncated:
            return len(self.trace.found)
        if solver.fault:
            return None
        try:
            return count_paths(self.maze, self.method.conventions, _COUNT_BUDGET)
        except OutOfReach:
            return None


class Figure(NamedTuple):
    label: str
    take: Callable[[Run], float | None]
    mistaken_for: tuple[str, ...] = ()  # other figures, that students give in its place
    needs_whole: bool = True  # a run that is not cut short


def _of_the_maze(name: str, *mistaken_for: str) -> Figure:
    measure = MEASURES[name]
    return Figure(
        measure.label, lambda run: measure.take(Survey(run.maze, run.method)), mistaken_for, False
    )


FIGURES = {
    "steps": Figure(
        translatable("Steps on the solver's path"),
        lambda run: run.trace.path_length,
        ("shortest", "cost", "explored"),
        needs_whole=False,
    ),
    "cost": Figure(
        translatable("Cost of the solver's path"),
        lambda run: run.trace.cost,
        ("steps", "cheapest"),
        needs_whole=False,
    ),
    "shortest": _of_the_maze("shortest", "steps"),
    "cheapest": _of_the_maze("cheapest", "cost", "shortest"),
    "paths": Figure(translatable("Number of paths"), lambda run: run.paths, needs_whole=False),
    "explored": Figure(
        translatable("Cells that the solver explores"),
        lambda run: run.method.explored(run.trace),
        ("expanded", "pushes"),
    ),
    "expanded": Figure(
        translatable("Cells that the solver expands"),
        lambda run: run.method.explored_and_expanded(run.trace)[1],
        ("explored", "pushes"),
    ),
    "pushes": Figure(
        translatable("Entries that enter the container"), lambda run: run.changes("push"), ("pops",)
    ),
    "pops": Figure(
        translatable("Entries that leave the container"),
        lambda run: run.changes("pop"),
        ("pushes",),
    ),
    "peak": Figure(
        translatable("The container's peak size"), lambda run: run.trace.peak, ("pushes",)
    ),
    "size": Figure(
        translatable("The container's size at the scene's last step"), Run.size, needs_whole=False
    ),
}


@lru_cache(32)
def runs_of(setup: Setup) -> list[Run]:
    return [Run(method, setup.maze, setup.steps) for method in setup.methods]
