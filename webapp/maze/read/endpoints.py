"""Where are start and exit? Decided on evidence, or asked."""

from typing import Literal

from webapp.maze.grid import Cell, Grid, show
from webapp.maze.read.sheet import Ambiguity, Hints, Sheet
from webapp.words import _

Role = Literal["start", "exit"]
Placed = dict[Role, tuple[Cell, str]]  # each endpoint, and the words for where it came from
_ROLES: tuple[Role, Role] = ("start", "exit")


def place(
    sheet: Sheet, grid: Grid, hints: Hints, starts: frozenset[str], exits: frozenset[str]
) -> Placed:
    placed: Placed = {}
    for role, given, markers in zip(
        _ROLES, (hints.start, hints.exit), (starts, exits), strict=True
    ):
        if given:
            placed[role] = given, _("as given")
        elif cells := sheet.find(markers):
            cell = _only(role, cells, grid)
            placed[role] = cell, _("from the marker {marker}", marker=sheet.at(cell))
    if len(placed) == 2:
        return placed
    if sheet.endpoint_lines:
        return _from_endpoint_lines(sheet, grid, placed) | placed
    return _from_shape(grid, placed) | placed


def both_bases(sheet: Sheet) -> list[list[Cell]]:
    """A judge's endpoints, counted from 0 and from 1."""
    ends = sheet.endpoint_lines or ()
    return [[(row - base, col - base) for row, col in ends] for base in (0, 1)]


def gaps(grid: Grid) -> list[Cell]:
    """Open cells on the edge. One on the top or left comes first, as the likelier way in."""
    bottom, right = grid.rows - 1, grid.cols - 1
    edge = {(row, col) for row in (0, bottom) for col in range(grid.cols)}
    edge |= {(row, col) for row in range(grid.rows) for col in (0, right)}
    return sorted(filter(grid.cost, edge), key=lambda cell: (0 not in cell, sum(cell), cell))


def _from_endpoint_lines(sheet: Sheet, grid: Grid, placed: Placed) -> Placed:
    fits = {base: ends for base, ends in enumerate(both_bases(sheet)) if all(map(grid.cost, ends))}
    if len(fits) == 1:
        base, ends = fits.popitem()
        source = _("from the endpoint lines, counted from {base}", base=base)
        return {role: (cell, source) for role, cell in zip(_ROLES, ends, strict=True)}
    role = _missing(placed)
    if fits:
        why = _("The endpoint lines fit counting from 0 and from 1.")
    else:
        why = _("The endpoint lines point at a wall or outside the maze.")
    raise _ask(role, [ends[_ROLES.index(role)] for ends in fits.values()], grid, why)


def _from_shape(grid: Grid, placed: Placed) -> Placed:
    taken = [cell for cell, _source in placed.values()]
    openings = gaps(grid)
    free = [cell for cell in openings if cell not in taken]
    missing = [role for role in _ROLES if role not in placed]
    if len(free) == len(missing):
        source = _("from a gap in the border")
        return {role: (cell, source) for role, cell in zip(missing, free, strict=True)}
    inset = 0 if free else 1
    corners = {"start": (inset, inset), "exit": (grid.rows - 1 - inset, grid.cols - 1 - inset)}
    for role in missing:
        if not grid.cost(corners[role]) or corners[role] in taken:
            raise _ask(role, free if len(free) <= 5 else [], grid)
    source = _("from the corner inside the border") if inset else _("from the corner")
    return {role: (corners[role], source) for role in missing}


def _missing(placed: Placed) -> Role:
    return "exit" if "start" in placed else "start"


def _only(role: Role, cells: list[Cell], grid: Grid) -> Cell:
    if len(cells) > 1:
        raise _ask(role, cells, grid, _("More than one cell is marked."))
    return cells[0]


def _ask(role: Role, cells: list[Cell], grid: Grid, why: str = "") -> Ambiguity:
    words = [why, _("Where is the start?") if role == "start" else _("Where is the exit?")]
    if cells:
        words.append(_("It could be {choices}.", choices=_(" or ").join(map(show, cells))))
    return Ambiguity(" ".join(words).strip(), role, [f"{r},{c}" for r, c in cells], grid)
