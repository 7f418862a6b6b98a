"""Black and white PNG pictures, at one pixel a cell or any whole multiple."""

import io
import math
import warnings
from itertools import pairwise

from PIL import Image

from webapp.maze.grid import check_size
from webapp.maze.read.sheet import Sheet
from webapp.words import InputError, _

MAX_PIXELS = 4100 * 4100
_STRIP_PIXELS = 250_000
_NEAR = 64  # how far from pure black or white a channel may be
_SHADES = [0] * _NEAR + [128] * (256 - 2 * _NEAR) + [255] * _NEAR
_SYMBOLS = bytes.maketrans(b"\x00\xff", b"#.")


def read_sheet(data: bytes) -> Sheet:
    image = _black_and_white(_open(data))
    scale = math.gcd(_band(image), _band(image.transpose(Image.Transpose.TRANSPOSE)))
    height, width = image.height // scale, image.width // scale
    check_size(height, width)
    pixels = image.resize((width, height), Image.Resampling.NEAREST).tobytes()
    text = pixels.translate(_SYMBOLS).decode()
    rows = [text[at : at + width] for at in range(0, len(text), width)]
    return Sheet(_("a picture"), rows, range(1, height + 1), names={"BLACK": "#", "WHITE": "."})


def _open(data: bytes) -> Image.Image:
    too_large = InputError(_("This picture is too large: the limit is 4100 × 4100 pixels."))
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.width * image.height <= MAX_PIXELS:
            image.load()
            return image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(_("This PNG file is damaged.")) from error
    raise too_large


def _black_and_white(image: Image.Image) -> Image.Image:
    """A strip at a time, since each step on the whole picture could take 70 MB."""
    plain = Image.new("L", image.size)
    height = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, height):
        strip = image.crop((0, top, image.width, min(top + height, image.height)))
        plain.paste(_plain(strip), (0, top))
    return plain


def _plain(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    shades = image.convert("RGB").point(_SHADES * 3)
    colours = {colour for _count, colour in shades.getcolors() or []}
    if not colours <= {(0, 0, 0), (255, 255, 255)}:
        raise InputError(_("This picture has colours or greys. Only black and white can be read."))
    return shades.getchannel(0)


def _band(image: Image.Image) -> int:
    """The greatest height that every run of identical pixel rows is a multiple of."""
    pixels, width = image.tobytes(), image.width
    rows = (pixels[at : at + width] for at in range(0, len(pixels), width))
    edges = [at for at, (above, row) in enumerate(pairwise(rows), 1) if above != row]
    return math.gcd(image.height, *edges) if edges or len(set(pixels[:width])) > 1 else 1
