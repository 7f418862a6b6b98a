"""Try the grids that a picture's edges propose, in the whole of it and in its parts."""

from functools import reduce
from statistics import fmean

from PIL import Image, ImageChops

from webapp.maze.read.picture import lattice
from webapp.maze.read.picture.blocks import read_blocks
from webapp.maze.read.picture.lattice import FAINT, Axis, Box
from webapp.maze.read.picture.masks import RARE, area_of, is_walled
from webapp.maze.read.picture.plans import Plan, noted
from webapp.maze.read.picture.thin_walls import read_thin_walls
from webapp.words import _

_MOST_CUTS = 6  # to free a maze from the titles, labels and frames round it


class Search:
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

    def plans(self) -> list[Plan]:
        found = self._within((0, 0, *self.image.size), _MOST_CUTS)
        if found and all(plans == found[0] for plans in found):
            return found[0]
        return [
            noted(plan, _("maze {number}", number=number))
            for number, plans in enumerate(found, 1)
            for plan in plans
        ]

    def _within(self, area: Box, cuts: int, is_framed: bool = False) -> list[list[Plan]]:
        """The readings of each maze in an area."""
        box = lattice.tighten(self.edges, area)
        if not box or (box[2] - box[0]) * (box[3] - box[1]) < area_of(self.image) * RARE / 2:
            return []
        parts = lattice.split(self.edges, box) if cuts else []
        found = [plans for part in parts for plans in self._within(part, cuts - 1, is_framed)]
        if found and all(is_walled(plans[0].walls) for plans in found):
            return found
        if plans := self._read(box):  # with no border, a blank band may be a row of the maze
            is_titled = len(found) == 1 and any(p.walls == found[0][0].walls for p in plans)
            return found if is_titled else [plans]
        return found if parts or is_framed else self._within(lattice.unframed(box), cuts, True)

    def _read(self, box: Box) -> list[Plan]:
        tried = set()
        for across, down in self.tones:
            for grid in lattice.propose(across, down, box):
                if grid not in tried:
                    if plans := read_thin_walls(self.image, *grid) or self._read_blocks(*grid):
                        return plans
                    tried.add(grid)
        return []

    def _read_blocks(self, cols: Axis, rows: Axis) -> list[Plan]:
        """If whole cells fill the picture, what looked like a margin may be its outer cells."""
        if not (cols.is_ruled_finely() and rows.is_ruled_finely()):
            return []
        width, height = self.image.size
        all_cols, all_rows = cols.reach(0, width), rows.reach(0, height)
        is_filled = all_cols.fills(width) and all_rows.fills(height)
        plans = read_blocks(self.image, all_cols, all_rows) if is_filled else []
        plans = plans or read_blocks(self.image, cols, rows)
        return [] if any(_is_doubled(plan.walls) for plan in plans) else plans


def _is_doubled(walls: Image.Image) -> bool:
    """Whether its rows or columns come in like pairs, as when stray edges halve every cell."""
    across, down = lattice.steps(walls)
    changes = (
        [at % 2 for at, changed in enumerate(side) if changed]
        for side in (across.getprojection()[0], down.getprojection()[1])
    )
    return any(len(odd) > 5 and abs(fmean(odd) - 0.5) > 0.35 for odd in changes)
