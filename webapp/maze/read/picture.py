"""PNG and JPEG pictures. A grid that `lattice` proposes is taken only if it redraws the picture."""

import io
import math
import struct
import warnings
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise
from statistics import fmean
from typing import cast

from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

from webapp.maze.grid import MAX_SIDE, Cell, show
from webapp.maze.read import lattice
from webapp.maze.read.lattice import FAINT, Axis, Box
from webapp.maze.read.sheet import Sheet
from webapp.words import InputError, _

Colour = tuple[int, int, int]

MAX_PIXELS = 4100 * 4100
_LONGEST_SIDE = 32_000  # a picture one pixel wide costs far more than its pixels
_WORKING_SIDE = 2050  # a larger picture is shrunk before its grid is looked for
_DRAFT_SIDE = 1500  # a JPEG of twice this is decoded at half size
_STRIP_PIXELS = 250_000
_NEAR = 64  # colours that differ by less, in every channel, are one
_DARKEST_FLOOR = 100
_MOSTLY = 0.75
_RARE = 0.05
_WORST_REDRAW = 0.1  # the share of pixels that a grid may get wrong, as under lettering
_MOST_CUTS = 6  # to free a maze from the titles, labels and frames round it
_MOST_TINTS = 300
_LARGEST_SKETCH = 100  # cells a side of a few loose blocks, which may fit a coarser grid by chance
_BLANK_ROWS = 5  # that a maze with no border may have between its walls
_FULL_INK = 100  # well short of 255, since a wall may be bolder than the blurred posts
_INK_LEVELS = 22, 35, 55
_SYMBOLS = bytes.maketrans(b"\x00\xff", b".#")


@dataclass(frozen=True)
class _Plan:
    """A reading: one pixel a cell, lit where there is wall."""

    walls: Image.Image
    marks: dict[Cell, str] = field(default_factory=dict)  # each one's hue
    notes: tuple[str, ...] = ()  # what tells it from other readings


def read_sheets(data: bytes) -> list[Sheet]:
    """The mazes that a picture could show, likeliest first."""
    image, pixels = _load(data)
    plans = _read_pixels(pixels) if pixels else []
    if not (pixels and plans and _is_fine(pixels)):
        plans = _choose(plans, _Search(image).plans())
    if not plans:
        raise InputError(
            _(
                "No maze was found in this picture. It needs an upright grid of equal cells, in plain colours, with dark walls on a light floor, and at most 1024 cells a side."
            )
        )
    return [sheet for plan in plans for sheet in _sheets(plan)]


def _choose(by_pixel: list[_Plan], by_grid: list[_Plan]) -> list[_Plan]:
    """Any sharp picture can be read by its pixels, so a coarser grid is the better evidence."""
    if not by_pixel or not by_grid:
        return by_pixel or by_grid
    fine, coarse = by_pixel[0].walls, by_grid[0].walls
    is_coarser = min(fine.width / coarse.width, fine.height / coarse.height) > 1.25
    if not is_coarser:
        return by_pixel
    if _is_walled(coarse) or max(fine.size) > _LARGEST_SKETCH:
        return by_grid
    return by_pixel + [_noted(plan, _("larger cells")) for plan in by_grid]


# Decoding


