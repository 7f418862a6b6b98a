"""Where could a picture's cells lie? Its straight edges propose grids, to be tested."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, groupby, pairwise, product
from statistics import fmean, median_high

from PIL import Image, ImageChops

Box = tuple[int, int, int, int]  # left, top, right, bottom
Span = tuple[float, float]  # from and to, in pixels along one axis

FAINT = 20  # a smaller difference between two shades is noise
_SMALLEST_CELL = 3.5  # pixels
_SLACK = 0.2  # of a cell: how far a line may be from its place
_STRENGTHS = (0.03, 0.1, 0.25, 0.5)  # of the strongest edge: weaker ones are taken for lettering
_FEWEST_LINES = 4
_SEEN = 0.55  # of a grid's lines must show: any edges fit a grid that is fine enough
_FRAME = 6  # pixels


@dataclass(frozen=True)
class Axis:
    """The lines between cells, in one direction. A line is a wall, a rule or a mere edge."""

    lines: tuple[Span, ...]
    pitch: float

    def cells(self, part: float = 0.6) -> list[Span]:
        """The middle of each cell, clear of the blur along its sides."""
        gaps = [(before[1], after[0]) for before, after in pairwise(self.lines)]
        return [(a + (b - a) * (1 - part) / 2, b - (b - a) * (1 - part) / 2) for a, b in gaps]

    def bands(self) -> list[Span]:
        """Where each line's ink may be. Of some lines only one side was seen, and either one."""
        width = median_high(end - start for start, end in self.lines)
        return [(min(a, b - width) - 1, max(b, a + width) + 1) for a, b in self.lines]

    def reach(self, start: float, end: float) -> "Axis":
        """With as many more cells as fit between these limits."""
        first, last = self.lines[0], self.lines[-1]
        before = range(-int((first[1] - start) / self.pitch + _SLACK), 0)
        after = range(1, int((end - last[0]) / self.pitch + _SLACK) + 1)
        head = (_moved(first, steps * self.pitch) for steps in before)
        tail = (_moved(last, steps * self.pitch) for steps in after)
        return Axis((*head, *self.lines, *tail), self.pitch)

    def widen(self, cells: int, length: int) -> "Axis":
        start, end = self.lines[0][0] - cells * self.pitch, self.lines[-1][1] + cells * self.pitch
        return self.reach(max(start, 0), min(end, length))

    def lopsided(self, length: int) -> tuple[bool, bool]:
        """Whether the margin before it, or after it, is wider than the other by a cell."""
        if fmean(end - start for start, end in self.lines) >= 1:
            return False, False  # a rule shows where the grid ends
        spare = (self.lines[0][0] - (length - self.lines[-1][1])) / self.pitch
        return spare > 1 - _SLACK, -spare > 1 - _SLACK

    def is_ruled_finely(self) -> bool:
        return fmean(end - start for start, end in self.lines) < self.pitch / 3

    def fills(self, length: int) -> bool:
        return max(self.lines[0][0], length - self.lines[-1][1]) <= max(1, self.pitch * _SLACK / 2)


def changes(strip: Image.Image, top: int) -> list[int]:
    """Every column and every row of pixels that differs from the one before."""
    across, down = steps(strip)
    cols, rows = across.getprojection()[0], down.getprojection()[1]
    return [*compress(count(), cols), *compress(count(top), rows)]


def steps(image: Image.Image) -> Iterator[Image.Image]:
    """How each pixel differs from the one to its left, and then from the one above."""
    for offset in (1, 0), (0, 1):
        shifted = image.copy()
        shifted.paste(image, offset)
        yield ImageChops.difference(image, shifted)


def averages(image: Image.Image, cols: Sequence[Span], rows: Sequence[Span]) -> Image.Image:
    """One pixel for each column and row: the mean of what lies there."""
    return squeeze(squeeze(image, rows).transpose(Image.Transpose.TRANSPOSE), cols).transpose(
        Image.Transpose.TRANSPOSE
    )


def squeeze(image: Image.Image, rows: Sequence[Span]) -> Image.Image:
    """One row of pixels for each span of rows."""
    squeezed = Image.new(image.mode, (image.width, len(rows)))
    for at, (start, end) in enumerate(rows):
        top = min(max(round(start), 0), image.height - 1)
        band = image.crop((0, top, image.width, min(max(round(end), top + 1), image.height)))
        squeezed.paste(band.resize((image.width, 1), Image.Resampling.BOX), (0, at))
    return squeezed


def surroundings(cols: Axis, rows: Axis, cell: tuple[int, int]) -> Box:
    """A cell and the lines round it."""
    xs, ys, (row, col) = cols.bands(), rows.bands(), cell
    return round(xs[col][0]), round(ys[row][0]), round(xs[col + 1][1]), round(ys[row + 1][1])


def tighten(edges: Image.Image, box: Box) -> Box | None:
    """The box without its blank margin."""
    inner = edges.crop(box).getbbox()
    return inner and (box[0] + inner[0], box[1] + inner[1], box[0] + inner[2], box[1] + inner[3])


