"""Native text, exactly as `write.native` gives it. Nothing is guessed, so it never reads differently."""

import re

from webapp.maze.grid import Maze
from webapp.words import InputError, _

_SYMBOLS = b"#.23456789SE"
_COSTS = bytes.maketrans(_SYMBOLS, bytes([*range(10), 1, 1]))
_NOTE = re.compile(
    r"""
    mazetrace:[ ]wall=\#               # mazetrace: wall=#
    [ ]start=([0-9]{1,4}),([0-9]{1,4}) # start=1,1
    [ ]exit=([0-9]{1,4}),([0-9]{1,4})  # exit=8,8
    """,
    re.VERBOSE,
)


def parse(text: str) -> Maze:
    """Equal rows, and either one S and one E or a last line that says where they are."""
    rows = text.removesuffix("\n").split("\n")
    note = _NOTE.fullmatch(rows[-1])
    if note:
        rows.pop()
    symbols = "".join(rows).encode("ascii", "replace")
    letters = 0 if note else 1
    if (
        len(set(map(len, rows))) != 1
        or symbols.translate(None, _SYMBOLS)
        or (symbols.count(b"S"), symbols.count(b"E")) != (letters, letters)
    ):
        raise InputError(_("This is not a maze in native text."))
    width = len(rows[0])
    if note:
        start, end = (int(note[1]), int(note[2])), (int(note[3]), int(note[4]))
    else:
        start, end = divmod(symbols.index(b"S"), width), divmod(symbols.index(b"E"), width)
    return Maze(len(rows), width, symbols.translate(_COSTS), start, end)


def height_of(text: str) -> int:
    """0 if it is not native text."""
    try:
        return parse(text).rows
    except InputError:
        return 0
