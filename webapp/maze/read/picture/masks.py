"""A mask is an image that is lit where something holds. These make masks and measure them."""

from PIL import Image, ImageOps, ImageStat

Colour = tuple[int, int, int]
NEAR = 64  # colours that differ by less, in every channel, are one
MOSTLY = 0.75
RARE = 0.05


unlit = ImageOps.invert


def distance(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def unlike(image: Image.Image, colour: Colour, by: float) -> Image.Image:
    """Lit where the picture is this far from a colour, in any channel."""
    table = [255 * (abs(shade - channel) >= by) for channel in colour for shade in range(256)]
    return lit(image.point(table).convert("L"), 1)


def lit(image: Image.Image, least: float) -> Image.Image:
    return image.point([255 * (shade >= least) for shade in range(256)])


def count_lit(mask: Image.Image) -> int:
    return mask.histogram()[255]


def lit_share(image: Image.Image) -> float:
    return ImageStat.Stat(image).mean[0] / 255


def area_of(image: Image.Image) -> int:
    return image.width * image.height


def edges_of(mask: Image.Image) -> list[Image.Image]:
    w, h = mask.size
    return list(map(mask.crop, [(0, 0, 1, h), (0, 0, w, 1), (w - 1, 0, w, h), (0, h - 1, w, h)]))


def is_walled(walls: Image.Image) -> bool:
    """Whether its border is wall, but for a way in and a way out."""
    gaps = sum(area_of(side) - count_lit(side) for side in edges_of(walls))
    return gaps <= max(2, RARE * 2 * sum(walls.size))
