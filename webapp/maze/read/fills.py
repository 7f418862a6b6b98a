"""Workbooks, whose walls may be typed or may be filled cells."""

from collections import Counter
from contextlib import suppress

from webapp.maze import files
from webapp.maze.read import text
from webapp.maze.read.sheet import FLOORS, MARKERS, Hints, Sheet, prefer_walled, survivors
from webapp.words import InputError, _


def read_sheets(data: bytes) -> list[Sheet]:
    """If no walls are typed, any colour that fills many cells could be wall."""
    rows = files.workbook_rows(data, files.value_or_fill)
    fills = Counter(value for row in rows for value in row if isinstance(value, files.Fill))
    colours = [fill for fill, count in fills.most_common(3) if count > 2]
    if not colours:
        return _read(rows, {})
    with suppress(InputError):
        typed = _read(rows, {})
        if any(typed[0].counts[symbol] > 2 for symbol in typed[0].symbols - FLOORS - MARKERS):
            return typed
    marks = {fill: _mark(fill) for fill, count in fills.items() if count <= 2}
    sheets = survivors(lambda colour: _read(rows, marks | {colour: "█"}), colours)
    for sheet in sheets:
        sheet.kind, sheet.names = _("filled cells"), {"FILLED": "█"}
    return prefer_walled(sheets)


def _mark(fill: files.Fill) -> str:
    """A lone green cell is the start, and a red one the exit. Any other could be either."""
    red, green, blue = fill.rgb
    return "S" if green > 1.2 * max(red, blue) else "E" if red > 1.5 * max(green, blue) else "?"


def _read(rows: list[list[object]], symbols: dict[files.Fill, str]) -> list[Sheet]:
    table = ((symbols.get(v) if isinstance(v, files.Fill) else v for v in row) for row in rows)
    return text.read_sheets(files.to_csv(table), Hints())[0]
