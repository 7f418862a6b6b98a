"""Read a maze from whatever a course or a judge hands out. The rules are in docs/formats.md."""

from dataclasses import dataclass

from webapp.maze import files
from webapp.maze.grid import Maze, parse_cell, show
from webapp.maze.read import endpoints, walls
from webapp.maze.read import text as text_layouts
from webapp.maze.read.sheet import Ambiguity, Hints, Sheet
from webapp.words import _

__all__ = ["Ambiguity", "Hints", "Reading", "parse_hints", "read_file", "read_text"]

_NO_HINTS = Hints()


@dataclass(frozen=True)
class Reading:
    maze: Maze
    read_as: str
    floor: str | None  # the open symbol, which `--wall` can swap in


def parse_hints(wall: str | None, start: str | None, end: str | None) -> Hints:
    return Hints(
        wall or None, parse_cell(start) if start else None, parse_cell(end) if end else None
    )


def read_file(data: bytes, hints: Hints = _NO_HINTS) -> Reading:
    files.check_length(len(data))
    if data.startswith(b"\x89PNG"):
        from webapp.maze.read import picture

        return _interpret(picture.read_sheet(data), hints)
    return read_text(files.to_text(data), hints)


def read_text(text: str, hints: Hints = _NO_HINTS) -> Reading:
    sheet, note = text_layouts.read_sheet(text, hints.wall)
    has_costs = note.wall is not None and hints.wall in (None, note.wall)
    hints = Hints(hints.wall or note.wall, hints.start or note.start, hints.exit or note.exit)
    return _interpret(sheet, hints, has_costs)


def _interpret(sheet: Sheet, hints: Hints, has_costs: bool = False) -> Reading:
    legend = walls.read_legend(sheet, hints, has_costs)
    grid = walls.build(sheet, legend.wall, legend.costs)
    floor = sheet.name(legend.floor) if legend.floor and legend.wall else None
    try:
        placed = endpoints.place(sheet, grid, hints, legend.starts, legend.exits)
    except Ambiguity as question:
        question.floor = floor
        raise
    (start, start_source), (end, exit_source) = placed["start"], placed["exit"]
    wall = _("“{symbol}” is wall", symbol=sheet.name(legend.wall)) if legend.wall else _("no walls")
    read_as = _(
        "Read as {kind}: {wall}; start {start} {start_source}; exit {exit} {exit_source}.",
        kind=sheet.kind,
        wall=wall,
        start=show(start),
        start_source=start_source,
        exit=show(end),
        exit_source=exit_source,
    )
    return Reading(Maze(grid.rows, grid.cols, grid.cells, start, end), read_as, floor)
