"""Mazes of corridors that are small enough to search by hand."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from webapp.maze.generate import Recipe
from webapp.maze.grid import WALL, Maze, reachable
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.tutor.exposing import exposes, given_costs
from webapp.tutor.faults import faults_of

_CANDIDATES = 24
_LOOPS = 35  # percent
_WALL_WORTH = 8  # in moves


def borderless(recipe: Recipe) -> Maze:
    """A small maze has no cells to spare for a border. Its ends are anywhere, but well apart."""
    bordered = replace(recipe, rows=recipe.rows + 2, cols=recipe.cols + 2).make()
    cells = b"".join(line[1:-1] for line in bordered.lines()[1:-1])
    seeded = Seeded(f"ends {recipe.seed}")
    start = divmod(seeded.choice([at for at, cost in enumerate(cells) if cost]), recipe.cols)
    maze = Maze(recipe.rows, recipe.cols, cells, start, start)
    nearest_first = reachable(maze, start)
    farthest = nearest_first[2 * len(nearest_first) // 3 :]
    return replace(maze, exit=maze.cell(seeded.choice(farthest)))


def open_squares(maze: Maze) -> int:
    """How many blocks of two by two are all open. They make a maze look like a room."""
    return sum(
        all(upper[col : col + 2] + lower[col : col + 2])
        for upper, lower in pairwise(maze.lines())
        for col in range(maze.cols - 1)
    )


def practice_maze(seed: str, side: int, method: Method) -> Maze:
    """The candidate on which most mistakes would show; then with many walls, and a move a cell."""

    def merit(maze: Maze) -> tuple[int, int]:
        right = method.run(maze, 8 * side * side)
        shown = sum(exposes(right, fault, method, "log") for fault in faults_of(method, "log"))
        return shown, _WALL_WORTH * maze.cells.count(WALL) - abs(
            right.pushes_and_pops - side * side
        )

    recipes = (Recipe("braid", side, side, f"{seed} {n}", _LOOPS) for n in range(_CANDIDATES))
    mazes = map(borderless, recipes)
    if method.solver.finds_cheapest:
        mazes = map(partial(given_costs, seeded=Seeded(seed)), mazes)
    return max(mazes, key=merit)
