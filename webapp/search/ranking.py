"""How the informed searches key an entry: g, the cost so far, and h, an estimate of what is left.

Keys are whole numbers of millionths, so that two which are equal on paper tie, as floats need not.
static/js/player/ranking.js works them out again, to save sending them.
"""

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

from webapp.maze.grid import Maze
from webapp.words import translatable

UNIT = 1_000_000


class Heuristic(NamedTuple):
    label: str
    meaning: str
    distance: Callable[[int, int], float]  # of so many rows and columns


HEURISTICS = {
    "manhattan": Heuristic(
        translatable("Manhattan"),
        translatable("h is the rows plus the columns to the exit (Manhattan)."),
        operator.add,
    ),
    "chebyshev": Heuristic(
        translatable("Chebyshev"),
        translatable("h is the larger of the rows and the columns to the exit (Chebyshev)."),
        max,
    ),
    "euclidean": Heuristic(
        translatable("Euclidean"),
        translatable("h is the straight line to the exit (Euclidean)."),
        lambda rows, cols: math.sqrt(rows * rows + cols * cols),
    ),
    "zero": Heuristic(translatable("Zero"), translatable("h is 0."), lambda _rows, _cols: 0),
}


class Ties(NamedTuple):
    label: str
    meaning: str


TIES = {
    "first": Ties(
        translatable("Oldest first"),
        translatable("Among equal keys, the oldest entry leaves first."),
    ),
    "last": Ties(
        translatable("Newest first"),
        translatable("Among equal keys, the newest entry leaves first."),
    ),
    "near": Ties(
        translatable("Least h first"),
        translatable("Among equal keys, the least h leaves first, and then the oldest."),
    ),
}


class Ranking(NamedTuple):
    heuristic: str
    weight: float  # of h
    ties: str
    counts_g: bool = True
    weighs: bool = True  # whether g sums the cells' costs, or else counts moves

    @property
    def per_cost(self) -> int:
        return UNIT if self.counts_g else 0

    def estimate(self, maze: Maze, weight: float = 1) -> Callable[[int], int]:
        """A cell's h, times a weight."""
        if not weight:
            return lambda _cell: 0
        stride, distance, scale = maze.stride, HEURISTICS[self.heuristic].distance, weight * UNIT
        row, col = divmod(maze.index(maze.exit), stride)
        return lambda cell: int(
            scale * distance(abs(cell // stride - row), abs(cell % stride - col)) + 0.5
        )

    def key(self, maze: Maze) -> Callable[[int, int], int]:
        """Of a cost so far and a cell."""
        per_cost, estimate = self.per_cost, self.estimate(maze, self.weight)
        return lambda g, cell: g * per_cost + estimate(cell)


def show_key(key: int, places: int = 6) -> str:
    """In ordinary units, and with no decimals that it does not need."""
    return f"{key / UNIT:.{places}f}".rstrip("0").rstrip(".") if key % UNIT else str(key // UNIT)
