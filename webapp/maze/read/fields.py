"""Grids whose cells are separate fields: CSV, spreadsheets, matrices and arrays."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from webapp.maze.grid import MAX_SIDE
from webapp.words import InputError, _

Record = tuple[int, Sequence[str]]  # a line's number and its fields

_DIGIT = re.compile(r"(\d)([.,]0*)?(E[+-]?0+)?")  # 1, and also 1.0 and numpy's 1.000e+00
_WORDS = {"": " ", "TRUE": "1", "FALSE": "0", "START": "S", "EXIT": "E", "END": "E", "GOAL": "E"}


def join(number: int, fields: Sequence[str]) -> str:
    """One symbol for each field. An empty field becomes a space."""
    row = "".join(fields)
    if len(row) == len(fields) and all(fields):
        return row
    if len(fields) > 2 * MAX_SIDE:
        raise InputError(_("Line {line} has over {limit} cells.", line=number, limit=MAX_SIDE))
    symbols = {field: _symbol(number, field) for field in dict.fromkeys(fields)}
    return "".join(map(symbols.__getitem__, fields))


def _symbol(number: int, field: str) -> str:
    text = field.strip().strip("'\"")
    if len(text) == 1:
        return text
    if text in _WORDS:
        return _WORDS[text]
    if digit := _DIGIT.fullmatch(text):
        return digit[1]
    raise InputError(
        _("Line {line} has “{text}”, but a cell is one symbol.", line=number, text=text[:20])
    )


def without_labels(records: list[Record]) -> list[Record]:
    """Drop column numbers along the top and row numbers down the side, as tables often have."""
    if len(records) > 1 and _labels_columns(records[0][1]):
        records = records[1:]
    if _counts([fields[0] for _number, fields in records]):
        records = [(number, fields[1:]) for number, fields in records]
    return records


def _labels_columns(fields: Sequence[str]) -> bool:
    labels = [field.strip() for field in fields if field.strip()]
    return _counts(labels) or (len(labels) >= 3 and ascii_uppercase.startswith("".join(labels)))


def _counts(fields: Sequence[str]) -> bool:
    """Whether these run 0, 1, 2... or 1, 2, 3..., which no row of a two-digit maze does."""
    return len(fields) >= 3 and any(
        all(field.strip() == str(at) for at, field in enumerate(fields, first)) for first in (0, 1)
    )
