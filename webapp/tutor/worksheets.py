"""A set of different mazes, one for each student, to trace by hand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from webapp import fields
from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.search import table
from webapp.search.method import Method
from webapp.search.storage import Storage
from webapp.tutor.exposing import exposing_maze
from webapp.tutor.small_mazes import borderless
from webapp.words import InputError, _

MOST_SHEETS = 400
MOST_ROWS = 60
ROWS_ON_A_PAGE = 30  # of A4 or Letter
LARGEST_SIDE = 15


@dataclass(frozen=True)
class Worksheet:
    recipe: Recipe | None
    maze: Maze


@dataclass(frozen=True)
class Batch:
    recipe: Recipe
    exposes: bool  # whether the recipe gives only the size and the seed
    method: Method
    count: int
    rows: int  # in each table; the same for all, so that a table's length gives nothing away
    storage: Storage
    with_costs: bool  # whether mazes that expose faults have costs

    @classmethod
    def parse(cls, options: Mapping[str, str]) -> "Batch":
        recipe = Recipe.parse({**options, "gen": options.get("gen") or "scatter"})
        if max(recipe.rows, recipe.cols) > LARGEST_SIDE:
            raise InputError(_("A worksheet's maze is at most {n} × {n}.", n=LARGEST_SIDE))
        count = fields.whole(options, "count", _("Sheets"), 1, MOST_SHEETS)
        return cls(
            recipe,
            not options.get("gen"),
            Method.parse(options),
            count,
            fields.whole(options, "rows", _("Table rows"), 1, MOST_ROWS),
            Storage.parse(options),
            bool(options.get("costs")),
        )

    def sheets(self) -> list[Worksheet]:
        found = self._different(self._exposing if self.exposes else _as_generated)
        if len(found) < self.count and not self.exposes and self.recipe.has_border:
            found = self._different(_without_border)
        if len(found) < self.count:
            raise InputError(
                _(
                    "Only {count} different mazes were found. Choose a larger size.",
                    count=len(found),
                )
            )
        return found

    def key(self, sheet: Worksheet) -> list[table.Row]:
        """Numbered as the sheet's rows are, and not by the player's steps."""
        rows = table.rows(self.method, self.method.run(sheet.maze, 3 * self.rows + 4), self.storage)
        return [row._replace(step=at) for at, row in enumerate(islice(rows, self.rows), 1)]

    def _different(self, make: Callable[[Recipe], Worksheet]) -> list[Worksheet]:
        found: dict[Maze, Worksheet] = {}
        for number in range(1, 10 * self.count + 100):
            sheet = make(replace(self.recipe, seed=f"{self.recipe.seed} {number}".strip()))
            found.setdefault(sheet.maze, sheet)
            if len(found) == self.count:
                break
        return list(found.values())

    def _exposing(self, recipe: Recipe) -> Worksheet:
        maze = exposing_maze(
            recipe.seed, recipe.rows, recipe.cols, self.method, "log", self.with_costs
        )
        return Worksheet(None, maze)


def _as_generated(recipe: Recipe) -> Worksheet:
    return Worksheet(recipe, recipe.make())


def _without_border(recipe: Recipe) -> Worksheet:
    return Worksheet(None, borderless(recipe))
