"""What a link's parameters mean. Links are permanent: see docs/formats.md before changing this."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from urllib.parse import parse_qsl

from flask import request

from webapp.course import short_links
from webapp.maze import code, native
from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.maze.write import FORMATS
from webapp.search.method import Method
from webapp.tutor import addresses
from webapp.tutor.addresses import VERSION
from webapp.tutor.faults import parse_method
from webapp.web.transaction import db
from webapp.words import InputError, _

LIGHT_CELLS = 64 * 64

# For a link that names none. It is from the article 迷宮問題的三種解法 (Three solutions to the maze problem).
CLASSIC = native.parse(
    "##########\n#S.#...#.#\n#..#...#.#\n#....##..#\n#.###....#\n"
    "#...#....#\n#.#...#..#\n#.###.##.#\n##......E#\n##########"
)


@dataclass(frozen=True)
class Source:
    """The parameters that name a maze. Making the maze can wait until it is needed."""

    params: dict[str, str]
    recipe: Recipe | None = None

    @classmethod
    def of(cls, maze: Maze) -> Source:
        return cls(addresses.naming(maze))

    @classmethod
    def seeded(cls, recipe: Recipe) -> Source:
        return cls(addresses.naming(recipe), recipe)

    @classmethod
    def coded(cls, text: str) -> Source:
        return cls({"v": VERSION, "maze": text})

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> Source:
        if params.get("v", VERSION) != VERSION:
            raise InputError(_("This link was made by a newer version of Mazetrace."))
        if "gen" in params:
            if "seed" not in params:
                raise InputError(_("The seed is missing from this link."))
            return cls.seeded(Recipe.parse(params))
        if "stored" in params:
            return cls.coded(short_links.fetch(db(), params["stored"]))
        if "maze" in params or "v" in params:
            return cls.coded(params.get("maze", ""))
        return cls.of(CLASSIC)

    def maze(self) -> Maze:
        return self.recipe.make() if self.recipe else code.decode(self.params["maze"])

    def text(self, layout: str) -> str:
        return FORMATS[layout].write(self.maze())

    @property
    def size(self) -> tuple[int, int]:
        recipe = self.recipe
        return (recipe.rows, recipe.cols) if recipe else code.size_of(self.params["maze"])

    def query(self, method: Method | None = None, **more: object) -> str:
        return addresses.query(self.params, method, **more)


@dataclass(frozen=True)
class Link:
    """A maze and a method. It can be sent to the pool, which a method with a fault cannot."""

    source: Source
    options: dict[str, str]

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> Link:
        options = parse_method(params).options()
        # To choose the default textbook changes no run, but the lab then leaves the ties alone.
        named = {"preset": "yan"} if params.get("preset") == "yan" else {}
        return cls(Source.parse(params), options | named)

    @classmethod
    def from_query(cls, query: str) -> Link:
        return cls.parse(options_in(query))

    @classmethod
    def posted(cls) -> Link:
        """A dialog in the lab sends the lab's link along in one field."""
        return cls.from_query(request.form.get("link", ""))

    @property
    def method(self) -> Method:
        return parse_method(self.options)

    @property
    def is_light(self) -> bool:
        """Whether its search is sure to take only a few milliseconds, and so needs no pool."""
        solver = self.method.solver
        return prod(self.source.size) <= LIGHT_CELLS and not (solver.is_exponential or solver.fault)


def options_in(query: str) -> dict[str, str]:
    if query.count("&") + query.count("%") > 10_000:  # far more than any link of ours has
        raise InputError(_("The maze in this link is cut short or altered."))
    return dict(parse_qsl(query, keep_blank_values=True))
