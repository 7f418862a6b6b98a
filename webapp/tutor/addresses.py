"""Writing a link to a maze. Links are permanent: see docs/formats.md before changing this."""

from urllib.parse import urlencode

from webapp.maze import code
from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.search.method import Method

VERSION = "1"
LONGEST_QUERY = 1800  # beyond this, parameters go in the fragment, which no server limits


def address(path: str, query: str) -> str:
    return f"{path}{'?' if len(query) <= LONGEST_QUERY else '#'}{query}"


def naming(maze: Maze | Recipe) -> dict[str, str]:
    named = {"maze": code.encode(maze)} if isinstance(maze, Maze) else maze.options()
    return {"v": VERSION, **named}


def query(named: dict[str, str], method: Method | None, **more: object) -> str:
    return urlencode(named | (method.options() if method else {}) | more, safe=",")


def lab_link(maze: Maze | Recipe, method: Method, **more: object) -> str:
    return address("/", query(naming(maze), method, **more))


def compare_link(maze: Maze, method: Method, fault: str) -> str:
    """The right solver beside the faulty one."""
    second = {f"b.{name}": value for name, value in (method.options() | {"fault": fault}).items()}
    return address("/compare", query(naming(maze), method, step=0, **second))
