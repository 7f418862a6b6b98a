"""How much of an array is the maze, since many are declared larger than any will need."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.programs.inference.grids import Rows, Symbol, Table
from webapp.programs.inference.marks import beginning
from webapp.programs.inference.searches import Search

_MOST_NUMBERS = 12
_SLACK = 2  # rows or columns that may be all of one symbol, and still be the maze's


class Extent(NamedTuple):
    rows: int
    cols: int
    is_known: bool
    counts_from_one: bool = False  # so that row 0 and column 0 are not the maze's either

    def cut(self, rows: Rows) -> Rows:
        """What is not the maze's, or is missing from a short row, is None."""
        base, blank = int(self.counts_from_one), list[Symbol]([None] * self.cols)
        padded = (
            [*blank[:base], *row[base:], *blank]
            for row in [*[blank] * base, *rows[base:], *[blank] * self.rows]
        )
        return [row[: self.cols] for row in padded][: self.rows]


def is_jumble(symbols: Iterable[Symbol]) -> bool:
    """Whether these are whatever the memory held, or else a table of figures."""
    return len({symbol for symbol in symbols if isinstance(symbol, int)}) > _MOST_NUMBERS


def extent_of(table: Table, rows: Rows, search: Search, floors: set[Symbol]) -> Extent:
    height, width = len(rows), max(map(len, rows))
    spare, reached = rows[-1][-1] if rows[-1] else None, [*search.expanded, search.start]
    used = [
        (r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s not in (spare, None)
    ]
    if has_jumble := is_jumble(symbol for row in rows for symbol in row):
        begun = beginning(table, search)
        used = [write.cell for write in table.writes if write.step <= begun]
        rows = rows[: _span(used + reached)[0]]
    counts_from_one = not any(0 in cell for cell in used + reached)
    if any(isinstance(symbol, str) for symbol in floors):
        letters = [*_letters(rows), *reached]
        return Extent(*_span(letters), True, not any(0 in cell for cell in letters))
    least = _span(used + reached)
    if has_jumble:
        return Extent(*least, True, counts_from_one)
    if spare not in floors:  # which is wall, and may be a border
        margins = [most - size for most, size in zip((height, width), least, strict=True)]
        edge = [
            margin if max(margins) <= _SLACK else min(margin, counts_from_one) for margin in margins
        ]
        return Extent(least[0] + edge[0], least[1] + edge[1], True)
    has_entered = any(r >= least[0] or c >= least[1] for r, c in search.cells)
    if (
        not (has_entered or counts_from_one)
        and width > least[1]
        and _is_walled(rows, least, floors)
    ):
        return Extent(*least, True)
    if height - least[0] <= _SLACK and width - least[1] <= _SLACK and not counts_from_one:
        if not has_entered and _goes_along_margin(search, least, (height, width)):
            return Extent(*least, True)  # it never steps on to the floor beyond
        return Extent(height, width, has_entered or height == least[0] or width == least[1])
    return _as_stated(table, search, least, (height, width), counts_from_one)


def _is_walled(rows: Rows, size: Cell, floors: set[Symbol]) -> bool:
    """Whether its last column is wall, but for one gap near a corner."""
    gaps = [r for r, row in enumerate(rows[: size[0]]) if floors & set(row[size[1] - 1 : size[1]])]
    return size[0] > 3 and len(gaps) < 2 and not any(0 < r < size[0] - 2 for r in gaps)


def _goes_along_margin(search: Search, size: Cell, most: Cell) -> bool:
    axes = (axis for axis in (0, 1) if size[axis] < most[axis])
    along = (sum(cell[axis] == size[axis] - 1 for cell in search.expanded) for axis in axes)
    return search.branches and max(along, default=0) > 1


def _as_stated(
    table: Table, search: Search, least: Cell, most: Cell, counts_from_one: bool
) -> Extent:
    """What is spare looks like floor, so only the program's own figures can settle it."""
    constants = table.journal.constants(search.steps[0], search.steps[-1] - 1)
    numbers = {number + counts_from_one for number in constants} | set(most)
    fits = [
        [number for number in numbers if low <= number <= min(high, low + _SLACK)]
        for low, high in zip(least, most, strict=True)
    ]
    size = min(fits[0], default=least[0]), min(fits[1], default=least[1])
    return Extent(*size, all(fits), counts_from_one and size != most)


def _letters(rows: Rows) -> Iterator[Cell]:
    """A C string ends in a 0, and a line that was read in a line feed."""
    for r, row in enumerate(rows):
        skipped = int(row[:1] == [0])  # as when it is read in from column 1
        for c, symbol in enumerate(row[skipped:], skipped):
            if not isinstance(symbol, str) or symbol in "\r\n":
                break
            yield r, c


def _span(cells: list[Cell]) -> Cell:
    return max(r for r, _c in cells) + 1, max(c for _r, c in cells) + 1
