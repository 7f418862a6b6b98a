"""Where could start and exit be? Each kind of evidence fills in what the stronger ones left."""

from itertools import permutations

from webapp.maze.grid import Cell, Grid
from webapp.maze.read.sheet import FEW, ROLES, End, Ends, Hints, Sheet
from webapp.maze.read.symbols import Key
from webapp.words import _


def candidates(sheet: Sheet, grid: Grid, key: Key, hints: Hints) -> list[Ends]:
    hinted = zip(ROLES, (hints.start, hints.exit), strict=True)
    given = {role: End(cell, _("as given")) for role, cell in hinted if cell}
    found = [given]
    for role in _missing(given):
        marked = [_marked(sheet, cell) for cell in key.markers[role]]
        found = [ends | {role: end} for ends in found for end in marked] or found
    found = [more | given for ends in found for more in _with_stated(sheet, grid, ends)]
    found = [more for ends in found for more in _with_marks(sheet, grid, key.marks, ends)]
    return [more for ends in found for more in _with_shape(grid, ends)]


def gaps(grid: Grid) -> list[Cell]:
    """Open cells on the edge. One on the top or left comes first, as the likelier way in."""
    bottom, right = grid.rows - 1, grid.cols - 1
    edge = {(row, col) for row in (0, bottom) for col in range(grid.cols)}
    edge |= {(row, col) for row in range(grid.rows) for col in (0, right)}
    return sorted(filter(grid.cost, edge), key=lambda cell: (0 not in cell, sum(cell), cell))


def _missing(ends: Ends) -> list[str]:
    return [role for role in ROLES if role not in ends]


def _free(cells: list[Cell], ends: Ends) -> list[Cell]:
    return [cell for cell in cells if all(cell != end.cell for end in ends.values())]


def _marked(sheet: Sheet, cell: Cell) -> End:
    return End(cell, _("from the marker {marker}", marker=sheet.name(sheet.at(cell))))


def _fits(grid: Grid, ends: Ends) -> bool:
    return all(end.cell and grid.cost(end.cell) for end in ends.values())


def _with_stated(sheet: Sheet, grid: Grid, ends: Ends) -> list[Ends]:
    """A statement is used if it fits. One that does not, or that a marker contradicts, is asked."""
    if not sheet.stated:
        return [ends]
    fits = [way for way in sheet.stated if _fits(grid, way)]
    if not fits:  # perhaps only because of an end that is settled already
        rests = ({role: way[role] for role in way if role not in ends} for way in sheet.stated)
        fits = [rest for rest in rests if _fits(grid, rest)]
    agreeing = [way for way in fits if all(e.cell == ends.get(r, e).cell for r, e in way.items())]
    if agreeing:
        return [way | ends for way in agreeing]
    if fits:
        return [either for way in fits for either in (way | ends, ends | way)]
    doubt = End(None, _("The stated endpoints point at a wall or outside the maze."))
    return [dict.fromkeys(sheet.stated[0], doubt) | ends, ends]


def _with_marks(sheet: Sheet, grid: Grid, marks: list[Cell], ends: Ends) -> list[Ends]:
    """A lone symbol is one end or the other. The maze's shape may suggest which."""
    marks, roles = _free(marks, ends), _missing(ends)
    ways = [
        {role: _marked(sheet, cell) for role, cell in zip(order, marks, strict=False)}
        for order in permutations(roles, min(len(marks), len(roles)))
    ]
    if len(ways) > 1:
        usual = _with_shape(grid, {})[0]
        for way in ways:
            if guessed := {role: usual[role] for role in way if way[role].cell == usual[role].cell}:
                return [ends | way | guessed]
    return [ends | way for way in ways]


def _with_shape(grid: Grid, ends: Ends) -> list[Ends]:
    roles = _missing(ends)
    if not roles:
        return [ends]
    free = _free(gaps(grid), ends)
    at_gaps = [End(cell, _("assumed from a gap in the border"), True) for cell in free[: FEW + 1]]
    if len(free) == len(roles):
        return [ends | dict(zip(roles, at_gaps, strict=True))]
    inset = 0 if free else 1
    source = (
        _("assumed from the corner inside the border") if inset else _("assumed from the corner")
    )
    corners = {"start": (inset, inset), "exit": (grid.rows - 1 - inset, grid.cols - 1 - inset)}
    found = [ends]
    for role in roles:
        choices = [End(None, ""), *(at_gaps if len(free) <= FEW else [])]
        if grid.cost(corners[role]) and _free([corners[role]], ends):
            choices = [End(corners[role], source, True)]
        found = [known | {role: end} for known in found for end in choices]
    return found
