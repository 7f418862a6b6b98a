"""Read a maze from whatever a course or a judge hands out. The rules are in docs/formats.md."""

from webapp.maze import files
from webapp.maze.grid import parse_cell
from webapp.maze.read import text as texts
from webapp.maze.read.choosing import Ambiguity, Reading, choose
from webapp.maze.read.sheet import Hints
from webapp.words import InputError, _

__all__ = ["Ambiguity", "Hints", "Reading", "parse_hints", "read_file", "read_text"]

_NO_HINTS = Hints()
_PICTURES = b"\x89PNG", b"\xff\xd8\xff"


def parse_hints(
    wall: str | None, start: str | None, end: str | None, reading: str | None = None
) -> Hints:
    if reading and not (reading.isdecimal() and len(reading) < 6):
        raise InputError(_("There is no reading {number}.", number=reading[:20]))
    first, last = (parse_cell(cell) if cell else None for cell in (start, end))
    return Hints(wall or None, first, last, int(reading) if reading else None)


def read_file(data: bytes, hints: Hints = _NO_HINTS) -> Reading:
    files.check_length(len(data))
    if data.startswith(_PICTURES):
        from webapp.maze.read import picture

        return choose(picture.read_sheets(data), hints)
    if files.is_workbook(data):
        from webapp.maze.read import fills

        return choose(*fills.read_sheets(data, hints))
    return read_text(files.to_text(data), hints)


def read_text(text: str, hints: Hints = _NO_HINTS) -> Reading:
    return choose(*texts.read_sheets(text, hints))
