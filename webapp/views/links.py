"""What a link's parameters mean. Links are permanent: see docs/links.md before changing this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from webapp.maze import code
from webapp.maze.grid import Maze
from webapp.maze.read import read_text
from webapp.search.solvers import Method
from webapp.words import InputError, _

VERSION = "1"
LONGEST_QUERY = 1800  # beyond this, parameters go in the fragment, which no server limits

_FIRST_MAZE = read_text(
    "##########\n#S.#...#.#\n#..#...#.#\n#....##..#\n#.###....#\n"
    "#...#....#\n#.#...#..#\n#.###.##.#\n##......E#\n##########"
).maze


@dataclass(frozen=True)
class Source:
    """The parameters that name a maze, checked. Making the maze can wait until it is needed."""

    params: dict[str, str]
    maze: Callable[[], Maze]

    @classmethod
    def of(cls, maze: Maze) -> "Source":
        return cls({"v": VERSION, "maze": code.encode(maze)}, lambda: maze)

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> "Source":
        if "maze" not in params and "v" not in params:
            return cls.of(_FIRST_MAZE)
        if params.get("v", VERSION) != VERSION:
            raise InputError(_("This link was made by a newer version of Mazetrace."))
        text = params.get("maze", "")
        return cls({"v": VERSION, "maze": text}, partial(code.decode, text))

    def query(self, method: Method | None = None, **more: object) -> str:
        return urlencode(self.params | (method.options() if method else {}) | more, safe=",")


def address(path: str, query: str) -> str:
    return f"{path}{'?' if len(query) <= LONGEST_QUERY else '#'}{query}"
