"""How a course writes cells and counts, on pages and printed tables. JSON never uses these."""

from typing import NamedTuple

from webapp.maze.grid import Cell, show
from webapp.words import _, translatable


class Notation(NamedTuple):
    name: str
    label: str
    base: int = 0
    is_xy: bool = False  # from the bottom left, across and then up
    counts_cells: bool = False  # a path's length is its cells, not its moves
    counts_expanded: bool = False  # the exit is popped but never expanded, so it is left out

    def describe(self) -> str:
        return _("Cells are {notation}.", notation=_(self.label))

    def row_label(self, row: int, rows: int) -> int:
        return self.base + (rows - 1 - row if self.is_xy else row)

    def show(self, cell: Cell, rows: int) -> str:
        row, col = self.row_label(cell[0], rows), self.base + cell[1]
        return show((col, row) if self.is_xy else (row, col))

    def meant(self, written: Cell, rows: int) -> Cell:
        """The cell that `show` writes with these two numbers."""
        first, second = (number - self.base for number in written)
        return (rows - 1 - second, first) if self.is_xy else (first, second)


NOTATIONS = {
    notation.name: notation
    for notation in (
        Notation("from0", translatable("(row, column) from 0")),
        Notation("cells", translatable("(row, column) from 0, length in cells"), counts_cells=True),
        Notation("from1", translatable("(row, column) from 1"), base=1),
        Notation(
            "xy", translatable("(x, y) from the bottom left"), is_xy=True, counts_expanded=True
        ),
    )
}
