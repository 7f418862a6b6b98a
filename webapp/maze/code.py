"""A maze as a short string for links.

The format is permanent (docs/formats.md): base64url of the zlib stream of a header and the cells.
zlib's checksum is what tells a damaged link from another maze.
"""

import base64
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.maze.grid import MAX_SIDE, Maze, check_size
from webapp.words import InputError, _

_HEADER = struct.Struct(">6HB")  # rows, columns, start, exit, bits a cell
_LONGEST = _HEADER.size + MAX_SIDE * MAX_SIDE // 2
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
_BASES = {1: "b", 4: "x"}


def encode(maze: Maze) -> str:
    bits = 4 if maze.weighted else 1
    number = int(maze.cells.translate(_TO_DIGITS), 1 << bits)
    header = _HEADER.pack(maze.rows, maze.cols, *maze.start, *maze.exit, bits)
    packed = zlib.compress(header + number.to_bytes(_length(len(maze.cells), bits)))
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def decode(code: str) -> Maze:
    with _intact():
        return _unpack(_inflate(code))


def size_of(code: str) -> tuple[int, int]:
    """Its rows and columns, for far less than decoding it."""
    with _intact():
        rows, cols, *_rest = _HEADER.unpack_from(_inflate(code))
    return rows, cols


@contextmanager
def _intact() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, struct.error, zlib.error) as error:
        raise InputError(_("The maze in this link is cut short or altered.")) from error


def from_digits(digits: str) -> bytes:
    """Cells from the editor's form of them, one digit each."""
    return digits.encode().translate(_FROM_DIGITS)


def to_digits(cells: bytes) -> str:
    return cells.translate(_TO_DIGITS).decode()


def _length(count: int, bits: int) -> int:
    return (count * bits + 7) // 8


def _inflate(code: str) -> bytes:
    packed = base64.b64decode(code + "=" * (-len(code) % 4), b"-_", True)
    stream = zlib.decompressobj()
    data = stream.decompress(packed, _LONGEST + 1)
    if not stream.eof:
        raise ValueError("unfinished stream")
    return data


def _unpack(data: bytes) -> Maze:
    rows, cols, start_row, start_col, exit_row, exit_col, bits = _HEADER.unpack_from(data)
    check_size(rows, cols)
    body = data[_HEADER.size :]
    if len(body) != _length(rows * cols, bits):
        raise ValueError("wrong length")
    digits = format(int.from_bytes(body), f"0{rows * cols}{_BASES[bits]}")
    return Maze(rows, cols, from_digits(digits), (start_row, start_col), (exit_row, exit_col))