def _load(data: bytes) -> tuple[Image.Image, Image.Image | None]:
    """The picture at a workable size; and at one pixel a square, if few enough squares tile it."""
    image = _open(data)
    factor = math.ceil(max(image.size) / _WORKING_SIDE)
    shrunk = Image.new("RGB", [math.ceil(side / factor) for side in image.size])
    changes = 0  # the greatest common divisor of the places where the shade changes
    # A strip at a time, since each step on the whole picture could take 70 MB.
    height = factor * math.ceil(_STRIP_PIXELS / factor / image.width)
    for top in range(0, image.height, height):
        above = min(top, 1)  # a row of overlap, to see an edge between two strips
        box = 0, top - above, image.width, min(top + height, image.height)
        strip = _on_paper(image.crop(box))
        shrunk.paste(strip.reduce(factor, (0, above, *strip.size)), (0, top // factor))
        if changes != 1:
            changes = math.gcd(changes, *lattice.changes(strip.convert("L"), top - above))
    scale = math.gcd(changes, *image.size) if changes else 1
    size = image.width // scale, image.height // scale
    if max(size) > MAX_SIDE:
        return shrunk, None
    return shrunk, _on_paper(image.resize(size, Image.Resampling.NEAREST))


def _open(data: bytes) -> Image.Image:
    too_large = InputError(_("This picture is too large: the limit is 4100 × 4100 pixels."))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
            if image.width * image.height <= MAX_PIXELS and max(image.size) <= _LONGEST_SIDE:
                image.draft(None, (_DRAFT_SIDE, _DRAFT_SIDE))
                image.load()
                if image.format != "PNG":  # a phone stores its pictures on their side
                    ImageOps.exif_transpose(image, in_place=True)
                return image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError, TypeError, IndexError, struct.error) as error:
        if data.startswith(b"\x89PNG"):
            raise InputError(_("This PNG file is damaged.")) from error
        raise InputError(_("This JPEG file is damaged.")) from error
    raise too_large


def _on_paper(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        paper, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        paper.paste(image, mask=image)
        return paper
    return image.convert("RGB")


# Finding the cells


def _read_pixels(pixels: Image.Image) -> list[_Plan]:
    """One pixel a cell. Here a blank edge is floor, unless it runs all round or outside a wall."""
    if _is_black_and_white(pixels) and (pixels.getcolors(4) or _is_fine(pixels)):
        plan = _Plan(_unlit(_lit(pixels.getchannel(0), _NEAR)))
        box = plan.walls.getbbox() or (0, 0, 0, 0)
        is_ringed = min(box[0], box[1], pixels.width - box[2], pixels.height - box[3]) > 0
        plans = _margins(plan)
        return plans if is_ringed else plans[:1]
    counts = sorted(count for count, _colour in pixels.getcolors(4 * _MOST_TINTS) or [])
    if sum(counts[-2:]) < _area(pixels) / 2 or not _is_fine(pixels):
        return []
    cols, rows = (Axis(tuple((at, at) for at in range(side + 1)), 1) for side in pixels.size)
    return _read_blocks(pixels, cols, rows)


def _is_black_and_white(image: Image.Image) -> bool:
    shades = [0] * _NEAR + [128] * (256 - 2 * _NEAR) + [255] * _NEAR
    colours = {colour for _count, colour in image.point(shades * 3).getcolors() or []}
    return colours <= {(0, 0, 0), (255, 255, 255)}


def _is_fine(pixels: Image.Image) -> bool:
    """Whether so much is one pixel wide that a cell cannot be wider."""
    across, down = (_lit(step, _NEAR) for step in lattice.steps(pixels.convert("L")))
    twice = (across, ImageChops.offset(across, 1, 0)), (down, ImageChops.offset(down, 0, 1))
    return sum(_share(ImageChops.darker(*pair)) for pair in twice) > 0.3


class _Search:
    """Look for a grid in the whole picture and, failing that, in its parts."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        red, green, blue = image.split()
        lightest = reduce(ImageChops.lighter, (red, green, blue))
        vivid = ImageChops.subtract(lightest, reduce(ImageChops.darker, (red, green, blue)))
        # A drawn solution has straight edges too. In one of these it fades, and the walls stay.
        tones = [ImageChops.add(lightest, vivid), red, blue] if vivid.getbbox() else [red]
        clean = [0] * FAINT + list(range(FAINT, 256))
        self.tones = [[step.point(clean) for step in lattice.steps(tone)] for tone in tones]
        self.edges = reduce(ImageChops.lighter, (step for steps in self.tones for step in steps))

    def plans(self) -> list[_Plan]:
        found = self._within((0, 0, *self.image.size), _MOST_CUTS)
        if found and all(plans == found[0] for plans in found):
            return found[0]
        return [
            _noted(plan, _("maze {number}", number=number))
            for number, plans in enumerate(found, 1)
            for plan in plans
        ]

    def _within(self, area: Box, cuts: int, is_framed: bool = False) -> list[list[_Plan]]:
        """The readings of each maze in an area."""
        box = lattice.tighten(self.edges, area)
        if not box or (box[2] - box[0]) * (box[3] - box[1]) < _area(self.image) * _RARE / 2:
            return []
        parts = lattice.split(self.edges, box) if cuts else []
        found = [plans for part in parts for plans in self._within(part, cuts - 1, is_framed)]
        if found and all(_is_walled(plans[0].walls) for plans in found):
            return found
        if plans := self._read(box):  # with no border, a blank band may be a row of the maze
            is_titled = len(found) == 1 and any(p.walls == found[0][0].walls for p in plans)
            return found if is_titled else [plans]
        return found if parts or is_framed else self._within(lattice.unframed(box), cuts, True)

    def _read(self, box: Box) -> list[_Plan]:
        tried = set()
        for across, down in self.tones:
            for grid in lattice.propose(across, down, box):
                if grid not in tried:
                    if plans := _read_thin_walls(self.image, *grid) or self._read_blocks(*grid):
                        return plans
                    tried.add(grid)
        return []

    def _read_blocks(self, cols: Axis, rows: Axis) -> list[_Plan]:
        """If whole cells fill the picture, what looked like a margin may be its outer cells."""
        if not (cols.is_ruled_finely() and rows.is_ruled_finely()):
            return []
        width, height = self.image.size
        all_cols, all_rows = cols.reach(0, width), rows.reach(0, height)
        is_filled = all_cols.fills(width) and all_rows.fills(height)
        plans = _read_blocks(self.image, all_cols, all_rows) if is_filled else []
        plans = plans or _read_blocks(self.image, cols, rows)
        return [] if any(_is_doubled(plan.walls) for plan in plans) else plans


def _is_doubled(walls: Image.Image) -> bool:
    """Whether its rows or columns come in like pairs, as when stray edges halve every cell."""
    across, down = lattice.steps(walls)
    changes = (
        [at % 2 for at, changed in enumerate(side) if changed]
        for side in (across.getprojection()[0], down.getprojection()[1])
    )
    return any(len(odd) > 5 and abs(fmean(odd) - 0.5) > 0.35 for odd in changes)


def _read_thin_walls(image: Image.Image, cols: Axis, rows: Axis) -> list[_Plan]:
    """Walls on the lines, between rooms. Rooms, walls and posts each become a cell."""
    xs, ys = cols.cells(), rows.cells()
    colours = lattice.averages(image, xs, ys)
    floor, *paints = _main_colours(colours)
    posts = lattice.averages(image, cols.lines, rows.lines)
    post = cast(Colour, ImageStat.Stat(posts, _unlike(posts, floor, FAINT)).median)
    boldest, *others = (abs(_brightness(c) - _brightness(floor)) for c in (post, *paints))
    if boldest < max(FAINT, *others, 0) or 2 * max(colours.size) >= MAX_SIDE:
        return []
    marks = _marks(colours, floor, Image.new("L", colours.size))
    ink = _ink(image, floor, post, [lattice.surroundings(cols, rows, cell) for cell in marks])
    if _count(_lit(lattice.averages(ink, xs, ys), _FULL_INK / 2)) > 2:
        return []
    # A line that straddles two pixels is faint, and so is a rule. The walls must not hang on that.
    tries = (_thin_walls(_lit(ink, level), cols, rows) for level in _INK_LEVELS)
    walls = next((one for one, other in pairwise(tries) if one and one == other), None)
    if not walls or not _is_walled(walls):
        return []
    return [_Plan(walls, {(2 * r + 1, 2 * c + 1): hue for (r, c), hue in marks.items()})]


def _ink(image: Image.Image, floor: Colour, wall: Colour, marked: list[Box]) -> Image.Image:
    """How much of each pixel is wall. Another colour, on which the channels disagree, has none."""
    parts = [
        channel.point([round(_FULL_INK * (shade - start) / (end - start)) for shade in range(256)])
        for channel, start, end in zip(image.split(), floor, wall, strict=True)
        if abs(end - start) >= _distance(floor, wall) / 3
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
    lines = _lit(lattice.squeeze(ink, rows.bands()), 1)
    sides = lattice.averages(lines, cols.cells(), [(at, at + 1) for at in range(lines.height)])
    walls = _lit(sides, 255 * _MOSTLY)
    inner = _share(walls.crop((0, 1, walls.width, walls.height - 1)))
    is_plain = _count(_lit(sides, 128)) == _count(walls)
    return walls.tobytes() if is_plain and _RARE < inner < 1 - 2 * _RARE else None


def _read_blocks(image: Image.Image, cols: Axis, rows: Axis) -> list[_Plan]:
    """Walls that fill their cells."""
    colours = lattice.averages(image, cols.cells(), rows.cells())
    main = _main_colours(colours)
    floor = max(main, key=_brightness)
    darker = [colour for colour in main if _brightness(colour) < _brightness(floor) - _NEAR / 2]
    if not darker or _brightness(floor) < _DARKEST_FLOOR:
        return []
    wall = min(darker, key=lambda colour: 2 * max(colour) - min(colour))  # dark, and dull
    ink = _unlit(_unlike(image, wall, min(_NEAR, _distance(wall, floor) / 2)))
    walls, bare = _solid(ink, cols, rows), _unlit(_unlike(colours, floor, FAINT))
    if not _redraws(walls, ink, cols, rows) or _has_thin_walls(image, cols, rows, bare):
        return []
    filled = _solid(_unlike(image, floor, FAINT), cols, rows, 1 - _RARE)
    plan = _Plan(walls, _marks(colours, floor, walls))
    plans = _in_context(_with_paint(plan, filled), ink, cols, rows)
    if plans and _is_walled(_unlit(filled)) and not _is_walled(plans[0].walls):
        plans.append(_Plan(_unlit(filled), plan.marks, (_("light cells as wall"),)))
    return plans


def _redraws(walls: Image.Image, ink: Image.Image, cols: Axis, rows: Axis) -> bool:
    """Whether each cell is all wall or all floor, but for lettering and a dot at either end."""
    shares = lattice.averages(ink, cols.cells(0.8), rows.cells(0.8))
    wrong = ImageChops.difference(shares, walls)
    doubtful = _lit(wrong, 255 * _MOSTLY / 2)
    centred = ImageChops.subtract(lattice.averages(ink, cols.cells(), rows.cells()), shares)
    dots = ImageChops.darker(doubtful, _lit(centred, FAINT))
    is_close = _share(wrong) <= _WORST_REDRAW and _count(doubtful) == _count(dots) <= 2
    return is_close and _count(walls) > 0


def _with_paint(plan: _Plan, filled: Image.Image) -> list[_Plan]:
    """Cells of a third colour are a solution if they join up. Otherwise they may be walls."""
    painted = ImageChops.subtract(filled, plan.walls)
    for row, col in plan.marks:
        painted.putpixel((col, row), 0)
    if fmean(map(_share, _edges(painted))) > _MOSTLY:
        return []  # a coloured margin
    if _is_one_piece(painted, plan.marks):
        return [plan]
    more = replace(plan, walls=ImageChops.lighter(plan.walls, painted))
    return [_noted(plan, _("coloured cells as floor")), _noted(more, _("coloured cells as wall"))]


def _has_thin_walls(image: Image.Image, cols: Axis, rows: Axis, bare: Image.Image) -> bool:
    """Whether a line between bare cells comes and goes, as a rule would not."""
    sides = lattice.averages(image, cols.cells(), rows.lines).convert("L")
    between = ImageChops.darker(bare, ImageChops.offset(bare, 0, 1))
    lines = ((0, at, bare.width, at + 1) for at in range(1, bare.height))
    ranges = (ImageStat.Stat(sides.crop(box), between.crop(box)).extrema[0] for box in lines)
    return any(lightest - darkest > _NEAR for darkest, lightest in ranges)


def _solid(ink: Image.Image, cols: Axis, rows: Axis, least: float = _MOSTLY) -> Image.Image:
    return _lit(lattice.averages(ink, cols.cells(0.8), rows.cells(0.8)), 255 * least)


# Margins


def _in_context(plans: list[_Plan], ink: Image.Image, cols: Axis, rows: Axis) -> list[_Plan]:
    """Outside the grid may be a margin, a border, or more of the maze, which spoils the reading."""
    if not plans:
        return []
    walls = plans[0].walls
    xs, ys = cols.widen(1, ink.width), rows.widen(1, ink.height)
    around = _solid(ink, xs, ys)
    if 0 < _area(around) - _area(walls) == _count(around) - _count(walls):
        room = [
            a.lines[end] != b.lines[end] for end in (0, -1) for a, b in ((xs, cols), (ys, rows))
        ]
        return [_bordered(plan, room) for plan in plans]
    if not _is_walled(walls):
        around = _solid(
            ink, cols.widen(_BLANK_ROWS, ink.width), rows.widen(_BLANK_ROWS, ink.height)
        )
    if _count(around) > _count(walls):
        return []
    return [reading for plan in plans for reading in _margins(plan)]


def _margins(plan: _Plan) -> list[_Plan]:
    """Blank cells outside a wall border are margin. With no such border, they could be floor."""
    box = plan.walls.getbbox()
    if not box or box == (0, 0, *plan.walls.size):
        return [plan]
    inner = _cropped(plan, box)
    if min(inner.walls.size) < 3 or _share(inner.walls) == 1:
        return [plan]
    if _is_walled(inner.walls):
        return [inner]
    return [_noted(plan, _("the blank edge as floor")), _noted(inner, _("the blank edge left out"))]


def _bordered(plan: _Plan, room: list[bool]) -> _Plan:
    """On a background of the walls' own colour, the border does not show. Put it back.

    `room` says whether the picture goes on to the left, top, right and bottom.
    """
    width, height = plan.walls.size
    left, top, right, bottom = (
        has_room and _share(side) < _MOSTLY
        for has_room, side in zip(room, _edges(plan.walls), strict=True)
    )
    inverse = _cropped(
        replace(plan, walls=_unlit(plan.walls)), (-left, -top, width + right, height + bottom)
    )
    return replace(inverse, walls=_unlit(inverse.walls))


def _cropped(plan: _Plan, box: Box) -> _Plan:
    left, top, right, bottom = box
    marks = {
        (row - top, col - left): hue
        for (row, col), hue in plan.marks.items()
        if top <= row < bottom and left <= col < right
    }
    return _Plan(plan.walls.crop(box), marks, plan.notes)


def _is_walled(walls: Image.Image) -> bool:
    """Whether its border is wall, but for a way in and a way out."""
    gaps = sum(_area(side) - _count(side) for side in _edges(walls))
    return gaps <= max(2, _RARE * 2 * sum(walls.size))


def _edges(mask: Image.Image) -> list[Image.Image]:
    w, h = mask.size
    return list(map(mask.crop, [(0, 0, 1, h), (0, 0, w, 1), (w - 1, 0, w, h), (0, h - 1, w, h)]))


# Colours


def _main_colours(cells: Image.Image) -> list[Colour]:
    """The colours that many cells have, commonest first."""
    counts = cast(list[tuple[int, Colour]], cells.getcolors(_area(cells)))
    groups: Counter[Colour] = Counter()
    for count, colour in sorted(counts, reverse=True)[:_MOST_TINTS]:
        groups[next((c for c in groups if _distance(c, colour) < 1.5 * FAINT), colour)] += count
    ranked = groups.most_common()
    return [c for c, count in ranked if count > max(2, _area(cells) * _RARE)] or [ranked[0][0]]


def _marks(cells: Image.Image, floor: Colour, walls: Image.Image) -> dict[Cell, str]:
    """Open cells with a tint that at most one other has. A solution's tint is in many."""
    tinted = ImageChops.subtract(_unlike(cells, floor, FAINT * 0.7), walls).tobytes()
    places: dict[Colour, list[Cell]] = {}
    for at in (at for at, is_tinted in enumerate(tinted) if is_tinted):
        row, col = divmod(at, cells.width)
        places.setdefault(cast(Colour, cells.getpixel((col, row))), []).append((row, col))
        if len(places) > _MOST_TINTS:
            return {}
    hues = {colour: _hue(colour, floor) for colour in places}
    marks: dict[Cell, str] = {}
    for colour, hue in hues.items():
        alike = (c for c in places if hues[c] == hue and _distance(c, colour) < _NEAR)
        if sum(len(places[c]) for c in alike) <= 2:
            marks |= dict.fromkeys(places[colour], hue)
    return marks


def _hue(colour: Colour, floor: Colour) -> str:
    """Measured against the floor, since a dot or a letter only tints its cell."""
    red, green, blue = (
        colour if min(floor) < 128 else (c - f for c, f in zip(colour, floor, strict=True))
    )
    clearly = _distance(colour, floor) / 5
    if green - max(red, blue) > clearly:
        return "green"
    return "red" if red - max(green, blue) > max(clearly, 2 * abs(green - blue)) else "other"


def _is_one_piece(painted: Image.Image, marks: dict[Cell, str]) -> bool:
    first = painted.tobytes().find(255)
    if first < 0:
        return True
    rest = painted.copy()
    for row, col in marks:
        rest.putpixel((col, row), 255)
    ImageDraw.floodfill(rest, divmod(first, rest.width)[::-1], 0)
    return not ImageChops.darker(rest, painted).getbbox()


def _distance(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _unlike(image: Image.Image, colour: Colour, by: float) -> Image.Image:
    """Lit where the picture is this far from a colour, in any channel."""
    table = [255 * (abs(shade - channel) >= by) for channel in colour for shade in range(256)]
    return _lit(image.point(table).convert("L"), 1)


def _lit(image: Image.Image, least: float) -> Image.Image:
    return image.point([255 * (shade >= least) for shade in range(256)])


_unlit = ImageOps.invert


def _count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def _share(image: Image.Image) -> float:
    return ImageStat.Stat(image).mean[0] / 255


def _area(image: Image.Image) -> int:
    return image.width * image.height


# Start and exit


def _sheets(plan: _Plan) -> list[Sheet]:
    """Green is the start and red the exit. Other marks could be either way round."""
    green, red = ([c for c in plan.marks if plan.marks[c] == hue] for hue in ("green", "red"))
    if len(green) == len(red) == 1:
        return [_sheet(plan, {green[0]: "S", red[0]: "E"})]
    cells = sorted(plan.marks, key=lambda cell: (cell not in green, cell in red, cell))
    if not cells:
        return [_sheet(plan, {})]
    first, *others = cells
    return [
        _sheet(_noted(plan, note), {first: one} | dict.fromkeys(others, other))
        for note, one, other in (
            (_("the start at {cell}", cell=show(first)), "S", "E"),
            (_("the exit at {cell}", cell=show(first)), "E", "S"),
        )
    ]


def _noted(plan: _Plan, note: str) -> _Plan:
    return replace(plan, notes=(*plan.notes, note))


def _sheet(plan: _Plan, ends: dict[Cell, str]) -> Sheet:
    width, height = plan.walls.size
    symbols = bytearray(plan.walls.tobytes().translate(_SYMBOLS))
    for (row, col), symbol in ends.items():
        symbols[row * width + col] = ord(symbol)
    rows = [symbols[at : at + width].decode() for at in range(0, len(symbols), width)]
    notes = _(", ").join(plan.notes)
    kind = _("a picture ({notes})", notes=notes) if notes else _("a picture")
    return Sheet(kind, rows, range(1, height + 1), names={"BLACK": "#", "WHITE": "."})
