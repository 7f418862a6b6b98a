"""A maze that a program holds as strings. They are read as a text's lines would be."""

from webapp.maze.read import lines, symbols
from webapp.maze.read.literals import Literal
from webapp.maze.read.sheet import FLOORS, MOST_LINES, WALLS, Line, Sheet, prefer_walled, rectangle
from webapp.words import _

_BEFORE_A_VALUE = (*"=([{,<\\", "RETURN")  # anywhere else, a string is a docstring
_LINE_ENDS = "\\N\\\n", "\\\n", "\\N"


def rows_of(literal: Literal) -> list[Line]:
    if not literal.before.rstrip("RF ").endswith(_BEFORE_A_VALUE):  # as in r"raw"
        return []
    rows: list[Line] = []
    for number, text in literal.rows:
        for line_end in _LINE_ENDS:
            text = text.replace(line_end, "\n")
        rows += enumerate(text.removesuffix("\n").split("\n", MOST_LINES), number)
    return rows


def read(rows: list[Line]) -> list[Sheet]:
    sheets = lines.read(rows)
    if len({len(row) for _number, row in rows}) == 1:  # so a blank edge may be meant
        sheets.append(rectangle("", rows))
    for sheet in sheets:
        sheet.kind = _("the strings at line {line}", line=rows[0][0])
    return [sheet for sheet in prefer_walled(sheets) if sheet.height > 1 and not _is_message(sheet)]


def _is_message(sheet: Sheet) -> bool:
    """Letters alone, or a format such as %d, or a frame round more letters than S and E."""
    letters = list(filter(str.isalpha, sheet.symbols - set(symbols.terrain(sheet)[:2])))
    is_drawn = sheet.symbols & (WALLS | FLOORS | {"S"}) or sheet.is_walled_in()
    return not is_drawn or "%D" in sheet.text or len(letters) > 2 or not "".join(letters).isascii()