def split(edges: Image.Image, box: Box) -> list[Box]:
    """The two sides of the widest blank band, as under a title."""
    left, top, right, bottom = box
    cols, rows = (_runs([not edge for edge in side]) for side in edges.crop(box).getprojection())
    cuts = [
        (b - a, [(left, top, left + a, bottom), (left + b, top, right, bottom)]) for a, b in cols
    ]
    cuts += [
        (b - a, [(left, top, right, top + a), (left, top + b, right, bottom)]) for a, b in rows
    ]
    return max(cuts)[1] if cuts else []


def unframed(box: Box) -> Box:
    left, top = box[0] + _FRAME, box[1] + _FRAME
    return left, top, max(left, box[2] - _FRAME), max(top, box[3] - _FRAME)


def propose(across: Image.Image, down: Image.Image, box: Box) -> Iterator[tuple[Axis, Axis]]:
    """Columns and rows that the edges in this box allow, likeliest first."""
    left, top, right, bottom = box
    upright = across.crop(box).reduce((1, bottom - top)).tobytes()
    level = down.crop(box).reduce((right - left, 1)).tobytes()
    for strength in _STRENGTHS:
        choices = _lines(upright, left, strength), _lines(level, top, strength)
        for xs, ys in product(*choices):
            if pitches := _pitches(xs, ys):
                cols, rows = _axis(xs, pitches[0]), _axis(ys, pitches[1])
                if len(xs + ys) > _SEEN * len(cols.lines + rows.lines):
                    yield cols.reach(left, right), rows.reach(top, bottom)


def _lines(profile: bytes, origin: int, strength: float) -> list[list[Span]]:
    """Ways to make lines of the edges: two close ones may be the sides of one wall or rule."""
    least = max(profile) * strength
    edges = [(origin + a, origin + b - 1) for a, b in _runs([edge > least for edge in profile])]
    gaps = sorted({after[0] - before[1] for before, after in pairwise(edges)})
    widths = [gap for gap, wider in pairwise(gaps) if wider > gap * (1 + _SLACK)]
    ways = (_joined(edges, width) for width in reversed([0, *widths[:4]]))
    return [_evened(lines) for lines in ways if len(lines) >= _FEWEST_LINES]


def _joined(edges: list[tuple[int, int]], width: int) -> list[Span]:
    lines: list[Span] = []
    for start, end in edges:
        is_close = lines and start - lines[-1][1] <= width
        lines.append((lines.pop()[0] if is_close else start, end))
    return lines


def _evened(lines: list[Span]) -> list[Span]:
    """Of a thick border, or one with a frame close outside it, keep the inner side."""
    first, *inner, last = lines
    width = max(end - start for start, end in inner)
    return [
        (max(first[0], first[1] - width), first[1]),
        *inner,
        (last[0], min(last[1], last[0] + width)),
    ]


def _pitches(xs: list[Span], ys: list[Span]) -> tuple[float, float] | None:
    """A cell's width and height. Cells are square unless many lines say otherwise."""
    width, height = _pitch(xs), _pitch(ys)
    side = min(width, height)
    is_plain = len(xs if width > height else ys) > _FEWEST_LINES + 1
    for pitches in [(width, height), (side, side)][:: 1 if is_plain else -1]:
        if _fits(xs, pitches[0]) and _fits(ys, pitches[1]):
            return pitches
    return None


def _pitch(lines: list[Span]) -> float:
    """The mean distance between lines that are one cell apart."""
    gaps = _gaps(lines)
    limit = 1.5 * min(gaps)
    return fmean(gap for gap in gaps if gap <= limit)


def _fits(lines: list[Span], pitch: float) -> bool:
    """Whether these are lines of an even grid."""
    if pitch < _SMALLEST_CELL or any(end - start > pitch / 2 for start, end in lines):
        return False
    gaps = _gaps(lines)
    errors = (abs(gap - max(1, round(gap / pitch)) * pitch) for gap in gaps)
    return max(errors) <= max(1, pitch * _SLACK)


def _axis(seen: list[Span], pitch: float) -> Axis:
    """Fill in the lines that do not show, because the cells on both sides are alike."""
    lines = []
    for line, gap in zip(seen, _gaps(seen), strict=False):
        cells = round(gap / pitch)
        lines += [_moved(line, gap * step / cells) for step in range(cells)]
    return Axis((*lines, seen[-1]), pitch)


def _gaps(lines: list[Span]) -> list[float]:
    return [(sum(after) - sum(before)) / 2 for before, after in pairwise(lines)]


def _moved(line: Span, distance: float) -> Span:
    return line[0] + distance, line[1] + distance


def _runs(flags: list[bool]) -> list[tuple[int, int]]:
    """Where each run of true flags starts and stops."""
    runs, at = [], 0
    for flag, run in groupby(flags):
        length = len(list(run))
        if flag:
            runs.append((at, at + length))
        at += length
    return runs
