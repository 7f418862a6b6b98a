"""Seeded mazes: the same recipe gives the same maze for ever."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webapp.maze.generate import rooms
from webapp.maze.grid import OPEN, WALL, Maze, check_size, parse_size, reachable
from webapp.maze.seeded import Seeded
from webapp.words import InputError, _, translatable

LONGEST_SEED = 100


class Generator(NamedTuple):
    label: str
    make: Callable[["Recipe", Seeded], Maze]
    amount: str | None = None  # the name of its percentage, if it takes one


AMOUNTS = {"loops": 50, "density": 30}  # with their defaults


@dataclass(frozen=True)
class Recipe:
    kind: str
    rows: int
    cols: int
    seed: str
    amount: int | None = None
    no_route: bool = False

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if self.kind not in GENERATORS:
            names = ", ".join(GENERATORS)
            raise InputError(
                _("There is no generator “{name}”. Use {all}.", name=self.kind[:40], all=names)
            )
        if len(self.seed) > LONGEST_SEED:
            raise InputError(_("A seed has at most {count} characters.", count=LONGEST_SEED))
        if self.no_route and self.rows + self.cols < 4:
            raise InputError(_("A maze this small cannot be without a route."))

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Recipe":
        """From the command line's options or a link's parameters."""
        kind = (options.get("gen") or "").lower()
        name = GENERATORS[kind].amount if kind in GENERATORS else None
        amount = _percentage(options.get(name)) if name else None
        rows, cols = parse_size(options.get("size") or "")
        return cls(
            kind, rows, cols, options.get("seed") or "", amount, options.get("route") == "no"
        )

    def options(self) -> dict[str, str]:
        options = {"gen": self.kind, "size": f"{self.rows}x{self.cols}", "seed": self.seed}
        if name := GENERATORS[self.kind].amount:
            options[name] = str(self.percentage)
        return options | ({"route": "no"} if self.no_route else {})

    @property
    def percentage(self) -> int:
        return AMOUNTS[GENERATORS[self.kind].amount or ""] if self.amount is None else self.amount

    @property
    def has_border(self) -> bool:
        return GENERATORS[self.kind].make is not _scatter and min(self.rows, self.cols) >= 5

    def make(self) -> Maze:
        seeded = Seeded(self.seed)
        maze = GENERATORS[self.kind].make(self, seeded)
        return _cut(maze, seeded) if self.no_route else maze


def _percentage(text: str | None) -> int | None:
    if not text:
        return None
    found = re.fullmatch(r"\s*(\d{1,3})\s*%?\s*", text)
    if not found or int(found[1]) > 100:
        raise InputError(_("“{text}” is not a whole percentage from 0 to 100.", text=text[:40]))
    return int(found[1])


def _of_rooms(join: Callable[..., None]) -> Callable[[Recipe, Seeded], Maze]:
    def make(recipe: Recipe, seeded: Seeded) -> Maze:
        border = int(recipe.has_border)
        rows, cols = recipe.rows - 2 * border, recipe.cols - 2 * border
        lattice = rooms.Lattice((rows + 1) // 2, (cols + 1) // 2)
        join(lattice, seeded, *([recipe.percentage] if GENERATORS[recipe.kind].amount else []))
        lines = _stretch(lattice.lines(), rows, seeded)
        lines = _transpose(_stretch(_transpose(lines), cols, seeded))
        edge = bytes(border * (recipe.cols + 1))
        cells = edge + bytes(2 * border).join(lines) + edge
        return Maze(
            recipe.rows,
            recipe.cols,
            cells,
            (border, border),
            (rows - 1 + border, cols - 1 + border),
        )

    return make


def _stretch(lines: list[bytes], count: int, seeded: Seeded) -> list[bytes]:
    """Reach an even count by repeating a line of walls and doors, which changes no route."""
    if len(lines) == count:
        return lines
    if len(lines) == 1:  # there is no such line, so add one with a single cell, for the exit
        return [lines[0], bytes(len(lines[0]) - 1) + bytes([OPEN])]
    at = 1 + 2 * seeded.below(len(lines) // 2)
    return lines[: at + 1] + lines[at:]


def _transpose(lines: list[bytes]) -> list[bytes]:
    cells, width = b"".join(lines), len(lines[0])
    return [cells[col::width] for col in range(width)]


def _scatter(recipe: Recipe, seeded: Seeded) -> Maze:
    """Random walls, kept off one hidden route so that there always is one."""
    rows, cols, draw = recipe.rows, recipe.cols, seeded.random
    density = recipe.percentage / 100
    cells = bytearray([draw() >= density for _cell in range(rows * cols)])
    at = 0
    for step in [0, *seeded.shuffled([1] * (cols - 1) + [cols] * (rows - 1))]:
        at += step
        cells[at] = OPEN
    return Maze(rows, cols, bytes(cells), (0, 0), (rows - 1, cols - 1))


def _cut(maze: Maze, seeded: Seeded) -> Maze:
    """Wall in the cells nearest the exit. They are a minority, so the search has work to do."""
    cells, offsets = bytearray(maze.cells), (1, -1, maze.stride, -maze.stride)
    order, near_start = reachable(maze, maze.exit), {maze.index(maze.start) + o for o in offsets}
    spare = next(at for at, index in enumerate(order) if index in near_start)
    inside = set(order[: 1 + seeded.below(spare // 3)])
    for index in {index + offset for index in inside for offset in offsets} - inside:
        if (cell := maze.cell(index)) in maze:
            cells[maze.place(cell)] = WALL
    return Maze(maze.rows, maze.cols, bytes(cells), maze.start, maze.exit)


GENERATORS = {
    "backtracker": Generator(
        translatable("Backtracker: long, winding corridors"), _of_rooms(rooms.backtracker)
    ),
    "prim": Generator(translatable("Prim: many short dead ends"), _of_rooms(rooms.prim)),
    "kruskal": Generator(translatable("Kruskal: evenly branched"), _of_rooms(rooms.kruskal)),
    "wilson": Generator(
        translatable("Wilson: any loop-free maze, without bias"), _of_rooms(rooms.wilson)
    ),
    "division": Generator(translatable("Division: chambers and doors"), _of_rooms(rooms.division)),
    "braid": Generator(
        translatable("Braid: corridors with loops"), _of_rooms(rooms.braid), "loops"
    ),
    "scatter": Generator(translatable("Scatter: random walls"), _scatter, "density"),
}
