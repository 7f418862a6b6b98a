"""Still pictures for templates: mazes and QR codes, as SVG paths."""

import re
from collections.abc import Iterable

from webapp.maze.grid import Grid


def wall_path(grid: Grid) -> str:
    return _runs(grid.lines(), b"\0+")


def costly_cells(grid: Grid) -> list[tuple[int, int, int]]:
    found = re.finditer(b"[\2-\11]", grid.cells)
    return [(*divmod(cell.start(), grid.cols), cell[0][0]) for cell in found]


def qr_code(text: str) -> tuple[int, str]:
    """Its side and its path. The least error correction gives the largest squares."""
    import segno

    rows = [bytes(row) for row in segno.make_qr(text, error="l").matrix]
    return len(rows), _runs(rows, b"\1+")


def _runs(rows: Iterable[bytes], pattern: bytes) -> str:
    """A line through each run of cells, to be stroked one unit wide."""
    return "".join(
        f"M{run.start()} {y}.5H{run.end()}"
        for y, row in enumerate(rows)
        for run in re.finditer(pattern, row)
    )
