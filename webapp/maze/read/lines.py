"""Grids with one line a row: plain characters, or cells between spaces, commas or tabs."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from webapp.maze.grid import check_size
from webapp.maze.read import fields
from webapp.maze.read.sheet import DIGITS, FLOORS, MARKERS, WALLS, Line, Sheet, rectangle
from webapp.words import InputError, _

_SEPARATORS = "\t;,"


def read(lines: Sequence[Line]) -> Sheet:
    filled = [text.strip() for _number, text in lines if text.strip()]
    separator = next(
        (s for s in _SEPARATORS if 2 * sum(s in text for text in filled) > len(filled)), None
    )
    if separator:
        return _table(_("a table"), [(n, _split(n, text, separator)) for n, text in lines])
    if _spaced(filled):
        return _table(_("a matrix"), [(number, text.split()) for number, text in lines])
    return _shape(_("a character grid"), lines)


def _split(number: int, text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(_("Line {line} is not a row of a table.", line=number)) from error


def _spaced(rows: list[str]) -> bool:
    """Whether spaces stand between the cells, rather than being open cells themselves."""
    if not any(" " in row for row in rows):
        return False
    symbols = set("".join(rows)) - {" "}
    if symbols & DIGITS and not symbols & (WALLS - {"+"}):
        return True
    return bool(symbols & FLOORS) and not any(re.search(r"\S\S", row) for row in rows)


def _table(kind: str, records: list[fields.Record]) -> Sheet:
    blank = [(number, "") for number, cells in records if not cells]
    records = fields.without_labels([record for record in records if record[1]])
    rows = [(number, fields.join(number, cells)) for number, cells in records]
    _check_single(sorted(rows + blank))
    sheet = _shape(kind, rows)
    if " " in sheet.symbols and sheet.symbols <= MARKERS | {" "}:
        raise InputError(_("No cell holds a wall, and colours are not read. Type # in each wall."))
    if sheet.width < max(len(row) for _number, row in rows):
        _check_margin(sheet)
    return sheet


def check_blank_edges(sheet: Sheet, lines: Sequence[Line]) -> None:
    """Look among all the file's lines for empty table rows just above or below the grid."""
    edges = sheet.line_numbers[0] - 1, sheet.line_numbers[-1] + 1
    if any(number in edges and re.fullmatch(r" *[\t;,][ \t;,]*", text) for number, text in lines):
        _check_margin(sheet)


def _check_margin(sheet: Sheet) -> None:
    if " " in sheet.symbols and not sheet.is_walled_in():
        raise InputError(
            _(
                "An empty row or column at the edge could be open cells or a margin. Type . in the open cells."
            )
        )


def _check_single(lines: Sequence[Line]) -> None:
    """A lone blank row between two rows of solid wall parts two mazes."""
    rows = [row for _number, row in lines]
    if 3 * rows.count("") < len(rows) and len(set(rows[0])) == 1:
        for at in range(3, len(rows) - 3):
            if not rows[at] and rows[at - 1] == rows[0] == next(filter(None, rows[at:]), ""):
                raise InputError(
                    _(
                        "A second maze begins after line {line}. Give one at a time.",
                        line=lines[at][0],
                    )
                )


def _shape(kind: str, lines: Sequence[Line]) -> Sheet:
    """Apply the rule for rows of unequal length."""
    stripped = [(number, row.strip()) for number, row in lines]
    if not _space_is_open("".join(row for _number, row in stripped), lines):
        _check_single(stripped)
        return rectangle(kind, [line for line in stripped if line[1]])
    width = max((len(row.rstrip()) for _number, row in lines), default=0)
    check_size(len(lines) or 1, width or 1)
    sheet = rectangle(kind, [(number, row.rstrip().ljust(width)) for number, row in lines])
    # Indentation is not a corridor round the outside of a maze that is walled in.
    indent = min(len(row) - len(row.lstrip()) for row in sheet.rows if row.strip())
    inner = replace(sheet, rows=[row[indent:] for row in sheet.rows])
    return inner if inner.is_walled_in() else sheet


def _space_is_open(text: str, lines: Sequence[Line]) -> bool:
    """It is, unless another symbol plainly has the job."""
    if "%" in text and "P" in text:  # Pacman, where a dot is food
        return True
    floors = sum(map(text.count, FLOORS - {" "}))
    if " " in text:
        return text.count(" ") > floors
    if floors or not set(text) <= WALLS | MARKERS:
        return False
    # With no open cell in sight, they may all be at the ends of rows, or have been stripped.
    rows = [row for _number, row in lines if row]
    padded = len(set(map(len, rows))) < len({len(row.strip()) for row in rows})
    uneven = len({len(row) - len(row.lstrip()) for row in rows if row.strip()}) > 1
    return padded or uneven or set(text) <= WALLS
