"""What the readers share. A file's layout gives `Sheet`s of symbols; evidence makes one a maze."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from webapp.maze.grid import MAX_SIDE, Cell, check_size
from webapp.words import InputError, _

DIGITS = frozenset("0123456789")
WALLS = frozenset("#%@X+█▉▊▇▆■▓⬛")
FLOORS = frozenset(". -*O0_□·░⬜")
START_MARKERS = frozenset("SAP")
EXIT_MARKERS = frozenset("EBGFDT")
MARKERS = START_MARKERS | EXIT_MARKERS
MINUS_ONE = "¬"  # so that -1 too is one symbol
ROLES = "start", "exit"
FEW = 5  # a symbol in more cells than this marks no endpoint
MOST_LINES = 5 * MAX_SIDE
_MOST_SYMBOLS = 40

Line = tuple[int, str]  # its number in the file, and its text
Candidate = TypeVar("Candidate")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Hints:
    """What the user has said outright. It wins over any evidence."""

    wall: str | None = None
    start: Cell | None = None
    exit: Cell | None = None
    reading: int | None = None  # which of the file's sheets, from 1


class End(NamedTuple):
    cell: Cell | None  # None if it must be asked
    source: str  # where it came from, or why it must be asked
    is_guess: bool = False


Ends = dict[str, End]  # by role


@dataclass
class Sheet:
    """Rows of equal length, one upper-case symbol a cell, and what the file says about them."""

    kind: str
    rows: list[str]
    line_numbers: Sequence[int]
    names: Mapping[str, str] = field(default_factory=lambda: {"-1": MINUS_ONE})  # for `--wall`
    stated: Sequence[Ends] = ()  # each way to take the endpoints that the file states
    legend: Mapping[str, set[str]] = field(default_factory=dict)  # for wall, start and exit
    has_costs: bool = False

    def __post_init__(self) -> None:
        self.height, self.width = len(self.rows), len(self.rows[0])
        check_size(self.height, self.width)
        self.text = "".join(self.rows)
        self.symbols = frozenset(self.text)
        if len(self.symbols) > _MOST_SYMBOLS:
            raise InputError(_("This does not look like a maze: no symbol in it stands for wall."))
        self.counts = {symbol: self.text.count(symbol) for symbol in sorted(self.symbols)}

    def at(self, cell: Cell) -> str:
        row, col = cell
        return self.rows[row][col] if 0 <= row < self.height and 0 <= col < self.width else ""

    def find(self, symbols: Iterable[str]) -> list[Cell]:
        """The first few cells that hold one of these symbols."""
        found: list[Cell] = []
        for symbol in symbols:
            at = -1
            for _count in range(min(self.counts.get(symbol, 0), FEW)):
                at = self.text.index(symbol, at + 1)
                found.append(divmod(at, self.width))
        return sorted(found)[:FEW]

    def border(self) -> str:
        sides = (self.text[:: self.width], self.text[self.width - 1 :: self.width])
        return "".join((self.rows[0], self.rows[-1], *sides))

    def is_walled_in(self) -> bool:
        """Whether its border is one solid symbol, but for a way in and a way out."""
        border = self.border()
        return any(border.count(symbol) >= len(border) - 2 for symbol in self.symbols - set(" ."))

    def name(self, symbol: str) -> str:
        """A symbol as a user would give it to `--wall`."""
        names = {" ": "space"} | {value: name.lower() for name, value in self.names.items()}
        return names.get(symbol, symbol)


def survivors(read: Callable[[Candidate], list[Result]], each: Iterable[Candidate]) -> list[Result]:
    """The results of the candidates that can be read. If none can, the first says why."""
    results, errors = [], []
    for candidate in each:
        try:
            results += read(candidate)
        except InputError as error:
            errors.append(error)
    if errors and not results:
        raise errors[0]
    return results


def prefer_walled(sheets: list[Sheet]) -> list[Sheet]:
    """Among ways to cut one drawing into cells, the first that closes its border stands alone."""
    return next(([sheet] for sheet in sheets if sheet.is_walled_in()), sheets)


def rectangle(kind: str, lines: Sequence[Line]) -> Sheet:
    """Make a sheet of rows that must all be the same length."""
    if not lines:
        raise InputError(_("There is no maze here. A maze is rows of symbols, like #S.E#."))
    numbers, rows = zip(*lines, strict=True)
    lengths = list(map(len, rows))
    check_size(len(rows), max(lengths))
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for number, length in zip(numbers, lengths, strict=True):
        if length != usual:
            raise InputError(
                _(
                    "Line {line} is {length} cells long, but line {other} is {usual}.",
                    line=number,
                    length=length,
                    other=numbers[lengths.index(usual)],
                    usual=usual,
                )
            )
    return Sheet(kind, list(rows), numbers)


def padded(kind: str, lines: Sequence[Line]) -> Sheet:
    """Make a sheet of rows that may be short if a space means open, since editors strip those."""
    if not _space_is_open([row for _number, row in lines if row]):
        return rectangle(kind, [(number, row.strip()) for number, row in lines if row.strip()])
    width = max((len(row.rstrip()) for _number, row in lines), default=0)
    check_size(len(lines) or 1, width or 1)
    even = [(number, row.rstrip().ljust(width)) for number, row in lines]
    # Indentation is not a corridor round the outside of a maze that is walled in.
    inner = rectangle(kind, dedented(even))
    return inner if inner.width == width or inner.is_walled_in() else rectangle(kind, even)


def widened(text: str) -> str:
    """A Chinese console draws ■ as wide as two spaces. This gives it two characters."""
    if text.isascii():
        return text
    return text.translate({ord(s): s + " " for s in set(text) if not s.isascii()})


def dedented(lines: Sequence[Line]) -> list[Line]:
    indent = min((len(row) - len(row.lstrip()) for _number, row in lines if row.strip()), default=0)
    return [(number, row[indent:]) for number, row in lines]


def _space_is_open(rows: list[str]) -> bool:
    """It is, unless another symbol plainly has the job."""
    text = "".join(map(str.strip, rows))
    if "%" in text and "P" in text:  # Pacman, where a dot is food
        return True
    floors = sum(map(text.count, FLOORS - set(" *")))
    if " " in text:
        return text.count(" ") > floors
    if floors or len(set(text) - MARKERS) > 1:
        return False
    # With no open cell in sight, they may all be at the ends of rows, or have been stripped.
    is_padded = len(set(map(len, rows))) < len({len(row.strip()) for row in rows})
    is_uneven = len({len(row) - len(row.lstrip()) for row in rows if row.strip()}) > 1
    return is_padded or is_uneven or set(text) <= WALLS
