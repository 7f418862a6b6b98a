"""Walls drawn as filled cells."""

from dataclasses import replace
from statistics import fmean

from PIL import Image, ImageChops, ImageStat

from webapp.maze.read.picture import lattice
from webapp.maze.read.picture.colours import is_one_piece, main_colours, marks_in
from webapp.maze.read.picture.lattice import FAINT, Axis
from webapp.maze.read.picture.masks import (
    MOSTLY,
    NEAR,
    RARE,
    area_of,
    brightness,
    count_lit,
    distance,
    edges_of,
    is_walled,
    lit,
    lit_share,
    unlike,
    unlit,
)
from webapp.maze.read.picture.plans import Plan, bordered, cropped, margin_readings, noted
from webapp.words import _

_DARKEST_FLOOR = 100
_WORST_REDRAW = 0.1  # the share of pixels that a grid may get wrong, as under lettering
_BLANK_ROWS = 5  # that a maze with no border may have between its walls


def read_blocks(image: Image.Image, cols: Axis, rows: Axis) -> list[Plan]:
    """Walls that fill their cells."""
    colours = lattice.averages(image, cols.cells(), rows.cells())
    main = main_colours(colours)
    floor = max(main, key=brightness)
    darker = [colour for colour in main if brightness(colour) < brightness(floor) - NEAR / 2]
    if not darker or brightness(floor) < _DARKEST_FLOOR:
        return []
    wall = min(darker, key=lambda colour: 2 * max(colour) - min(colour))  # dark, and dull
    ink = unlit(unlike(image, wall, min(NEAR, distance(wall, floor) / 2)))
    walls, bare = _solid(ink, cols, rows), unlit(unlike(colours, floor, FAINT))
    if not _redraws(walls, ink, cols, rows) or _has_thin_walls(image, cols, rows, bare):
        return []
    filled = _solid(unlike(image, floor, FAINT), cols, rows, 1 - RARE)
    plan = Plan(walls, marks_in(colours, floor, walls))
    plans = _in_context(_with_paint(plan, filled), ink, cols, rows)
    light = Plan(unlit(filled), plan.marks, (_("light cells as wall"),))
    if plans and is_walled(light.walls):
        is_on_dark = plans[0].walls.width > walls.width
        plans += [light] * (is_on_dark or not is_walled(plans[0].walls))
    elif plans and is_walled(plans[0].walls):  # the dark border may be a dark slide's margin
        plans += [inner for inner in margin_readings(light) if is_walled(inner.walls)]
    return plans


def _redraws(walls: Image.Image, ink: Image.Image, cols: Axis, rows: Axis) -> bool:
    """Whether each cell is all wall or all floor, but for lettering and a dot at either end."""
    shares = lattice.averages(ink, cols.cells(0.8), rows.cells(0.8))
    wrong = ImageChops.difference(shares, walls)
    doubtful = lit(wrong, 255 * MOSTLY / 2)
    centred = ImageChops.subtract(lattice.averages(ink, cols.cells(), rows.cells()), shares)
    dots = ImageChops.darker(doubtful, lit(centred, FAINT))
    is_close = lit_share(wrong) <= _WORST_REDRAW and count_lit(doubtful) == count_lit(dots) <= 2
    return is_close and count_lit(walls) > 0


def _with_paint(plan: Plan, filled: Image.Image) -> list[Plan]:
    """Cells of a third colour are a solution if they join up. Otherwise they may be walls."""
    painted = ImageChops.subtract(filled, plan.walls)
    for row, col in plan.marks:
        painted.putpixel((col, row), 0)
    if fmean(map(lit_share, edges_of(painted))) > MOSTLY:
        return []  # a coloured margin
    if is_one_piece(painted, plan.marks):
        return [plan]
    more = replace(plan, walls=ImageChops.lighter(plan.walls, painted))
    return [noted(plan, _("coloured cells as floor")), noted(more, _("coloured cells as wall"))]


def _has_thin_walls(image: Image.Image, cols: Axis, rows: Axis, bare: Image.Image) -> bool:
    """Whether a line between bare cells comes and goes, as a rule would not."""
    sides = lattice.averages(image, cols.cells(), rows.lines).convert("L")
    between = ImageChops.darker(bare, ImageChops.offset(bare, 0, 1))
    lines = ((0, at, bare.width, at + 1) for at in range(1, bare.height))
    ranges = (ImageStat.Stat(sides.crop(box), between.crop(box)).extrema[0] for box in lines)
    return any(lightest - darkest > NEAR for darkest, lightest in ranges)


def _solid(ink: Image.Image, cols: Axis, rows: Axis, least: float = MOSTLY) -> Image.Image:
    return lit(lattice.averages(ink, cols.cells(0.8), rows.cells(0.8)), 255 * least)


def _in_context(plans: list[Plan], ink: Image.Image, cols: Axis, rows: Axis) -> list[Plan]:
    """Outside the grid may be a margin, a border, or more of the maze, which spoils the reading."""
    if not plans:
        return []
    walls = plans[0].walls
    xs, ys = cols.widen(1, ink.width), rows.widen(1, ink.height)
    around = _solid(ink, xs, ys)
    if 0 < area_of(around) - area_of(walls) == count_lit(around) - count_lit(walls):
        room = [
            a.lines[end] != b.lines[end] for end in (0, -1) for a, b in ((xs, cols), (ys, rows))
        ]
        return [bordered(plan, room) for plan in plans]
    if not is_walled(walls):
        around = _solid(
            ink, cols.widen(_BLANK_ROWS, ink.width), rows.widen(_BLANK_ROWS, ink.height)
        )
    if count_lit(around) > count_lit(walls):
        return []
    readings = [reading for plan in plans for reading in margin_readings(plan)]
    (left, right), (top, bottom) = cols.lopsided(ink.width), rows.lopsided(ink.height)
    if len(readings) == 1 and not is_walled(readings[0].walls) and left + right + top + bottom:
        wider = cropped(plans[0], (-left, -top, walls.width + right, walls.height + bottom))
        return [
            noted(readings[0], _("the blank edge left out")),
            noted(wider, _("the blank edge as floor")),
        ]
    return readings
