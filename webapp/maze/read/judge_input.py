"""Online judges' input: a size line, perhaps endpoint lines, and a grid."""

import re
from collections.abc import Iterator
from dataclasses import replace

from webapp.maze.read import lines as grid_lines
from webapp.maze.read.sheet import DIGITS, Line, Sheet
from webapp.words import InputError, _

_NUMBERS = re.compile(r"\s*\d{1,4}([\s,]+\d{1,4}){0,5}[\s,]*")


def read(lines: list[Line]) -> Sheet | None:
    if len(lines) > 2 and _numbers(lines[0]) == [1] and len(_numbers(lines[1])) > 1:
        lines = lines[1:]  # the number of test cases
    head = _numbers(lines[0]) if lines else []
    if (
        len(head) == 1
        and 1 < head[0] == sum(len(_numbers(line)) == 2 for line in lines[1:]) < len(lines) / 3
    ):
        raise InputError(
            _("This file holds {count} test cases. Give one maze at a time.", count=head[0])
        )
    if len(head) not in (1, 2, 3, 6) or lines[0][1].lstrip()[0] == "0":
        return None
    if max(head[:2]) < 2 and (head != [1, 1] or len(lines) != 2 or len(lines[1][1]) != 1):
        return None  # the first row of a matrix
    size = sorted((head * 2)[:2])
    fits = [
        sheet
        for sheet in _readings(lines[1:], head[2:] if len(head) == 6 else [])
        if sorted((sheet.height, sheet.width)) == size
    ]
    if len(fits) > 1:  # a row of a narrow matrix looks just like an endpoint line
        fits = [sheet for sheet in fits if len(sheet.symbols & DIGITS) <= 2]
    if len(fits) == 1:
        return fits[0]
    if len(head) in (2, 6):
        grid_lines.read([line for line in lines[1:] if not _names_cells(line)] or lines)
        raise InputError(
            _(
                "Line {line} gives a size of {rows} × {cols}, which does not fit the rows below.",
                line=lines[0][0],
                rows=head[0],
                cols=head[1],
            )
        )
    return None


def _numbers(line: Line) -> list[int]:
    return list(map(int, re.findall(r"\d+", line[1]))) if _NUMBERS.fullmatch(line[1]) else []


def _names_cells(line: Line) -> bool:
    return len(_numbers(line)) in (2, 4)


def _readings(lines: list[Line], on_size_line: list[int]) -> Iterator[Sheet]:
    """The grid under each possible place for the endpoint lines."""
    filled = [at for at, (_number, text) in enumerate(lines) if text.strip()]
    for before, after in (0, 0), (1, 0), (2, 0), (0, 1), (0, 2):
        inside = filled[before : len(filled) - after]
        outside = [_numbers(lines[at]) for at in filled[:before] + filled[len(filled) - after :]]
        numbers = on_size_line + [number for line in outside for number in line]
        if after == 1 and outside and not any(outside[0]) and len(outside[0]) in (1, 2, 3):
            numbers = on_size_line  # the zeros that end a judge's list of cases
        if not inside or not all(outside) or len(numbers) not in (0, 4):
            continue
        try:
            sheet = grid_lines.read(lines[inside[0] : inside[-1] + 1])
        except InputError:
            continue
        ends = ((numbers[0], numbers[1]), (numbers[2], numbers[3])) if numbers else None
        yield replace(sheet, kind=_("a judge's input"), endpoint_lines=ends)
