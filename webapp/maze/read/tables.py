"""Grids whose cells are separate fields, among a table's titles, labels, legend and margins."""

import csv
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from string import ascii_uppercase, digits

from webapp.maze.grid import MAX_SIDE
from webapp.maze.read.sheet import MARKERS, MINUS_ONE, Line, Sheet, padded, rectangle
from webapp.words import InputError, _

Record = tuple[int, Sequence[str]]  # a line's number and its fields

WORD = "\0"  # stands for a field that is not one symbol
_ENDS = {"START": "s", "EXIT": "e", "END": "e", "GOAL": "e"}  # small, to tell them from S and E
_NAMES = {"": " ", "  ": " ", "##": "#", "-1": MINUS_ONE} | _ENDS


def split(line: Line, separator: str) -> Record:
    number, text = line
    if '"' not in text:
        return number, text.split(separator)
    try:
        return number, next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(_("Line {line} is not a row of a table.", line=number)) from error


def symbol_of(field: str) -> str:
    text = field.strip()
    text = text.strip("'\"") if len(text) > 1 else text
    if len(text) == 1 or text in _NAMES:
        return _NAMES.get(text, text)
    with suppress(ValueError):  # 1.0 and 1,0 and numpy's 1.000e+00
        value = float(text.replace(",", "."))
        return str(int(value)) if value in range(10) and not text.isdecimal() else WORD
    return WORD


def join(record: Record, spell: Callable[[str], str] = symbol_of) -> Line:
    """One symbol for each field."""
    number, fields = record
    if len(fields) > 2 * MAX_SIDE:
        raise InputError(_("Line {line} has over {limit} cells.", line=number, limit=MAX_SIDE))
    row = "".join(fields)
    if len(row) == len(fields) and all(fields):
        return number, row
    symbols = {field: spell(field) for field in set(fields)}
    row = "".join(map(symbols.__getitem__, fields))
    # The word "start" marks a cell, unless it explains the S beside it.
    return number, row.replace("Ss", "S" + WORD).replace("Ee", "E" + WORD).upper()


def refuse_words(rows: list[Line], records: Sequence[Record], skipped: int = 0) -> None:
    for (number, row), (_number, fields) in zip(rows, records, strict=True):
        if WORD in row:
            text = fields[skipped + row.index(WORD)].strip()[:20]
            raise InputError(
                _("Line {line} has “{text}”, but a cell is one symbol.", line=number, text=text)
            )


def read(kind: str, records: list[Record]) -> list[Sheet]:
    """The filled cells and, where a blank edge could be open cells, the same with that edge."""
    numbers, rows = zip(*map(join, records), strict=True)
    width = max(map(len, rows))
    table = _without_legend([row.ljust(width) for row in rows])
    down, outer_down = _span(table)
    across, outer_across = _span(_columns(table[down]))

    def cut(down: slice, across: slice) -> list[Line]:
        return list(zip(numbers[down], (row[across] for row in table[down]), strict=True))

    refuse_words(cut(down, across), records[down], across.start)
    sheet = padded(kind, cut(down, across))
    if " " not in sheet.symbols or sheet.is_walled_in():
        return [sheet]
    if sheet.symbols <= MARKERS | {" "}:
        raise InputError(_("No cell holds a wall. If the walls are coloured, give the xlsx file."))
    after = slice(down.start, outer_down.stop), slice(across.start, outer_across.stop)
    kind = _("a table with its blank edge")
    edged = [rectangle(kind, cut(*edges)) for edges in (after, (outer_down, outer_across))]
    return [sheet, *(other for other in edged if WORD not in other.text)]


def _columns(rows: list[str]) -> list[str]:
    text, width = "".join(rows), len(rows[0]) if rows else 0
    return [text[at::width] for at in range(width)]


def _without_legend(rows: list[str]) -> list[str]:
    """Blank out any group of columns, between blank ones, that is words, or is outside the walls."""
    if not any(" " in row for row in rows):
        return rows
    groups = [list(group) for _is_blank, group in groupby(_columns(rows), key=str.isspace)]
    main = max(groups, key=_filled)
    sides = main[0].strip(" " + WORD), main[-1].strip(" " + WORD)
    is_closed = all(len(side) > 3 and side.count(" ") < 2 for side in sides) and all(
        len(line.strip(" " + WORD)) >= len(sides[0]) - 1 for line in main
    )
    columns: list[str] = []
    few = _filled(main) / 4
    for group in groups:
        text = "".join(group)
        is_words = text.count(WORD) > 1 and _is_text(text + " ")
        is_outside = is_closed and _filled(group) < few
        columns += [" " * len(rows)] * len(group) if is_words or is_outside else group
    return _columns(columns)


def _filled(lines: list[str]) -> int:
    return sum(len(line) - line.count(" ") for line in lines)


def _span(lines: list[str]) -> tuple[slice, slice]:
    """The maze's rows, or its columns; and the same with the blank ones on either side."""
    kept = [at for at, line in enumerate(lines) if line.strip() and not _is_text(line)]
    if len(kept) > 1 and _is_labels(lines[kept[0]]):
        del kept[0]
    if not kept:
        raise InputError(_("There is no maze here. A maze is rows of symbols, like #S.E#."))
    first, last = kept[0], kept[-1]
    while first > 0 and lines[first - 1].isspace():
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].isspace():
        last += 1
    return slice(kept[0], kept[-1] + 1), slice(first, last + 1)


def _is_text(line: str) -> bool:
    """Words, or words among a few symbols. A full row with one word in it is a typing error."""
    words, filled = line.count(WORD), _filled([line])
    return words == filled or (3 * words >= filled and filled < len(line))


def _is_labels(line: str) -> bool:
    """Whether it runs 0, 1, 2... or 1, 2, 3... or A, B, C..., which no row of a maze does."""
    labels = line.strip(" " + WORD).partition(WORD)[0]
    return len(labels) > 2 and any(
        s.startswith(labels) for s in (digits, digits[1:], ascii_uppercase)
    )
