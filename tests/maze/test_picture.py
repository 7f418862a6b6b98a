"""Pictures are drawn here, in the styles that slides and plots have, and read back."""

import io
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, product

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter

from webapp.maze.read.picture import read_sheets
from webapp.words import InputError

WALLED = [
    "#.#######",
    "#...#...#",
    "###.#.#.#",
    "#...#.#.#",
    "#.###.#.#",
    "#.....#.#",
    "#######.#",
]
MARKED = ["#########", "#S..#...#", *WALLED[2:5], "#.....#E#", "#########"]
BORDERLESS = ["..#...#", "#.#.#..", "....#.#", ".##.#..", "...#.#.", "#......"]
SOLUTION = [(1, 1), (1, 3), (3, 3), (3, 1), (5, 1), (5, 5), (1, 5), (1, 7), (5, 7)]


@dataclass(frozen=True)
class Style:
    cell: int = 20
    thin: int = 0  # the width of even rows and columns
    wall: str = "black"
    floor: str = "white"
    rules: str | None = None
    margin: int = 0
    paper: str = "white"
    title: bool = False
    ends: str = "fill"
    hues: tuple[str, str] = ("#00b050", "red")
    solution: tuple = ()
    zoom: tuple[float, float] = (1, 1)
    resample: Image.Resampling = Image.Resampling.BICUBIC
    format: str = "PNG"


