"""What the colours of a picture's cells say: which are common, and which mark an end."""

from collections import Counter
from typing import cast

from PIL import Image, ImageChops, ImageDraw

from webapp.maze.grid import Cell
from webapp.maze.read.picture.lattice import FAINT
from webapp.maze.read.picture.masks import NEAR, RARE, Colour, area_of, distance, unlike

MOST_TINTS = 300


def main_colours(cells: Image.Image) -> list[Colour]:
    """The colours that many cells have, commonest first."""
    counts = cast(list[tuple[int, Colour]], cells.getcolors(area_of(cells)))
    groups: Counter[Colour] = Counter()
    for count, colour in sorted(counts, reverse=True)[:MOST_TINTS]:
        groups[next((c for c in groups if distance(c, colour) < 1.5 * FAINT), colour)] += count
    ranked = groups.most_common()
    return [c for c, count in ranked if count > max(2, area_of(cells) * RARE)] or [ranked[0][0]]


def marks_in(cells: Image.Image, floor: Colour, walls: Image.Image) -> dict[Cell, str]:
    """Open cells with a tint that at most one other has. A solution's tint is in many."""
    tinted = ImageChops.subtract(unlike(cells, floor, FAINT * 0.7), walls).tobytes()
    places: dict[Colour, list[Cell]] = {}
    for at in (at for at, is_tinted in enumerate(tinted) if is_tinted):
        row, col = divmod(at, cells.width)
        places.setdefault(cast(Colour, cells.getpixel((col, row))), []).append((row, col))
        if len(places) > MOST_TINTS:
            return {}
    hues = {colour: _hue(colour, floor) for colour in places}
    marks: dict[Cell, str] = {}
    for colour, hue in hues.items():
        alike = (c for c in places if hues[c] == hue and distance(c, colour) < NEAR)
        if sum(len(places[c]) for c in alike) <= 2:
            marks |= dict.fromkeys(places[colour], hue)
    return marks


def _hue(colour: Colour, floor: Colour) -> str:
    """Measured against the floor, since a dot or a letter only tints its cell."""
    red, green, blue = (
        colour if min(floor) < 128 else (c - f for c, f in zip(colour, floor, strict=True))
    )
    clearly = distance(colour, floor) / 5
    if green - max(red, blue) > clearly:
        return "green"
    return "red" if red - max(green, blue) > max(clearly, 2 * abs(green - blue)) else "other"


def is_one_piece(painted: Image.Image, marks: dict[Cell, str]) -> bool:
    first = painted.tobytes().find(255)
    if first < 0:
        return True
    rest = painted.copy()
    for row, col in marks:
        rest.putpixel((col, row), 255)
    ImageDraw.floodfill(rest, divmod(first, rest.width)[::-1], 0)
    return not ImageChops.darker(rest, painted).getbbox()
