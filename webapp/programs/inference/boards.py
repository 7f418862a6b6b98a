"""A table as the maze of a search: its floor is what the search walks on, and its walls what it avoids."""

from collections import Counter
from typing import NamedTuple

from webapp.maze.grid import OPEN, WALL, Cell, Grid
from webapp.programs.inference.extents import Extent, extent_of, is_jumble
from webapp.programs.inference.grids import Rows, Symbol, Table
from webapp.programs.inference.marks import beginning, early_marks, is_beside
from webapp.programs.inference.searches import Search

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
    rows, start = _before(table, search), search.start
    # In Python, an index below 0 is no error.
    if not all(_holds(rows, cell) or min(cell) < 0 for cell in {start, *search.expanded}):
        return None
    trodden = (search.expanded - {start}) or search.cells
    floors = Counter(rows[r][c] for r, c in trodden if _holds(rows, (r, c)))
    if not floors or 2 * max(floors.values()) < floors.total() * (len(floors) > _MOST_FLOORS):
        return None
    extent = Extent(*size, True) if size else extent_of(table, rows, search, set(floors))
    rows = extent.cut(rows)
    counts = Counter[Symbol](symbol for row in rows for symbol in row if symbol is not None)
    walls = _walls(counts, floors, is_named)
    if is_jumble(counts) or min(extent.rows, extent.cols) < 3 or not _holds(rows, start):
        return None
    symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    cells = [
        OPEN if cell == start or s not in (None, *walls) else WALL for cell, s in symbols.items()
    ]
    grid = Grid(extent.rows, extent.cols, bytes(cells))
    has_met_wall = any(is_beside(c, search.expanded) for c, s in symbols.items() if s in walls)
    if not (is_named or has_met_wall):
        return None  # a table of marks, with the start in it, has no walls
    markers = [cell for cell, symbol in symbols.items() if grid.cost(cell) and counts[symbol] <= 2]
    if len(markers) == 2 and start not in markers and isinstance(symbols[markers[0]], str):
        return None  # it has a letter for each end, and this search begins at neither
    return Board(table, grid, markers, extent.is_known)


def _holds(rows: Rows, cell: Cell) -> bool:
    return 0 <= cell[0] < len(rows) and 0 <= cell[1] < len(rows[cell[0]])


def _before(table: Table, search: Search) -> Rows:
    """As the search began, with none of its marks."""
    rows = table.rows(begun := beginning(table, search))
    for _step, (row, col), old, _new in early_marks(table, search, begun)[::-1]:
        if _holds(rows, (row, col)):
            rows[row][col] = old
    return rows


def _walls(counts: Counter[Symbol], floors: Counter[Symbol], is_named: bool) -> set[Symbol]:
    """A rare symbol marks a place. A program that walks on every symbol is ignoring its walls."""
    is_heedless = is_named and counts.keys() <= floors.keys()
    open_symbols = dict(floors.most_common(1)) if is_heedless else floors
    others = {s: count for s, count in counts.items() if s not in open_symbols and count > 1}
    most = max(others.values(), default=0)
    return {
        symbol for symbol, count in others.items() if count > max(2, most // 20) or count == most
    }
