"""A plan is one reading of a picture. Its margin and its marks may allow several sheets."""

from dataclasses import dataclass, field, replace

from PIL import Image

from webapp.maze.grid import Cell, show
from webapp.maze.read.picture.lattice import Box
from webapp.maze.read.picture.masks import MOSTLY, edges_of, is_walled, lit_share, unlit
from webapp.maze.read.sheet import Sheet
from webapp.words import _

_SYMBOLS = bytes.maketrans(b"\x00\xff", b".#")


@dataclass(frozen=True)
class Plan:
    """A reading: one pixel a cell, lit where there is wall."""

    walls: Image.Image
    marks: dict[Cell, str] = field(default_factory=dict)  # each one's hue
    notes: tuple[str, ...] = ()  # what tells it from other readings


def noted(plan: Plan, note: str) -> Plan:
    return replace(plan, notes=(*plan.notes, note))


def margin_readings(plan: Plan) -> list[Plan]:
    """Blank cells outside a wall border are margin. With no such border, they could be floor."""
    box = plan.walls.getbbox()
    if not box or box == (0, 0, *plan.walls.size):
        return [plan]
    inner = cropped(plan, box)
    if min(inner.walls.size) < 3 or lit_share(inner.walls) == 1:
        return [plan]
    if is_walled(inner.walls):
        return [inner]
    return [noted(plan, _("the blank edge as floor")), noted(inner, _("the blank edge left out"))]


def bordered(plan: Plan, room: list[bool]) -> Plan:
    """On a background of the walls' own colour, the border does not show. Put it back.

    `room` says whether the picture goes on to the left, top, right and bottom.
    """
    width, height = plan.walls.size
    left, top, right, bottom = (
        has_room and lit_share(side) < MOSTLY
        for has_room, side in zip(room, edges_of(plan.walls), strict=True)
    )
    inverse = cropped(
        replace(plan, walls=unlit(plan.walls)), (-left, -top, width + right, height + bottom)
    )
    return replace(inverse, walls=unlit(inverse.walls))


def cropped(plan: Plan, box: Box) -> Plan:
    left, top, right, bottom = box
    marks = {
        (row - top, col - left): hue
        for (row, col), hue in plan.marks.items()
        if top <= row < bottom and left <= col < right
    }
    return Plan(plan.walls.crop(box), marks, plan.notes)


def sheets_of(plan: Plan) -> list[Sheet]:
    """Green is the start and red the exit. Other marks could be either way round."""
    green, red = ([c for c in plan.marks if plan.marks[c] == hue] for hue in ("green", "red"))
    if len(green) == len(red) == 1:
        return [_sheet(plan, {green[0]: "S", red[0]: "E"})]
    cells = sorted(plan.marks, key=lambda cell: (cell not in green, cell in red, cell))
    if not cells:
        return [_sheet(plan, {})]
    first, *others = cells
    return [
        _sheet(noted(plan, note), {first: one} | dict.fromkeys(others, other))
        for note, one, other in (
            (_("the start at {cell}", cell=show(first)), "S", "E"),
            (_("the exit at {cell}", cell=show(first)), "E", "S"),
        )
    ]


def _sheet(plan: Plan, ends: dict[Cell, str]) -> Sheet:
    width, height = plan.walls.size
    symbols = bytearray(plan.walls.tobytes().translate(_SYMBOLS))
    for (row, col), symbol in ends.items():
        symbols[row * width + col] = ord(symbol)
    rows = [symbols[at : at + width].decode() for at in range(0, len(symbols), width)]
    notes = _(", ").join(plan.notes)
    kind = _("a picture ({notes})", notes=notes) if notes else _("a picture")
    return Sheet(kind, rows, range(1, height + 1), names={"BLACK": "#", "WHITE": "."})
