"""The mazes that a program is tested on. Each kind exposes its own mistakes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from webapp.maze.generate import Recipe
from webapp.maze.grid import OPEN, WALL, Maze, has_route, reachable
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.tutor import borders, exposing
from webapp.words import translatable

# On more than 900 open cells, a right recursion can pass Python's limit.
LARGEST = 35, 49
_LARGEST_TO_DEEPEN = 11
_FEW_LOOPS = 3  # where every path is to be found


class Case(NamedTuple):
    kind: str
    maze: Maze


class Kind(NamedTuple):
    label: str
    make: Callable[["Maker"], Maze]


class Maker(NamedTuple):
    seed: str
    side: int  # an odd number
    method: Method

    def passages(self, rows: int, cols: int, has_loops: bool = True) -> Maze:
        """With a border, and its ends well apart."""
        solver, seeded = self.method.solver, Seeded(self.seed)
        if solver.deepens:
            rows, cols = min(rows, _LARGEST_TO_DEEPEN), min(cols, _LARGEST_TO_DEEPEN)
        maze = Recipe("backtracker", rows, cols, self.seed).make()
        cells = bytearray(maze.cells)
        inner = [(r, c) for r in range(1, rows - 1) for c in range(1 + r % 2, cols - 1, 2)]
        between = [at for at in map(maze.place, inner) if cells[at] == WALL]
        loops = _FEW_LOOPS if solver.is_exponential else max(_FEW_LOOPS, len(between) // 6)
        for at in seeded.shuffled(between)[: loops * has_loops]:
            cells[at] = OPEN
        start = divmod(seeded.choice([at for at, cost in enumerate(cells) if cost]), cols)
        maze = Maze(rows, cols, bytes(cells), start, start)
        nearest_first = reachable(maze, start)
        maze = replace(
            maze, exit=maze.cell(seeded.choice(nearest_first[-len(nearest_first) // 3 :]))
        )
        return exposing.given_costs(maze, seeded) if solver.finds_cheapest else maze

    def loops(self) -> Maze:
        return self.passages(self.side, self.side)

    def no_route(self) -> Maze:
        """One wall in the only way through."""
        maze = self.passages(self.side, self.side, has_loops=False)
        path = Method().run(maze).paths[0]
        cut = maze.place(path[len(path) * 2 // 3 - 1])
        return replace(maze, cells=maze.cells[:cut] + bytes([WALL]) + maze.cells[cut + 1 :])

    def oblong(self) -> Maze:
        sides = [self.side // 4 * 2 + 3, min(2 * self.side + 1, LARGEST[1])]
        rows, cols = Seeded(self.seed).choice((sides, sides[::-1]))
        return self.passages(rows, cols)

    def no_border(self) -> Maze:
        maze = self.passages(self.side + 2, self.side + 2)
        return borders.without_border(maze) or maze

    def corridor(self) -> Maze:
        """From one end of its longest way to the other."""
        maze = self.passages(*LARGEST, has_loops=False)
        start = maze.cell(reachable(maze, maze.start)[-1])
        return exposing.corridor(
            replace(maze, start=start, exit=maze.cell(reachable(maze, start)[-1]))
        )

    def large(self) -> Maze:
        return self.passages(*LARGEST)


# These names are in stored questions, so they are permanent.
KINDS = {
    "loops": Kind(translatable("Loops and dead ends"), Maker.loops),
    "no-route": Kind(translatable("No route"), Maker.no_route),
    "oblong": Kind(translatable("Oblong"), Maker.oblong),
    "no-border": Kind(translatable("No border"), Maker.no_border),
    "corridor": Kind(translatable("A long corridor"), Maker.corridor),
    "large": Kind(translatable("Large"), Maker.large),
}


def cases(kind: str, seed: str, count: int, side: int, method: Method) -> list[Case]:
    makers = (Maker(f"{seed[-70:]} {kind} {number}", side, method) for number in range(count))
    return [Case(kind, KINDS[kind].make(maker)) for maker in makers]


def cases_like(maze: Maze, count: int, method: Method) -> list[Case]:
    """For a program with a fixed size and ends: other walls, and two mazes with no route."""
    usable = (each for each in exposing.alike(maze) if not method.run(each, 50_000).truncated)
    found = [each for each in islice(usable, 8 * count) if has_route(each, each.start, each.exit)]
    found = sorted(dict.fromkeys(found), key=lambda each: -each.open_cells)
    chosen = found[:: max(1, len(found) // count)][:count]
    return [
        *(Case("loops", each) for each in chosen),
        *(Case("corridor", exposing.corridor(each)) for each in chosen[-1:]),
        *(Case("no-route", each) for each in islice(_cut_off(chosen[::-1]), 2)),
    ]


def _cut_off(mazes: list[Maze]) -> Iterator[Maze]:
    for maze in mazes:
        (row, col), cells = maze.exit, bytearray(maze.cells)
        ring = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)]
        if maze.start not in ring:
            for cell in ring:
                if cell in maze and cell != maze.exit:
                    cells[maze.place(cell)] = WALL
            yield replace(maze, cells=bytes(cells))
