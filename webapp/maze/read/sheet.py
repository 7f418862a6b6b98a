"""What the readers share. A file's layout gives a `Sheet` of symbols; evidence makes it a maze."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from webapp.maze.grid import Cell, Grid, check_size
from webapp.words import InputError, _

DIGITS = frozenset("0123456789")
WALLS = frozenset("#%@X+█■▓⬛")
FLOORS = frozenset(". -*O0_□·░⬜")
START_MARKERS = frozenset("SAP")
EXIT_MARKERS = frozenset("EBGFDT")
MARKERS = START_MARKERS | EXIT_MARKERS

Line = tuple[int, str]  # its number in the file, and its text


@dataclass(frozen=True)
class Hints:
    """What the user has said outright. It wins over any evidence."""

    wall: str | None = None
    start: Cell | None = None
    exit: Cell | None = None


@dataclass
class Sheet:
    """Rows of equal length, one upper-case symbol a cell."""

    kind: str
    rows: list[str]
    line_numbers: Sequence[int]
    endpoint_lines: tuple[Cell, Cell] | None = None  # a judge's, counted from 0 or from 1
    names: Mapping[str, str] = field(default_factory=dict)  # such as BLACK, for `--wall black`

    def __post_init__(self) -> None:
        self.height, self.width = len(self.rows), len(self.rows[0])
        check_size(self.height, self.width)
        self.text = "".join(self.rows)
        self.symbols = frozenset(self.text)

    def at(self, cell: Cell) -> str:
        row, col = cell
        return self.rows[row][col] if 0 <= row < self.height and 0 <= col < self.width else ""

    def find(self, symbols: frozenset[str], most: int = 5) -> list[Cell]:
        """The first few cells that hold one of these symbols."""
        found: list[Cell] = []
        for symbol in symbols & self.symbols:
            at = -1
            for _count in range(most):
                if (at := self.text.find(symbol, at + 1)) < 0:
                    break
                found.append(divmod(at, self.width))
        return sorted(found)[:most]

    def border(self) -> str:
        sides = (self.text[:: self.width], self.text[self.width - 1 :: self.width])
        return "".join((self.rows[0], self.rows[-1], *sides))

    def is_walled_in(self) -> bool:
        """Whether its border is wall, but for a way in and a way out."""
        border = self.border()
        return len(border) - max(map(border.count, WALLS | {"1"})) <= 2

    def name(self, symbol: str) -> str:
        """A symbol as a user would give it to `--wall`."""
        names = {" ": "space"} | {value: name.lower() for name, value in self.names.items()}
        return names.get(symbol, symbol)


class Ambiguity(InputError):
    """The evidence does not settle something that the user can."""

    def __init__(
        self,
        text: str,
        option: Literal["wall", "start", "exit"],
        choices: Sequence[str] = (),
        grid: Grid | None = None,
    ) -> None:
        super().__init__(text)
        self.option = option
        self.choices = choices
        self.grid = grid  # the walls, once they are known, to point at
        self.floor: str | None = None  # and the open symbol, in case they are the wrong way round

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can pass between processes."""
        return Ambiguity, (str(self), self.option), vars(self)


def rectangle(kind: str, lines: Sequence[Line]) -> Sheet:
    """Make a sheet of rows that must all be the same length."""
    if not lines:
        raise InputError(_("There is no maze here. A maze is rows of symbols, like #S.E#."))
    numbers, rows = zip(*lines, strict=True)
    lengths = list(map(len, rows))
    check_size(len(rows), max(lengths))
    if min(lengths) != max(lengths):
        usual = max(dict.fromkeys(lengths), key=lengths.count)
        odd = next(at for at, length in enumerate(lengths) if length != usual)
        raise InputError(
            _(
                "Line {line} is {length} cells long, but line {other} is {usual}.",
                line=numbers[odd],
                length=lengths[odd],
                other=numbers[lengths.index(usual)],
                usual=usual,
            )
        )
    return Sheet(kind, list(rows), numbers)
