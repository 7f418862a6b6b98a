"""Which symbol is wall? Decided on evidence, or asked."""

from dataclasses import dataclass

from webapp.maze.grid import OPEN, WALL, Cell, Grid, has_route, show
from webapp.maze.read import endpoints
from webapp.maze.read.sheet import (
    DIGITS,
    EXIT_MARKERS,
    FLOORS,
    MARKERS,
    START_MARKERS,
    WALLS,
    Ambiguity,
    Hints,
    Sheet,
)
from webapp.words import InputError, _

_COSTS = frozenset("23456789")
_NATIVE = frozenset("#.SE") | _COSTS


@dataclass(frozen=True)
class Legend:
    """What each of a sheet's symbols stands for."""

    wall: str | None
    floor: str | None
    starts: frozenset[str]
    exits: frozenset[str]
    costs: frozenset[str]


def read_legend(sheet: Sheet, hints: Hints, has_costs: bool = False) -> Legend:
    if has_costs:  # our own note, which names the wall symbol even if the maze has no walls
        wall = hints.wall and hints.wall.upper()
    else:
        wall = _named(sheet, hints.wall) if hints.wall else _find_wall(sheet, hints)
    rest = sheet.symbols - {wall}
    exits = EXIT_MARKERS & rest
    if wall == "%" and "P" in rest and not exits:  # Pacman's food
        exits = rest & {"."}
    rest -= START_MARKERS | exits
    native = wall in ("#", None) and (sheet.symbols & {"#", ".", "S", "E"}) and "1" not in rest
    costs = _COSTS & rest if has_costs or (native and not rest & {"0", " "}) else frozenset()
    candidates = rest - costs
    if not hints.wall:
        candidates &= FLOORS | DIGITS
    floor = max(sorted(candidates), key=sheet.text.count, default=None)
    _refuse_strays(sheet, rest - costs - {floor}, hints)
    return Legend(wall, floor, START_MARKERS & sheet.symbols - {wall}, exits, costs)


def build(sheet: Sheet, wall: str | None, costs: frozenset[str] = frozenset()) -> Grid:
    table = {ord(s): WALL if s == wall else int(s) if s in costs else OPEN for s in sheet.symbols}
    return Grid(sheet.height, sheet.width, sheet.text.translate(table).encode("latin-1"))


def _named(sheet: Sheet, name: str) -> str:
    symbol = {"SPACE": " ", **sheet.names}.get(name.upper(), name.upper())
    terrain = sheet.symbols - MARKERS
    if len(symbol) != 1 or (symbol not in sheet.symbols and (len(terrain) > 1 or terrain & WALLS)):
        raise InputError(_("The wall symbol “{name}” is not in this maze.", name=name[:20]))
    return symbol


def _find_wall(sheet: Sheet, hints: Hints) -> str | None:
    conventional = sorted(sheet.symbols & WALLS)
    if len(conventional) == 1:
        return conventional[0]
    if conventional:
        raise _ask(sheet, conventional)
    terrain = sorted(sorted(sheet.symbols - MARKERS), key=sheet.text.count, reverse=True)
    if sheet.symbols <= _NATIVE and (sheet.symbols - _COSTS):
        return None
    if terrain == ["1"] and not sheet.symbols & MARKERS:
        return None
    if len(terrain) > 1 and set(terrain[:2]) <= DIGITS:
        _refuse_strays(sheet, frozenset(terrain[2:]), hints)
        return _between_digits(sheet, hints, sorted(terrain[:2]))
    if not terrain or (terrain[0] in FLOORS and "1" not in terrain and _rare(sheet, terrain[1:])):
        return None
    if len(terrain) > 4:
        raise InputError(_("This does not look like a maze: no symbol in it stands for wall."))
    raise _ask(sheet, sorted(terrain))


def _rare(sheet: Sheet, symbols: list[str]) -> bool:
    return all(sheet.text.count(symbol) == 1 for symbol in symbols)


def _between_digits(sheet: Sheet, hints: Hints, digits: list[str]) -> str:
    on_border = set(sheet.border()) & set(digits)
    if len(on_border) == 1:
        return on_border.pop()
    given = [cell for cell in (hints.start, hints.exit) if cell]
    if given or sheet.endpoint_lines:
        options = [given] if given else endpoints.both_bases(sheet)
        walls = [wall for wall in digits if any(_clear(sheet, cells, wall) for cells in options)]
    elif sheet.symbols & MARKERS:
        walls = []
    else:
        walls = _walls_by_shape(sheet, digits)
    if len(walls) != 1:
        raise _ask(sheet, digits)
    return walls[0]


def _clear(sheet: Sheet, cells: list[Cell], wall: str) -> bool:
    return all(sheet.at(cell) not in (wall, "") for cell in cells)


def _walls_by_shape(sheet: Sheet, digits: list[str]) -> list[str]:
    """With no endpoints there are two readings: a border with two gaps, or like open corners."""
    readings = {}
    for wall in digits:
        grid = build(sheet, wall)
        gaps, corners = endpoints.gaps(grid), [(0, 0), (grid.rows - 1, grid.cols - 1)]
        if len(gaps) == 2 or all(map(grid.cost, corners)):
            readings[wall] = grid, gaps if len(gaps) == 2 else corners
    if len(readings) == 1:
        return list(readings)
    return [wall for wall, (grid, ends) in readings.items() if has_route(grid, *ends)]


def _refuse_strays(sheet: Sheet, strays: frozenset[str], hints: Hints) -> None:
    """A symbol with no meaning is an error, unless it only marks a given start or exit."""
    for cell in sheet.find(strays):
        if cell not in (hints.start, hints.exit):
            raise InputError(
                _(
                    "Line {line} has an unknown symbol, “{symbol}”, at cell {cell}.",
                    line=sheet.line_numbers[cell[0]],
                    symbol=sheet.name(sheet.at(cell)),
                    cell=show(cell),
                )
            )


def _ask(sheet: Sheet, symbols: list[str]) -> Ambiguity:
    places = [
        _(
            "“{symbol}” (first on line {line})",
            symbol=sheet.name(symbol),
            line=sheet.line_numbers[sheet.text.index(symbol) // sheet.width],
        )
        for symbol in symbols
    ]
    text = _("Which symbol is wall: {choices}?", choices=_(" or ").join(places))
    return Ambiguity(text, "wall", [sheet.name(symbol) for symbol in symbols])