def draw(rows, style):
    xs, ys = (
        [0, *accumulate(style.cell if at % 2 else style.thin or style.cell for at in range(count))]
        for count in (len(rows[0]), len(rows))
    )
    extra = bool(style.rules)
    maze = Image.new("RGB", (xs[-1] + extra, ys[-1] + extra), style.floor)
    pen = ImageDraw.Draw(maze)
    if style.solution:
        middles = [((xs[c] + xs[c + 1]) // 2, (ys[r] + ys[r + 1]) // 2) for r, c in style.solution]
        pen.line(middles, "red", 3)
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            box = xs[c], ys[r], xs[c + 1] - 1, ys[r + 1] - 1
            if symbol == "#":
                pen.rectangle(box, style.wall)
            elif symbol in "SE":
                draw_end(pen, box, symbol, style)
            elif symbol == "*":
                pen.rectangle(box, "gold")
            if style.rules:
                pen.rectangle((xs[c], ys[r], xs[c + 1], ys[r + 1]), outline=style.rules)
    return on_slide(maze, style)


def draw_end(pen, box, symbol, style):
    colour = style.hues[symbol == "E"]
    middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    if style.ends == "fill":
        pen.rectangle(box, colour)
    elif style.ends == "dot":
        pen.circle(middle, style.cell * 0.3, colour)
    else:
        pen.text(middle, symbol, colour, anchor="mm", font_size=style.cell * 0.8)


def on_slide(maze, style):
    top = style.margin + 37 * style.title
    size = maze.width + 2 * style.margin, maze.height + style.margin + top
    slide = Image.new("RGB", size, style.paper)
    slide.paste(maze, (style.margin, top))
    if style.title:
        ImageDraw.Draw(slide).text((style.margin + 5, 6), "Figure 3: a maze", "#222", font_size=17)
    size = round(slide.width * style.zoom[0]), round(slide.height * style.zoom[1])
    return slide.resize(size, style.resample)


def saved(image, format="PNG"):
    data = io.BytesIO()
    image.save(data, format, quality=80, compress_level=1)
    return data.getvalue()


def readings(rows, style):
    sheets = read_sheets(saved(draw(rows, style), style.format))
    assert len({sheet.kind for sheet in sheets}) == len(sheets)
    return [sheet.rows for sheet in sheets]


STYLES = {
    "one pixel a cell": Style(cell=1),
    "a whole multiple": Style(cell=7),
    "a margin of one cell": Style(margin=20),
    "a margin of half a cell": Style(margin=10),
    "a coloured margin": Style(margin=20, paper="#3070c0"),
    "a margin like the walls": Style(margin=33, paper="black"),
    "light rules": Style(rules="#ccc"),
    "dark rules": Style(rules="black", wall="#777", margin=9),
    "white rules": Style(rules="white", margin=9),
    "a blurred fractional scale": Style(zoom=(1.37, 1.37)),
    "a sharp fractional scale": Style(zoom=(1.37, 1.37), resample=Image.Resampling.NEAREST),
    "wide cells": Style(zoom=(1.6, 1)),
    "navy on cream": Style(wall="navy", floor="#fff8dc", margin=13),
    "thin walls": Style(thin=2),
    "thin walls that divide a room": Style(thin=5, margin=10),
    "thin light walls": Style(thin=2, wall="white", floor="black", paper="black", margin=8),
    "a title": Style(title=True, margin=15),
    "JPEG": Style(format="JPEG", margin=11),
    "a large screenshot": Style(margin=30, zoom=(9.1, 9.1)),
}


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("rows", [WALLED, MARKED], ids=["gaps", "marks"])
def test_a_style_is_read_without_a_question(rows, name):
    assert readings(rows, STYLES[name]) == [rows]


@pytest.mark.parametrize("thin", [0, 2])
@pytest.mark.parametrize("ends", ["dot", "letter"])
def test_green_is_the_start_and_red_the_exit(ends, thin):
    assert readings(MARKED, Style(ends=ends, thin=thin)) == [MARKED]


@pytest.mark.parametrize("style", [Style(hues=("blue", "orange")), Style(hues=("red", "red"))])
def test_other_marks_are_offered_both_ways_round(style):
    swapped = [row.translate(str.maketrans("SE", "ES")) for row in MARKED]
    assert readings(MARKED, style) == [MARKED, swapped]


@pytest.mark.parametrize("style", [Style(), Style(thin=2), Style(wall="navy")])
def test_a_drawn_solution_is_floor(style):
    assert readings(MARKED, replace(style, solution=SOLUTION)) == [MARKED]


def test_painted_cells_are_floor_if_they_join_up_and_otherwise_a_question():
    joined = [WALLED[0], "#***#...#", "###*#.#.#", *WALLED[3:]]
    assert readings(joined, Style()) == [WALLED]
    apart = [WALLED[0], "#...*...#", "#**.*.#.#", *WALLED[3:]]
    as_floor, as_wall = readings(apart, Style())
    assert (as_floor[1], as_wall) == ("#.......#", WALLED)


@pytest.mark.parametrize("cell", [1, 6])
@pytest.mark.parametrize(
    "rows", [["." * 7, *BORDERLESS], [row + ".." for row in BORDERLESS], ["...", ".#.", "..."]]
)
def test_an_open_edge_is_kept(rows, cell):
    assert readings(rows, Style(cell=cell)) == [rows]


@pytest.mark.parametrize("cell", [1, 20])
def test_a_blank_ring_round_a_maze_with_no_border_is_a_question(cell):
    ringed = ["." * 9, *(f".{row}." for row in BORDERLESS), "." * 9]
    assert readings(BORDERLESS, Style(cell=cell, margin=cell))[:2] == [ringed, BORDERLESS]


def test_a_light_border_round_dark_corridors_is_a_question():
    assert WALLED in readings(WALLED, Style(wall="#fde725", floor="#440154"))[1:]


def test_light_walls_on_a_dark_slide_are_offered():
    style = Style(wall="#ddd", floor="#222", paper="#222", margin=33)
    rows = [row.replace("S", ".").replace("E", ".") for row in MARKED]
    assert rows in readings(rows, style)


def test_a_margin_that_is_wider_on_one_side_may_hold_open_cells():
    rows = [row + "." for row in BORDERLESS]
    assert readings(rows, Style(margin=27))[:2] == [BORDERLESS, rows]


def test_a_plot_is_found_inside_its_frame_and_labels():
    plot = draw(WALLED, Style(thin=2, cell=40, margin=50))
    pen = ImageDraw.Draw(plot)
    pen.rectangle((35, 35, plot.width - 36, plot.height - 36), outline="black")
    for at in range(4):
        pen.text((60 + 42 * at, plot.height - 28), str(at), "black")
    assert [sheet.rows for sheet in read_sheets(saved(plot))] == [WALLED]


def test_two_mazes_are_both_offered():
    page = Image.new("RGB", (450, 200), "white")
    page.paste(draw(WALLED, Style()), (10, 10))
    page.paste(draw(MARKED, Style()), (241, 37))
    assert [sheet.rows for sheet in read_sheets(saved(page))] == [WALLED, MARKED]


def test_a_solution_that_is_lighter_than_the_floor_adds_no_rooms():
    assert readings(MARKED, Style(thin=1, floor="#dcdcdc", solution=SOLUTION)) == [MARKED]


def test_a_piece_of_a_table_is_not_taken_for_the_maze():
    slide = draw(MARKED, Style(margin=10))
    for y in range(28, 140, 20):
        ImageDraw.Draw(slide).rectangle((0, y, slide.width, y + 3), "white")
    assert [sheet.rows for sheet in read_sheets(saved(slide))] == [MARKED]


def test_a_large_maze_is_read_at_one_pixel_a_cell():
    rows = carved(random.Random(4), rooms=(40, 40))
    assert readings(rows, Style(cell=1)) == [rows]


def test_a_jpeg_is_turned_the_way_its_camera_says():
    data, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    draw(MARKED, Style()).rotate(180).save(data, "JPEG", exif=exif)
    assert read_sheets(data.getvalue())[0].rows == MARKED


def half_cells():
    image = draw(WALLED, Style(cell=40))
    image.paste("black", (100, 40, 120, 80))
    return image.resize((371, 289))


def blank():
    return Image.new("1", (1100, 1100), 1)


def round_maze():
    image = Image.new("RGB", (800, 800), "white")
    for ring in range(1, 9):
        box = 400 - 45 * ring, 400 - 45 * ring, 400 + 45 * ring, 400 + 45 * ring
        ImageDraw.Draw(image).arc(box, 70 * ring, 70 * ring + 330, "black", 6)
    return image.reduce(2)


def photo():
    noise = Image.frombytes("RGB", (40, 30), random.Random(1).randbytes(3600))
    return noise.resize((400, 300), Image.Resampling.BICUBIC).filter(ImageFilter.SHARPEN)


def tilted():
    return draw(WALLED, Style(margin=30)).rotate(8, Image.Resampling.BICUBIC, fillcolor="white")


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("picture", [half_cells, blank, round_maze, photo, tilted])
def test_what_is_no_grid_is_refused(picture, format):
    with pytest.raises(InputError, match="No maze was found"):
        read_sheets(saved(picture(), format))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_damaged_file_is_refused(format):
    with pytest.raises(InputError, match=f"{format} file is damaged"):
        read_sheets(saved(photo(), format)[:900])


def test_a_mangled_jpeg_is_read_or_cleanly_refused():
    data, exif = io.BytesIO(), Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72.0})
    draw(WALLED, Style(cell=5)).save(data, "JPEG", exif=exif)
    for at, byte in product(range(2, 90), (0, 2, 255)):
        mangled = bytearray(data.getvalue())
        mangled[at] = byte
        with suppress(InputError):
            read_sheets(bytes(mangled))


