"""Once the wall is chosen, what every other symbol stands for. One with no meaning is an error."""

from typing import NamedTuple

from webapp.maze.grid import OPEN, WALL, Cell, Grid, show
from webapp.maze.read.sheet import (
    EXIT_MARKERS,
    FEW,
    FLOORS,
    MARKERS,
    ROLES,
    START_MARKERS,
    Hints,
    Sheet,
)
from webapp.words import InputError, _

COSTS = frozenset("23456789")
NATIVE = frozenset("#.SE") | COSTS
# A start and an exit, but only together: E and X are entry and exit, B and E begin and end.
_PAIRS = {"2": "3", "E": "X", "B": "E"}


class Key(NamedTuple):
    floor: str | None
    costs: frozenset[str]
    markers: dict[str, list[Cell]]  # by role
    marks: list[Cell]  # of lone symbols, which may be either end


def terrain(sheet: Sheet) -> list[str]:
    """The symbols that are not markers, the commonest first."""
    plain = [s for s, count in sheet.counts.items() if s not in MARKERS or count > FEW]
    return sorted(plain, key=lambda s: (sheet.counts[s], s in FLOORS), reverse=True)


def build(sheet: Sheet, wall: str | None, costs: frozenset[str] = frozenset()) -> Grid:
    table = {ord(s): WALL if s == wall else int(s) if s in costs else OPEN for s in sheet.symbols}
    return Grid(sheet.height, sheet.width, sheet.text.translate(table).encode("latin-1"))


def explain(sheet: Sheet, wall: str | None, hints: Hints) -> Key:
    costs = _costs(sheet, wall)
    ground = [s for s in terrain(sheet) if s != wall and s not in costs]
    floor = next((s for s in ground if sheet.counts[s] > 1 or s in FLOORS or s == "1"), None)
    rest = sheet.symbols - costs - {wall, floor}
    starts, exits = _markers(sheet, rest)
    if wall == "%" and "P" in starts and not exits:  # Pacman's food
        exits = {"."}
    markers = {"start": sheet.find(starts), "exit": sheet.find(exits)}
    marks = sheet.find(rest - starts - exits)
    strays = [cell for cell in marks if cell not in (hints.start, hints.exit)]
    if len(strays) > sum(not cells for cells in markers.values()):
        cell = min(strays, key=lambda cell: sheet.counts[sheet.at(cell)])
        raise InputError(
            _(
                "Line {line} has an unknown symbol, “{symbol}”, at cell {cell}.",
                line=sheet.line_numbers[cell[0]],
                symbol=sheet.name(sheet.at(cell)),
                cell=show(cell),
            )
        )
    return Key(floor, costs, markers, marks)


def _costs(sheet: Sheet, wall: str | None) -> frozenset[str]:
    digits = COSTS & sheet.symbols - {wall}
    if sheet.has_costs:
        return digits
    is_native = wall in ("#", None) and not sheet.symbols & set("01 ")
    are_ends = [sheet.counts[s] for s in digits] == [1, 1] and not sheet.symbols & MARKERS
    return digits if is_native and not are_ends else frozenset()


def _markers(sheet: Sheet, symbols: frozenset[str]) -> tuple[set[str], set[str]]:
    """The start's symbols and the exit's: by the file's own legend, or else by custom."""
    starts, exits = (sheet.legend.get(role, set()) & symbols for role in ROLES)
    unnamed = set(symbols) - starts - exits
    for start, end in _PAIRS.items():
        if unnamed == {start, end}:
            return starts or {start}, exits or {end}
    return starts or unnamed & START_MARKERS, exits or unnamed & EXIT_MARKERS
