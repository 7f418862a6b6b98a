"""The mazes that a program is tested on. Each kind exposes its own mistakes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product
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
    advice: str = ""  # for a program that fails on no other kind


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
        """One wall in the only way through: between two rooms, where no diagonal move gets round it."""
        maze = self.passages(self.side, self.side, has_loops=False)
        doors = [cell for cell in Method().run(maze).paths[0][1:-1] if sum(cell) % 2]
        cut = maze.place(doors[len(doors) * 2 // 3])
        return replace(maze, cells=maze.cells[:cut] + bytes([WALL]) + maze.cells[cut + 1 :])

    def oblong(self) -> Maze:
        sides = [self.side // 4 * 2 + 3, min(2 * self.side + 1, LARGEST[1])]
        rows, cols = Seeded(self.seed).choice((sides, sides[::-1]))
        return self.passages(rows, cols)

    def no_border(self) -> Maze:
        """Between opposite corners, so that every bound is met."""
        room = borders.inside(self.passages(self.side + 2, self.side + 2))
        first, last = Seeded(self.seed).shuffled([0, room.rows - 1])
        return Maze(room.rows, room.cols, room.cells, (first, 0), (last, room.cols - 1))

    def corridor(self) -> Maze:
        """From end to end. Short dead ends are left, or the maze would be a picture of its path."""
        maze = self.passages(*LARGEST, has_loops=False)
        start = maze.cell(reachable(maze, maze.start)[-1])
        maze = replace(maze, start=start, exit=maze.cell(reachable(maze, start)[-1]))
        path, cells = Method().run(maze).paths[0], bytearray(len(maze.cells))
        for (row, col), down, across in product(path, (-1, 0, 1), (-1, 0, 1)):
            at = maze.place((row + down, col + across))
            cells[at] = maze.cells[at]
        return replace(maze, cells=bytes(cells))

    def large(self) -> Maze:
        return self.passages(*LARGEST)


# These names are in stored questions, so they are permanent.
KINDS = {
    "loops": Kind(translatable("Loops and dead ends"), Maker.loops),
    "no-route": Kind(
        translatable("No route"), Maker.no_route, "Check what it does once the container is empty."
    ),
    "oblong": Kind(
        translatable("Oblong"), Maker.oblong, "Check for rows and columns that are swapped."
    ),
    "no-border": Kind(
        translatable("No border"), Maker.no_border, "Check all four bounds of each neighbour."
    ),
    "corridor": Kind(
        translatable("A long corridor"), Maker.corridor, "Check the size of its stack."
    ),
    "large": Kind(translatable("Large"), Maker.large, "Check the sizes of its arrays."),
}


def cases(kind: str, seed: str, count: int, side: int, method: Method) -> list[Case]:
    makers = (Maker(f"{seed[-70:]} {kind} {number}", side, method) for number in range(count))
    return [Case(kind, KINDS[kind].make(maker)) for maker in makers]


def of_every_kind(seed: str, count: int, side: int, method: Method) -> list[Case]:
    return [case for kind in KINDS for case in cases(kind, seed, count, side, method)]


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
