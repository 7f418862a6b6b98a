"""The longest output that the site checks. A program that never stops fills any size of file."""

import math
import string

from webapp.maze.grid import Maze
from webapp.words import InputError, _

MOST_LINES = 250_000  # a longer log, on the largest maze, outgrows the memory that a call may take
MOST_CELLS = 750_000
MOST_MOVES = 1_100_000
SPARE_STEPS, STEPS_A_CELL = 200_000, 4  # of any of those, in a search for one path

_MOVES = b"URDLNESWurdlnesw^>Vv<"
_SEPARATORS = (string.whitespace + ",;'\"").encode()
_DIGIT_OR_SPACE = bytes(ord("0" if chr(byte) in string.digits else " ") for byte in range(256))


def refuse_if_endless(text: str, maze: Maze, is_exponential: bool) -> None:
    """By counting bytes, which takes a moment where reading them takes seconds."""
    data = text.encode(errors="replace")
    in_pictures = 2 * len(maze.cells)  # of the maze and its solution, as matrices
    cells = (data.translate(_DIGIT_OR_SPACE).count(b"0 ") - in_pictures) // 2
    symbols = data.translate(None, _SEPARATORS)
    moves = len(symbols) - len(symbols.translate(None, _MOVES))
    if moves < 0.9 * len(symbols):  # they are letters of words
        moves = 0
    lines = data.count(b"\n")
    most_here = math.inf if is_exponential else SPARE_STEPS + STEPS_A_CELL * len(maze.cells)
    counts = (lines, MOST_LINES), (cells, MOST_CELLS), (moves, MOST_MOVES)
    if any(count > min(most, most_here) for count, most in counts):
        raise InputError(
            _(
                "This output is too long to check here. If your program never stops, paste just its first few hundred lines."
            )
        )
