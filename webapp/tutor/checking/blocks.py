"""The pieces that an output is cut into. Cells are as they were written, in no known notation."""

from dataclasses import dataclass, field
from typing import ClassVar

from webapp.maze.grid import Cell
from webapp.words import translatable


@dataclass(slots=True)
class Block:
    kind: ClassVar[str]
    first: int  # line, counted from 1
    last: int
    label: str = ""  # the words before it, or else above it


@dataclass(slots=True)
class Cells(Block):
    kind = translatable("cells")
    cells: list[Cell] = field(default_factory=list)
    narrated: int = 0  # how many of its lines have words, as in "Trying (1,2)"


@dataclass(slots=True)
class Moves(Block):
    kind = translatable("moves")
    ways: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Picture(Block):
    """Its cells are `Grid.index` numbers, since a picture has only one notation."""

    kind = translatable("a picture of the maze")
    walk: list[int] | None = None  # from the start to the exit, if some of its symbols make one
    marked: list[int] = field(default_factory=list)  # all that show neither wall nor floor
    has_walls: bool = False  # whether they stand out from the floor
    is_echo: bool = False  # whether it could be just the maze again


@dataclass(slots=True)
class Log(Block):
    kind = translatable("pushes and pops")
    changes: list[tuple[str, Cell | None]] = field(default_factory=list)


@dataclass(slots=True)
class Number(Block):
    kind = translatable("a length")
    value: int = 0
    is_of_path: bool = False  # as "Steps: 9" is, and "Wrong moves: 3" is not
    is_exact: bool = False  # "Length" is. "Steps" may count the whole search's
    is_cost: bool = False


@dataclass(slots=True)
class Denial(Block):
    kind = translatable("“no path”")
    is_sentence: bool = False
    follows: int = 0  # the last line before it that is not blank
    is_headed: bool = False  # as in "Maze 2: no path"


@dataclass(slots=True)
class Overflow(Block):
    kind = translatable("a stack overflow")
