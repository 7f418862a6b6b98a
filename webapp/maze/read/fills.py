"""Workbooks, whose walls may be typed or may be filled cells."""

from collections import Counter
from contextlib import suppress

from webapp.maze import files
from webapp.maze.read import text
from webapp.maze.read.sheet import FLOORS, MARKERS, Hints, Sheet, prefer_walled, survivors
from webapp.words import InputError, _

_FILLED = "█"


def read_sheets(data: bytes, hints: Hints) -> tuple[list[Sheet], Hints]:
    """If no walls are typed, any colour that fills many cells could be wall."""
    rows = files.workbook_rows(data, files.value_or_fill)
    fills = Counter(value for row in rows for value in row if isinstance(value, files.Fill))
    colours = [fill for fill, count in fills.most_common(3) if count > 2]
    if not colours:
        return text.read_sheets(_as_text(rows, {}), hints)
    with suppress(InputError):
        typed, noted = text.read_sheets(_as_text(rows, {}), hints)
        if any(typed[0].counts[symbol] > 2 for symbol in typed[0].symbols - FLOORS - MARKERS):
            return typed, noted
    marks = {fill: _mark(fill) for fill, count in fills.items() if count <= 2}
    tables = (_as_text(rows, marks | {colour: _FILLED}) for colour in colours)
    sheets = survivors(lambda table: text.read_sheets(table, hints)[0], tables)
    for sheet in sheets:
        sheet.kind = _("filled cells")
    return prefer_walled(sheets), hints


def _mark(fill: files.Fill) -> str:
    """A lone green cell is the start, and a red one the exit. Any other could be either."""
    red, green, blue = fill.rgb
    return "S" if green > 1.2 * max(red, blue) else "E" if red > 1.5 * max(green, blue) else "?"


def _as_text(rows: list[list[object]], symbols: dict[files.Fill, str]) -> str:
    return files.to_csv(
        (symbols.get(v) if isinstance(v, files.Fill) else v for v in row) for row in rows
    )
