"""Find the sheets in a text: a program's arrays, or else the grids among its lines."""

import unicodedata
from dataclasses import replace

from webapp.maze import native
from webapp.maze.grid import MAX_SIDE, parse_cell
from webapp.maze.read.sheet import MOST_LINES, ROLES, Hints, Sheet
from webapp.words import InputError, _

_NOTE = "MAZETRACE:"
_WIDE = "０１，\u3000■□"
# A grid has too few different characters to tell Big5 from GBK, so both readings are spellings.
_SPELLINGS = str.maketrans(
    "“”‘’" + _WIDE.encode("big5").decode("gb18030"), "\"\"''" + _WIDE, "\ufeff\u200b\ufe0f"
)
_REPLACED = {
    "\r\r\n": "\n",
    "\r\n": "\n",
    "\r": "\n",
    "\x1a": "",
    "```": "",
    "TRUE": "1",
    "FALSE": "0",
}


def read_sheets(text: str, hints: Hints) -> tuple[list[Sheet], Hints]:
    """The sheets, and the hints together with those of a `mazetrace:` note in the text."""
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise InputError(_("This has too many lines: a maze has at most {n} rows.", n=MAX_SIDE))
    height = native.height_of(text.replace("\r\n", "\n"))
    text, note = _take_note(_tidy(text))
    hints = replace(hints, start=hints.start or note.start, exit=hints.exit or note.exit)
    if height:
        sheets = [Sheet(_("native text"), text.split()[:height], range(1, height + 1))]
    else:
        sheets = _other_sheets(text, hints.wall, is_noted=bool(note.wall))
    for sheet in sheets:
        sheet.has_costs = note.wall is not None and hints.wall in (None, note.wall)
    return sheets, replace(hints, wall=hints.wall or note.wall)


def _other_sheets(text: str, wall: str | None, is_noted: bool) -> list[Sheet]:
    # Importing these would add a tenth to the time of a command on native text.
    from webapp.maze.read import arrays, lines, statements
    from webapp.maze.read.program import Program

    program, numbered = Program(text), list(enumerate(text.split("\n"), 1))
    sheets = arrays.read(program, is_noted) or lines.read(numbered, wall)
    statements.attach(program, sheets)
    return sheets


def _tidy(text: str) -> str:
    """One kind of line end and one letter case, with full-width forms made ordinary."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_SPELLINGS))
    text = text.upper()
    for spelling, plain in _REPLACED.items():
        if spelling[0] in text:
            text = text.replace(spelling, plain)
    return text


def _take_note(text: str) -> tuple[str, Hints]:
    before, found, rest = text.partition(_NOTE)
    if not found:
        return text, Hints()
    note, line_end, after = rest.partition("\n")
    said = dict(word.partition("=")[::2] for word in note[:200].lower().split())
    start, end = (parse_cell(said[role]) if role in said else None for role in ROLES)
    return before[: before.rfind("\n") + 1] + line_end + after, Hints(said.get("wall"), start, end)
