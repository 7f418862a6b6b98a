"""The maze itself."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from webapp.words import InputError, _

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 1024
WALL = 0
OPEN = 1
MAX_COST = 9
_COSTS = bytes(range(MAX_COST + 1))
_CELL = re.compile(
    r"""[\s(\[]* (-?\d{1,9})          # 1 or (1
    [\s,，]+ (-?\d{1,9}) [\s)\]]*  # ,2 or 2)""",
    re.VERBOSE,
)
_SIZE = re.compile(r"\s* (\d{1,9}) \s* [xX×*] \s* (\d{1,9}) \s*  # 10x12 or 10 × 12", re.VERBOSE)


@dataclass(frozen=True)
class Grid:
    """One byte a cell, row by row: 0 is wall, and 1 to 9 is the cost of entering an open cell."""

    rows: int
    cols: int
    cells: bytes

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if len(self.cells) != self.rows * self.cols or self.cells.translate(None, _COSTS):
            raise InputError(_("The cells do not match the maze's size."))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def cost(self, cell: Cell) -> int:
        """The cost of entering a cell. Outside the grid counts as wall."""
        return self.cells[self.place(cell)] if cell in self else WALL

    def place(self, cell: Cell) -> int:
        """Where a cell is in `cells`."""
        return cell[0] * self.cols + cell[1]

    def columns(self) -> list[bytes]:
        return [self.cells[col :: self.cols] for col in range(self.cols)]

    def lines(self) -> list[bytes]:
        return [self.cells[at : at + self.cols] for at in range(0, len(self.cells), self.cols)]

    @property
    def open_cells(self) -> int:
        return len(self.cells) - self.cells.count(WALL)

    @property
    def weighted(self) -> bool:
        return bool(self.cells.translate(None, bytes([WALL, OPEN])))

    # Searches run on a flat copy with a ring of wall round it. A cell is then one number, its
    # `index`, a move is one addition, and nothing needs a bounds check.

    @property
    def stride(self) -> int:
        return self.cols + 2

    def walled(self) -> bytearray:
        edge = bytes(self.stride + 1)
        return bytearray(edge + bytes(2).join(self.lines()) + edge)

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        return divmod(index - self.cols - 3, self.cols + 2)


@dataclass(frozen=True)
class Maze(Grid):
    """A grid with a start and an exit, both on open cells."""

    start: Cell
    exit: Cell

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, cell in (_("start"), self.start), (_("exit"), self.exit):
            if self.cost(cell) == WALL:
                raise InputError(self._misplaced(name, cell))

    def _misplaced(self, name: str, cell: Cell) -> str:
        if cell in self:
            return _("The {name} {cell} is on a wall.", name=name, cell=show(cell))
        return _(
            "The {name} {cell} is outside the maze, whose cells run from (0,0) to {last}.",
            name=name,
            cell=show(cell),
            last=show((self.rows - 1, self.cols - 1)),
        )


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise InputError(
            _(
                "A maze has 1 to {limit} rows and columns; this one is {rows} × {cols}.",
                limit=MAX_SIDE,
                rows=rows,
                cols=cols,
            )
        )


def show(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def parse_cell(text: str) -> Cell:
    found = _CELL.fullmatch(text)
    if not found:
        raise InputError(_("“{text}” is not a cell. Write row,column, like 1,1.", text=text[:40]))
    return int(found[1]), int(found[2])


def parse_size(text: str) -> tuple[int, int]:
    found = _SIZE.fullmatch(text)
    if not found:
        raise InputError(_("“{text}” is not a size. Write ROWSxCOLS, like 15x21.", text=text[:40]))
    rows, cols = int(found[1]), int(found[2])
    check_size(rows, cols)
    return rows, cols


def reachable(grid: Grid, source: Cell) -> list[int]:
    """The indexes of the cells that can be walked to from `source`, nearest first."""
    unseen = grid.walled()
    found = [grid.index(source)]
    unseen[found[0]] = WALL
    offsets = 1, grid.stride, -1, -grid.stride
    for index in found:
        for offset in offsets:
            if unseen[index + offset]:
                unseen[index + offset] = WALL
                found.append(index + offset)
    return found


def has_route(grid: Grid, source: Cell, target: Cell) -> bool:
    return grid.index(target) in reachable(grid, source)
