"""Making, reading and counting mazes."""

import io
from collections.abc import Iterator
from functools import partial

import openpyxl
from mazelib.generate import BacktrackingGenerator, Division, Kruskal, Prims, Wilsons
from PIL import Image

from benchmarks.common import maze, ms, seconds, table
from webapp.maze import write
from webapp.maze.generate import GENERATORS, Recipe
from webapp.maze.grid import Maze
from webapp.maze.read import read_file
from webapp.search.conventions import Conventions
from webapp.search.counting import OutOfReach, count_paths
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS

# mazelib's Kruskal and Wilson slow sharply with size, so they are compared at a smaller one.
PEERS = {
    "backtracker": (BacktrackingGenerator.BacktrackingGenerator, 501),
    "prim": (Prims.Prims, 501),
    "division": (Division.Division, 501),
    "kruskal": (Kruskal.Kruskal, 101),
    "wilson": (Wilsons.Wilsons, 101),
}


def generator_rows() -> Iterator[list[object]]:
    for kind in GENERATORS:
        row: list[object] = [kind, ms(seconds(Recipe(kind, 501, 501, "bench").make))]
        if kind not in PEERS:
            yield [*row, "", "", ""]
            continue
        peer, side = PEERS[kind]
        ours = seconds(Recipe(kind, side, side, "bench").make)
        theirs = seconds(peer(side // 2, side // 2).generate)
        yield [*row, side, ms(theirs), f"{theirs / ours:.1f}x"]


def files_of(sample: Maze) -> Iterator[tuple[str, bytes]]:
    for name in "native", "judge", "c":
        yield name, write.FORMATS[name].write(sample).encode()
    rows = [[int(not cost) for cost in line] for line in sample.lines()]
    yield "CSV", "\r\n".join(",".join(map(str, row)) for row in rows).encode()
    picture, book, workbook = io.BytesIO(), openpyxl.Workbook(write_only=True), io.BytesIO()
    Image.frombytes("1", (sample.cols, sample.rows), sample.cells, "raw", "1;8").save(
        picture, "PNG"
    )
    yield "PNG", picture.getvalue()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(workbook)
    yield "xlsx", workbook.getvalue()


def import_rows() -> Iterator[list[object]]:
    sample = Recipe("kruskal", 1001, 1001, "bench").make()
    solving = seconds(partial(Method(SOLVERS["bfs"]).run, sample))
    for name, data in files_of(sample):
        if read_file(data).maze != sample:
            raise AssertionError(name)
        reading = seconds(partial(read_file, data))
        yield [name, ms(reading), f"{reading / solving:.2f}"]


def screenshot_rows() -> Iterator[list[object]]:
    """With a margin, and at a scale that is no whole number."""
    for side, pixels, kind in (
        (21, 700, "PNG"),
        (21, 700, "JPEG"),
        (101, 1900, "PNG"),
        (101, 1900, "JPEG"),
    ):
        sample, data = Recipe("kruskal", side, side, "bench").make(), io.BytesIO()
        cells = Image.frombytes("1", (side, side), sample.cells, "raw", "1;8").convert("RGB")
        slide = Image.new("RGB", (pixels + 140, pixels + 90), "white")
        slide.paste(cells.resize((pixels, pixels), Image.Resampling.NEAREST), (70, 45))
        slide.save(data, kind)
        if read_file(data.getvalue()).maze != sample:
            raise AssertionError(side, kind)
        yield [side, pixels, kind, ms(seconds(partial(read_file, data.getvalue())))]


def outcome(sample: Maze) -> str:
    try:
        return f"about 2^{count_paths(sample, Conventions()).bit_length() - 1}"
    except OutOfReach:
        return "out of reach"


def count_rows() -> Iterator[list[object]]:
    samples = {f"open {side}": maze("open", side) for side in (8, 10, 12, 1001)}
    samples["perfect 1001"] = maze("perfect", 1001)
    samples["braid 101, 10% loops"] = Recipe("braid", 101, 101, "bench", 10).make()
    for name, sample in samples.items():
        yield [name, outcome(sample), ms(seconds(partial(outcome, sample)))]


def main() -> None:
    table("Generators", ["Kind", "At 501", "Compared at", "mazelib", "Ratio"], generator_rows())
    table("Import at 1001 x 1001", ["File", "Time", "Of solving it"], import_rows())
    table("Screenshots", ["Cells", "Pixels", "File", "Time"], screenshot_rows())
    table("Counting paths", ["Maze", "Count", "Time"], count_rows())
