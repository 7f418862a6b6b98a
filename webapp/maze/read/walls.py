"""Which symbols could be wall?"""

from webapp.maze.grid import Cell, has_route
from webapp.maze.read import endpoints, symbols
from webapp.maze.read.sheet import DIGITS, FLOORS, MARKERS, WALLS, Hints, Sheet
from webapp.words import InputError, _


def candidates(sheet: Sheet, hints: Hints) -> list[str | None]:
    """None stands for a maze with no walls."""
    if hints.wall:
        return [_named(sheet, hints.wall)]
    found = _by_evidence(sheet, hints)
    stated = sheet.legend.get("wall", set()) & sheet.symbols
    if len(stated) != 1:
        return [*found] or [None]
    return [*stated] if stated <= set(found) else [*stated, *found]


def _named(sheet: Sheet, name: str) -> str:
    symbol = {"SPACE": " ", **sheet.names}.get(name.upper(), name.upper())
    terrain = sheet.symbols - MARKERS
    may_be_absent = sheet.has_costs or (len(terrain) < 2 and not terrain & WALLS)
    if len(symbol) != 1 or not (symbol in sheet.symbols or may_be_absent):
        raise InputError(_("The wall symbol “{name}” is not in this maze.", name=name[:20]))
    return symbol


def _by_evidence(sheet: Sheet, hints: Hints) -> list[str]:
    terrain = [s for s in symbols.terrain(sheet) if s not in symbols.COSTS or sheet.counts[s] > 1]
    repeated = [symbol for symbol in terrain if sheet.counts[symbol] > 1]
    if sheet.symbols <= symbols.NATIVE and not sheet.symbols <= DIGITS:
        return sorted(sheet.symbols & WALLS)
    # Beside two common symbols, a lone X marks a place.
    if conventional := WALLS.intersection(repeated if len(repeated) > 1 else terrain):
        return sorted(conventional)
    if len(terrain) > 4:
        raise InputError(_("This does not look like a maze: no symbol in it stands for wall."))
    if len(terrain) > 1 and (len(repeated) > 1 or "1" in terrain or terrain[0] not in FLOORS):
        return _between(sheet, hints, sorted(terrain[:2]))
    is_open = not terrain or terrain[0] in FLOORS or sheet.symbols == {"1"}
    return [] if is_open else [terrain[0], "0"]


def _between(sheet: Sheet, hints: Hints, pair: list[str]) -> list[str]:
    """The border decides, or else the endpoints. What they leave open is left to be asked."""
    given = [cell for cell in (hints.start, hints.exit) if cell]
    stated = [[end.cell for end in ends.values() if end.cell] for ends in sheet.stated if ends]
    on_border = sorted(set(sheet.border()) & set(pair))
    if len(on_border) == 1:
        walls = pair if not given and _may_be_room(sheet, on_border[0], stated) else on_border
    elif given or stated:
        walls = [wall for wall in pair if _clear(sheet, [given] if given else stated, wall)]
    else:
        is_marked_matrix = sheet.symbols & MARKERS and set(pair) <= DIGITS
        walls = [] if is_marked_matrix else _by_shape(sheet, pair)
    return walls if walls and walls[0] not in " ." else pair


def _may_be_room(sheet: Sheet, border: str, stated: list[list[Cell]]) -> bool:
    """An open room with obstacles has an unbroken border too. Its ends lie in that border."""
    if stated:
        return not _clear(sheet, stated, border)
    if len(sheet.symbols) > 2:
        return sheet.at((0, 0)) != border
    grid, last = symbols.build(sheet, border), (sheet.height - 2, sheet.width - 2)
    if border not in FLOORS or grid.open_cells > max(1, last[0] * last[1] / 2):
        return False
    return grid.open_cells == 1 or not has_route(grid, (1, 1), last)


def _clear(sheet: Sheet, ways: list[list[Cell]], wall: str) -> bool:
    return any(all(sheet.at(cell) not in (wall, "") for cell in cells) for cells in ways)


def _by_shape(sheet: Sheet, pair: list[str]) -> list[str]:
    """With no endpoints there are two readings: a border with two gaps, or like open corners."""
    marks, readings = set(sheet.find(sheet.symbols - set(pair))), {}
    for wall in pair:
        grid = symbols.build(sheet, wall)
        gaps = endpoints.gaps(grid)
        ends = gaps if len(gaps) == 2 else [(0, 0), (grid.rows - 1, grid.cols - 1)]
        if all(map(grid.cost, ends)) and marks <= set(ends):
            readings[wall] = grid, ends
    if len(readings) == 1:
        return list(readings)
    return [wall for wall, (grid, ends) in readings.items() if has_route(grid, *ends)]
