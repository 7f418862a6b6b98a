"""Online judges' input: a size, perhaps endpoints, and a grid of that size."""

from collections.abc import Callable, Iterator
from itertools import product, takewhile

from webapp.maze.read.sheet import DIGITS, MARKERS, ROLES, End, Line, Sheet
from webapp.words import InputError, _

_BETWEEN = str.maketrans(",X×", "   ")


def numbers(text: str) -> list[int]:
    """Those of a line that holds a few numbers and nothing else."""
    words = text.translate(_BETWEEN).split() if len(text) < 60 else []
    is_numeric = len(words) < 7 and all(word.isdecimal() and len(word) < 5 for word in words)
    return list(map(int, words)) if is_numeric else []


def read(lines: list[Line], read_grid: Callable[[list[Line]], list[Sheet]]) -> list[Sheet]:
    fits, errors = [], []
    for grid, size, ends in _layouts(lines):
        try:
            sheets = read_grid(grid)
        except InputError as error:
            errors.append(error)
        else:
            fits += [_with_ends(s, ends) for s in sheets if sorted((s.height, s.width)) == size]
    if not fits and (misfit := _misfit(lines)):
        raise errors[0] if errors else misfit
    # A row of a narrow matrix looks just like a line of endpoints.
    return [sheet for sheet in fits if len(sheet.symbols & DIGITS) <= 2] or fits


def _layouts(lines: list[Line]) -> Iterator[tuple[list[Line], list[int], list[int]]]:
    """The grid, size and endpoints, for each count of lines of numbers above and below it."""
    filled = [at for at, (_number, text) in enumerate(lines) if text.strip()]
    above = list(takewhile(bool, (numbers(lines[at][1]) for at in filled[:5])))
    below = list(takewhile(bool, (numbers(lines[at][1]) for at in filled[:-3:-1])))
    for before, after in product(range(1, len(above) + 1), range(len(below) + 1)):
        head, foot = above[:before], below[:after][::-1]
        if head[0] == [1] and before > 1:  # the number of test cases
            head = head[1:]
        if foot and len(foot[-1]) < 4 and not any(foot[-1]):  # the zeros that end a list of cases
            foot = foot[:-1]
        values = [value for line in head + foot for value in line]
        inside = filled[before : len(filled) - after]
        if inside and (len(values) in (1, 2, 5, 6) or len(head[0]) == len(values) == 3):
            size = sorted(values[:1] * 2 if len(values) in (1, 5) else values[:2])
            grid = lines[inside[0] : inside[-1] + 1]
            if (len(inside) in size or len(grid) in size) and (size[1] > 1 or head == [[1, 1]]):
                yield grid, size, values[-4:] if len(values) > 4 else []


def _with_ends(sheet: Sheet, values: list[int]) -> Sheet:
    sheet.kind = _("a judge's input")
    if values and len(sheet.symbols & MARKERS) < 2:
        cells = dict(zip(ROLES, (values[:2], values[2:]), strict=True))
        sheet.stated = [
            {role: End((row - base, col - base), source) for role, (row, col) in cells.items()}
            for base in (0, 1)
            for source in [_("from the endpoint lines, counted from {base}", base=base)]
        ]
    return sheet


def _misfit(lines: list[Line]) -> InputError | None:
    """A line of two numbers above rows of another length can only have been meant as a size."""
    for number, text in lines[:2]:
        size = numbers(text)
        if len(size) == 2 and min(size) > 1 and len(numbers(lines[-1][1])) != 2:
            return InputError(
                _(
                    "Line {line} gives a size of {rows} × {cols}, which does not fit the rows below. Give one whole maze at a time.",
                    line=number,
                    rows=size[0],
                    cols=size[1],
                )
            )
    return None
