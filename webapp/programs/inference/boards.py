"""A table as the maze of a search: its floor is what the search walks on, and its walls what it avoids."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from webapp.maze.grid import OPEN, WALL, Cell, Grid
from webapp.programs.inference.grids import Rows, Symbol, Table
from webapp.programs.inference.marks import beginning, early_marks
from webapp.programs.inference.searches import Search

_MOST_SYMBOLS = 12
_MOST_FLOORS = 4


class Board(NamedTuple):
    table: Table
    grid: Grid
    markers: list[Cell]  # with a symbol that is rare, as an exit's is
    is_size_known: bool


def board_of(
    table: Table, search: Search, size: tuple[int, int] | None, is_named: bool
) -> Board | None:
    """`is_named` is whether the user has said that this is the maze."""
    rows = _before(table, search)
    trodden = (search.expanded - {search.first}) or search.cells
    if not all(_holds(rows, cell) for cell in {search.first, *search.expanded}):
        return None
    floors = {rows[r][c] for r, c in trodden if _holds(rows, (r, c))}
    height, width, is_size_known = (*size, True) if size else _extent(table, rows, search, floors)
    rows = [(row + [None] * width)[:width] for row in (rows + [[]] * height)[:height]]
    counts = Counter(symbol for row in rows for symbol in row if symbol is not None)
    walls = _walls(counts, floors)
    if (
        len(counts) > _MOST_SYMBOLS
        or len(floors) > _MOST_FLOORS
        or min(height, width) < 3
        or not _holds(rows, search.first)
    ):
        return None
    is_open = [[symbol not in (None, *walls) for symbol in row] for row in rows]
    is_open[search.first[0]][search.first[1]] = True
    cells = bytes(OPEN if each else WALL for row in is_open for each in row)
    grid = Grid(height, width, cells)
    if not (is_named or _has_turned_back(grid, search)):
        return None
    places = product(range(height), range(width))
    markers = [(r, c) for r, c in places if is_open[r][c] and counts[rows[r][c]] <= 2]
    return Board(table, _without_unused_edge(grid, table, search), markers, is_size_known)


def _holds(rows: Rows, cell: Cell) -> bool:
    return 0 <= cell[0] < len(rows) and 0 <= cell[1] < len(rows[cell[0]])


def _before(table: Table, search: Search) -> Rows:
    """As the search began, with none of its marks."""
    rows = table.rows(begun := beginning(table, search))
    for _step, (row, col), old, _new in early_marks(table, search, begun)[::-1]:
        if _holds(rows, (row, col)):
            rows[row][col] = old
    return rows


def _walls(counts: Counter[Symbol], floors: set[Symbol]) -> set[Symbol]:
    others = {symbol: count for symbol, count in counts.items() if symbol not in floors}
    most = max(others.values(), default=0)
    return {symbol for symbol, count in others.items() if count > 2 or count == most}


def _has_turned_back(grid: Grid, search: Search) -> bool:
    """Whether it has met walls, which a table of marks with the start in it does not have."""
    walls = [cell for cell in product(range(grid.rows), range(grid.cols)) if not grid.cost(cell)]
    beside = {
        (r + dr, c + dc) for r, c in search.expanded for dr in (-1, 0, 1) for dc in (-1, 0, 1)
    }
    return len(walls) > 1 and any(wall in beside for wall in walls)


def _extent(table: Table, rows: Rows, search: Search, floors: set[Symbol]) -> tuple[int, int, bool]:
    """The rows and columns in use, of an array that may be larger; and whether that is sure."""
    height, width = len(rows), max(map(len, rows))
    spare = rows[-1][-1] if rows[-1] else None
    used = [(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s not in (spare, None)]
    if len({symbol for row in rows for symbol in row}) > _MOST_SYMBOLS:  # whatever memory held
        begun = beginning(table, search)
        used = [write.cell for write in table.writes if write.step <= begun]
        rows = rows[: _span([*used, search.first])[0]]
    if any(isinstance(symbol, str) for symbol in floors):
        return *_span([*_letters(rows), *search.expanded, search.first]), True
    least = _span([*used, *search.expanded, search.first])
    if height - least[0] <= 2 and width - least[1] <= 2:
        return height, width, True
    return _stated(table, search, least, (height, width), spare in floors, rows, floors)


def _letters(rows: Rows) -> Iterable[Cell]:
    """A C string ends in a 0, and a line that was read in a line feed."""
    for r, row in enumerate(rows):
        skipped = int(row[:1] == [0])  # as when it is read in from column 1
        for c, symbol in enumerate(row[skipped:], skipped):
            if not isinstance(symbol, str) or symbol in "\r\n":
                break
            yield r, c


def _span(cells: list[Cell]) -> tuple[int, int]:
    return max(r for r, _c in cells) + 1, max(c for _r, c in cells) + 1


def _stated(
    table: Table,
    search: Search,
    least: tuple[int, int],
    most: tuple[int, int],
    is_spare_open: bool,
    rows: Rows,
    floors: set[Symbol],
) -> tuple[int, int, bool]:
    """What is spare may be part of the maze. A border settles it, or else the program's own figures."""
    is_walled_in = all(rows[r][least[1] - 1] not in floors for r in range(1, least[0] - 2))
    if is_spare_open and is_walled_in:
        return *least, True
    if not is_spare_open:
        has_border = not any(symbol in floors for symbol in rows[0][: least[1]][2:])
        return min(most[0], least[0] + has_border), min(most[1], least[1] + has_border), True
    base = int(_is_edge_spare(rows, search))
    numbers = {n + base for n in table.journal.constants(search.steps[0], search.steps[-1])}
    fits = [
        [n for n in numbers if low <= n <= min(high, low + 2)]
        for low, high in zip(least, most, strict=True)
    ]
    return min(fits[0], default=least[0]), min(fits[1], default=least[1]), all(fits)


def _is_edge_spare(rows: Rows, search: Search) -> bool:
    """Whether row 0 and column 0 were never filled in or entered, since the program counts from 1."""
    edge = {*rows[0], *(row[0] for row in rows if row)}
    return edge == {rows[-1][-1]} and not any(0 in cell for cell in search.expanded)


def _without_unused_edge(grid: Grid, table: Table, search: Search) -> Grid:
    rows = table.rows(search.steps[0])
    if len(rows) == grid.rows or not rows[-1:] or not rows[-1] or not _is_edge_spare(rows, search):
        return grid
    lines = [bytes(grid.cols), *(bytes(1) + line[1:] for line in grid.lines()[1:])]
    return Grid(grid.rows, grid.cols, b"".join(lines))
