"""Walls drawn as lines between rooms."""

from functools import reduce
from itertools import pairwise
from typing import cast

from PIL import Image, ImageChops, ImageStat

from webapp.maze.grid import MAX_SIDE
from webapp.maze.read.picture import lattice
from webapp.maze.read.picture.colours import main_colours, marks_in
from webapp.maze.read.picture.lattice import FAINT, Axis, Box
from webapp.maze.read.picture.masks import (
    MOSTLY,
    RARE,
    Colour,
    brightness,
    count_lit,
    distance,
    is_walled,
    lit,
    lit_share,
    unlike,
)
from webapp.maze.read.picture.plans import Plan

_FULL_INK = 100  # well short of 255, since a wall may be bolder than the blurred posts
_INK_LEVELS = 22, 35, 55


def read_thin_walls(image: Image.Image, cols: Axis, rows: Axis) -> list[Plan]:
    """Walls on the lines, between rooms. Rooms, walls and posts each become a cell."""
    xs, ys = cols.cells(), rows.cells()
    colours = lattice.averages(image, xs, ys)
    floor, *paints = main_colours(colours)
    posts = lattice.averages(image, cols.lines, rows.lines)
    post = cast(Colour, ImageStat.Stat(posts, unlike(posts, floor, FAINT)).median)
    boldest, *others = (abs(brightness(c) - brightness(floor)) for c in (post, *paints))
    if boldest < max(FAINT, *others, 0) or 2 * max(colours.size) >= MAX_SIDE:
        return []
    marks = marks_in(colours, floor, Image.new("L", colours.size))
    ink = _ink(image, floor, post, [lattice.surroundings(cols, rows, cell) for cell in marks])
    if count_lit(lit(lattice.averages(ink, xs, ys), _FULL_INK / 2)) > 2:
        return []
    # A line that straddles two pixels is faint, and so is a rule. The walls must not hang on that.
    tries = (_thin_walls(lit(ink, level), cols, rows) for level in _INK_LEVELS)
    walls = next((one for one, other in pairwise(tries) if one and one == other), None)
    if not walls or not is_walled(walls):
        return []
    return [Plan(walls, {(2 * r + 1, 2 * c + 1): hue for (r, c), hue in marks.items()})]


def _ink(image: Image.Image, floor: Colour, wall: Colour, marked: list[Box]) -> Image.Image:
    """How much of each pixel is wall. Another colour, on which the channels disagree, has none."""
    parts = [
        channel.point([round(_FULL_INK * (shade - start) / (end - start)) for shade in range(256)])
        for channel, start, end in zip(image.split(), floor, wall, strict=True)
        if abs(end - start) >= distance(floor, wall) / 3
    ]
    least = reduce(ImageChops.darker, parts)
    ink = Image.blend(least, reduce(ImageChops.lighter, parts), -0.7)
    for box in marked:  # a mark's colour bleeds into its walls, which are still bolder than it
        room = least.crop(box)
        bolder = ImageChops.subtract(
            room, Image.new("L", room.size, ImageStat.Stat(room).median[0])
        )
        ink.paste(ImageChops.lighter(ink.crop(box), bolder), box)
    return ink


def _thin_walls(ink: Image.Image, cols: Axis, rows: Axis) -> Image.Image | None:
    level = _sides(ink, cols, rows)
    upright = level and _sides(ink.transpose(Image.Transpose.TRANSPOSE), rows, cols)
    if not (level and upright):
        return None
    width, height = len(cols.lines) - 1, len(rows.lines) - 1
    odd = [level[at * width : (at + 1) * width] for at in range(1, height, 2)]
    odd += [upright[at * height : (at + 1) * height] for at in range(1, width, 2)]
    if len(odd) > 2 and not any(map(any, odd)):
        return None  # every other line is a solution's, down the middle of the rooms
    cells = bytearray()
    for row in range(height + 1):
        line = bytearray(b"\xff" * (2 * width + 1))
        line[1::2] = level[row * width : (row + 1) * width]
        cells += line
        if row < height:
            line[::2], line[1::2] = upright[row::height], bytes(width)
            cells += line
    return Image.frombytes("L", (2 * width + 1, 2 * height + 1), cells)


def _sides(ink: Image.Image, cols: Axis, rows: Axis) -> bytes | None:
    """Which rooms have a wall above or below, if each plainly has or has not, and some of each."""
    lines = lit(lattice.squeeze(ink, rows.bands()), 1)
    sides = lattice.averages(lines, cols.cells(), [(at, at + 1) for at in range(lines.height)])
    walls = lit(sides, 255 * MOSTLY)
    inner = lit_share(walls.crop((0, 1, walls.width, walls.height - 1)))
    is_plain = count_lit(lit(sides, 128)) == count_lit(walls)
    return walls.tobytes() if is_plain and RARE < inner < 1 - 2 * RARE else None
