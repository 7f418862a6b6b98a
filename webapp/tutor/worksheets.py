"""A set of different mazes, one for each student, to trace by hand."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.search import table
from webapp.search.solvers import Method
from webapp.words import InputError, _

MOST_SHEETS = 400
MOST_ROWS = 60
LARGEST_SIDE = 15


@dataclass(frozen=True)
class Worksheet:
    recipe: Recipe
    maze: Maze


@dataclass(frozen=True)
class Batch:
    recipe: Recipe
    method: Method
    count: int
    rows: int  # in each table; the same for all, so that a table's length gives nothing away

    @classmethod
    def parse(cls, options: Mapping[str, str]) -> "Batch":
        recipe = Recipe.parse(options)
        if max(recipe.rows, recipe.cols) > LARGEST_SIDE:
            raise InputError(_("A worksheet's maze is at most {n} × {n}.", n=LARGEST_SIDE))
        count = _number(options.get("count", ""), _("Sheets"), MOST_SHEETS)
        return cls(
            recipe,
            Method.parse(options),
            count,
            _number(options.get("rows", ""), _("Table rows"), MOST_ROWS),
        )

    def sheets(self) -> list[Worksheet]:
        found: dict[Maze, Worksheet] = {}
        for number in range(1, 10 * self.count + 100):
            recipe = replace(self.recipe, seed=f"{self.recipe.seed} {number}".strip())
            maze = recipe.make()
            found.setdefault(maze, Worksheet(recipe, maze))
            if len(found) == self.count:
                return list(found.values())
        raise InputError(
            _("Only {count} different mazes were found. Choose a larger size.", count=len(found))
        )

    def key(self, sheet: Worksheet) -> list[table.Row]:
        return list(
            islice(
                table.rows(self.method, self.method.run(sheet.maze, 3 * self.rows + 4)), self.rows
            )
        )


def _number(text: str, name: str, most: int) -> int:
    if not re.fullmatch(r"\d{1,4}", text.strip()) or not 1 <= int(text) <= most:
        raise InputError(_("{name} must be a whole number from 1 to {most}.", name=name, most=most))
    return int(text)
