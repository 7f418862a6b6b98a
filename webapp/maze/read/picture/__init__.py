"""PNG and JPEG pictures. A grid is taken only if it redraws the picture."""

from PIL import Image, ImageChops

from webapp.maze.read.picture import lattice
from webapp.maze.read.picture.blocks import read_blocks
from webapp.maze.read.picture.colours import MOST_TINTS
from webapp.maze.read.picture.lattice import Axis
from webapp.maze.read.picture.loading import load
from webapp.maze.read.picture.masks import NEAR, area_of, is_walled, lit, lit_share, unlit
from webapp.maze.read.picture.plans import Plan, margin_readings, noted, sheets_of
from webapp.maze.read.picture.search import Search
from webapp.maze.read.sheet import Sheet
from webapp.words import InputError, _

_LARGEST_SKETCH = 100  # cells a side of a few loose blocks, which may fit a coarser grid by chance


def read_sheets(data: bytes) -> list[Sheet]:
    """The mazes that a picture could show, likeliest first."""
    image, pixels = load(data)
    plans = _read_pixels(pixels) if pixels else []
    if not (pixels and plans and _is_fine(pixels)):
        plans = _choose(plans, Search(image).plans())
    if not plans:
        raise InputError(
            _(
                "No maze was found in this picture. It needs an upright grid of equal cells, in plain colours, with dark walls on a light floor, and at most 1024 cells a side."
            )
        )
    return [sheet for plan in plans for sheet in sheets_of(plan)]


def _choose(by_pixel: list[Plan], by_grid: list[Plan]) -> list[Plan]:
    """Any sharp picture can be read by its pixels, so a coarser grid is the better evidence."""
    if not by_pixel or not by_grid:
        return by_pixel or by_grid
    fine, coarse = by_pixel[0].walls, by_grid[0].walls
    is_coarser = min(fine.width / coarse.width, fine.height / coarse.height) > 1.25
    if not is_coarser:
        return by_pixel
    if is_walled(coarse) or max(fine.size) > _LARGEST_SKETCH:
        return by_grid
    return by_pixel + [noted(plan, _("larger cells")) for plan in by_grid]


def _read_pixels(pixels: Image.Image) -> list[Plan]:
    """One pixel a cell. Here a blank edge is floor, unless it runs all round or outside a wall."""
    if _is_black_and_white(pixels) and (pixels.getcolors(4) or _is_fine(pixels)):
        plan = Plan(unlit(lit(pixels.getchannel(0), NEAR)))
        box = plan.walls.getbbox() or (0, 0, 0, 0)
        is_ringed = min(box[0], box[1], pixels.width - box[2], pixels.height - box[3]) > 0
        plans = margin_readings(plan)
        return plans if is_ringed else plans[:1]
    counts = sorted(count for count, _colour in pixels.getcolors(4 * MOST_TINTS) or [])
    if sum(counts[-2:]) < area_of(pixels) / 2 or not _is_fine(pixels):
        return []
    cols, rows = (Axis(tuple((at, at) for at in range(side + 1)), 1) for side in pixels.size)
    return read_blocks(pixels, cols, rows)


def _is_black_and_white(image: Image.Image) -> bool:
    shades = [0] * NEAR + [128] * (256 - 2 * NEAR) + [255] * NEAR
    colours = {colour for _count, colour in image.point(shades * 3).getcolors() or []}
    return colours <= {(0, 0, 0), (255, 255, 255)}


def _is_fine(pixels: Image.Image) -> bool:
    """Whether so much is one pixel wide that a cell cannot be wider."""
    across, down = (lit(step, NEAR) for step in lattice.steps(pixels.convert("L")))
    twice = (across, ImageChops.offset(across, 1, 0)), (down, ImageChops.offset(down, 0, 1))
    return sum(lit_share(ImageChops.darker(*pair)) for pair in twice) > 0.3
