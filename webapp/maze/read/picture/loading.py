"""Decode a picture within the memory that one request may take."""

import io
import math
import struct
import warnings

from PIL import Image, ImageOps

from webapp.maze.grid import MAX_SIDE
from webapp.maze.read.picture import lattice
from webapp.words import InputError, _

MAX_PIXELS = 4100 * 4100
_LONGEST_SIDE = 32_000  # a picture one pixel wide costs far more than its pixels
_WORKING_SIDE = 2050  # a larger picture is shrunk before its grid is looked for
_DRAFT_SIDE = 1500  # a JPEG of twice this is decoded at half size
_STRIP_PIXELS = 250_000


def load(data: bytes) -> tuple[Image.Image, Image.Image | None]:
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
