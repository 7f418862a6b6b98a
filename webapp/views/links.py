"""What a link's parameters mean. Links are permanent: see docs/formats.md before changing this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlencode

from flask import request

from webapp.course import short_links
from webapp.maze import code
from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.tutor.examples import EXAMPLES
from webapp.tutor.faults import parse_method
from webapp.views.side_lane import LIGHT_CELLS, heavy
from webapp.views.site import db
from webapp.words import InputError, _

VERSION = "1"
LONGEST_QUERY = 1800  # beyond this, parameters go in the fragment, which no server limits


@dataclass(frozen=True)
class Source:
    """The parameters that name a maze. Making the maze can wait until it is needed."""

    params: dict[str, str]
    maze: Callable[[], Maze]

    @classmethod
    def of(cls, maze: Maze) -> "Source":
        return cls({"v": VERSION, "maze": code.encode(maze)}, lambda: maze)

    @classmethod
    def seeded(cls, recipe: Recipe) -> "Source":
        def make() -> Maze:
            heavy(recipe.rows * recipe.cols > LIGHT_CELLS)
            return recipe.make()

        return cls({"v": VERSION, **recipe.options()}, make)

    @classmethod
    def coded(cls, text: str) -> "Source":
        return cls({"v": VERSION, "maze": text}, partial(code.decode, text))

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> "Source":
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
        return cls.of(EXAMPLES["classic"].maze)

    def query(self, method: Method | None = None, **more: object) -> str:
        return urlencode(self.params | (method.options() if method else {}) | more, safe=",")


def address(path: str, query: str) -> str:
    return f"{path}{'?' if len(query) <= LONGEST_QUERY else '#'}{query}"


def lab_link(maze: Maze | Recipe, method: Method, **more: object) -> str:
    source = Source.of(maze) if isinstance(maze, Maze) else Source.seeded(maze)
    return address("/", source.query(method, **more))


def compare_link(maze: Maze, method: Method, fault: str) -> str:
    """The right solver beside the faulty one."""
    second = {f"b.{name}": value for name, value in (method.options() | {"fault": fault}).items()}
    return address("/compare", Source.of(maze).query(method, step=0, **second))


def posted_link() -> tuple[Source, Method]:
    """A dialog in the lab sends the lab's link along in one field."""
    return parse_link(request.form.get("link", ""))


def parse_link(query: str) -> tuple[Source, Method]:
    params = dict(parse_qsl(query, keep_blank_values=True))
    return Source.parse(params), parse_method(params)