@pytest.mark.parametrize("size", [(4200, 4200), (1, 100_000)])
def test_a_huge_picture_is_refused(size):
    with pytest.raises(InputError, match="too large"):
        read_sheets(saved(Image.new("1", size)))


def carved(rng, rooms=(3, 8)):
    """A maze of rooms, with two gaps in its border or two marks."""
    height, width = 2 * rng.randint(*rooms) + 1, 2 * rng.randint(*rooms) + 1
    cells, stack = {(1, 1): "."}, [(1, 1)]
    while stack:
        r, c = stack[-1]
        near = (r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)
        if new := [
            (y, x) for y, x in near if 0 < y < height and 0 < x < width and (y, x) not in cells
        ]:
            y, x = rng.choice(new)
            cells[y, x] = cells[(r + y) // 2, (c + x) // 2] = "."
            stack.append((y, x))
        else:
            stack.pop()
    if rng.random() < 0.5:
        cells[0, 1] = cells[height - 1, width - 2] = "."
    else:
        cells[1, 1], cells[height - 2, width - 2] = "SE"
    return ["".join(cells.get((r, c), "#") for c in range(width)) for r in range(height)]


def scattered(rng):
    """Coin-flip walls. Each side has one, since nothing shows where a blank edge ends."""
    height, width = rng.randint(6, 14), rng.randint(6, 14)
    cells = [rng.choices("#.", (1, 2), k=width) for _row in range(height)]
    cells[0][2] = cells[-1][2] = cells[2][0] = cells[2][-1] = "#"
    return ["".join(row) for row in cells]


def random_case(seed):
    rng = random.Random(seed)
    has_rooms = rng.random() < 0.7
    thin = rng.choice([0, 0, 0, 1, 2, 4]) if has_rooms else 0
    zoom = rng.choice([1, rng.uniform(0.8, 1.6)])
    style = Style(
        cell=rng.randint(12, 24),
        thin=thin,
        wall=rng.choice(["black", "black", "#333", "navy", "#2c3e50", "#654321"]),
        floor=rng.choice(["white", "white", "#f5f0e0"]),
        rules=None if thin else rng.choice([None, None, "#ccc", "#888", "black"]),
        margin=rng.choice([0, rng.randint(1, 50), rng.randint(1, 50)]),
        paper=rng.choice(["white", "white", "#dde8f5", "#e0a040"]),
        title=rng.random() < 0.25,
        ends=rng.choice(["fill", "dot", "letter"]),
        zoom=(zoom, zoom),
        resample=rng.choice(list(Image.Resampling)),
        format=rng.choice(["PNG", "PNG", "JPEG"]),
    )
    return (carved if has_rooms else scattered)(rng), style


def outcome(rows, style):
    try:
        found = readings(rows, style)
    except InputError:
        return "refused"
    return "misread" if rows not in found else "right" if len(found) == 1 else "asked"


def test_random_pictures_are_never_read_as_another_maze():
    outcomes = {seed: outcome(*random_case(seed)) for seed in range(200)}
    assert [seed for seed, result in outcomes.items() if result == "misread"] == []
    counts = Counter(outcomes.values())
    assert counts["refused"] <= 4
    assert counts["right"] >= 180
