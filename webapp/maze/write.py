"""A maze as text. Each form reads back as the same maze."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.maze.grid import OPEN, Maze
from webapp.words import translatable

_NATIVE = bytes.maketrans(bytes(range(10)), b"#.23456789")
_MATRIX = bytes.maketrans(bytes(range(10)), b"1023456789")


def native(maze: Maze) -> str:
    rows = [bytearray(line.translate(_NATIVE)) for line in maze.lines()]
    # A letter cannot share a cell with the other letter or with a cost, but a note can say it.
    lettered = maze.start != maze.exit and maze.cost(maze.start) == maze.cost(maze.exit) == OPEN
    if lettered:
        for (row, col), letter in (maze.start, "S"), (maze.exit, "E"):
            rows[row][col] = ord(letter)
    return b"\n".join(rows).decode() + ("\n" if lettered else f"\n{_note(maze, '#')}\n")


def judge(maze: Maze) -> str:
    return f"{maze.rows} {maze.cols}\n{native(maze)}"


def c_array(maze: Maze) -> str:
    return _array(maze, "//", f"int maze[{maze.rows}][{maze.cols}]", "{}", ";")


def java_array(maze: Maze) -> str:
    return _array(maze, "//", "int[][] maze", "{}", ";")


def python_array(maze: Maze) -> str:
    return _array(maze, "#", "maze", "[]", "")


def matrix_rows(maze: Maze) -> list[str]:
    """A digit for each cell: 1 is wall, 0 is open, and any other its cost."""
    return [line.translate(_MATRIX).decode() for line in maze.lines()]


def _array(maze: Maze, comment: str, declaration: str, brackets: str, ending: str) -> str:
    opening, closing = brackets[0], brackets[1]
    cells = map(", ".join, matrix_rows(maze))
    rows = "".join(f"    {opening}{row}{closing},\n" for row in cells)
    return f"{comment} {_note(maze, '1')}\n{declaration} = {opening}\n{rows}{closing}{ending}\n"


def _note(maze: Maze, wall: str) -> str:
    return "mazetrace: wall={} start={},{} exit={},{}".format(wall, *maze.start, *maze.exit)


class Format(NamedTuple):
    label: str
    suffix: str
    write: Callable[[Maze], str]


FORMATS = {
    "native": Format(translatable("Text"), "txt", native),
    "judge": Format(translatable("Judge input"), "in", judge),
    "c": Format("C", "c", c_array),
    "java": Format("Java", "java", java_array),
    "python": Format("Python", "py", python_array),
}
