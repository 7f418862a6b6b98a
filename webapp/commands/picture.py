"""A finished search, drawn and told for a terminal."""

from collections.abc import Iterator
from itertools import pairwise

from webapp.maze.grid import Cell, show
from webapp.search.conventions import DIRECTIONS
from webapp.search.method import Method
from webapp.search.trace import Trace

WIDEST_PICTURE = 120
_ARROWS = {(way.rows, way.cols): way.arrow for way in DIRECTIONS}
_COLOURS = {"#": "100;90", "x": "2", "o": "36", "S": "1;32", "E": "1;31"}
_PATH_COLOUR = "1;35"


def describe(method: Method, trace: Trace, colour: bool, exit_first: bool) -> Iterator[str]:
    paths = trace.paths
    if max(trace.maze.rows, trace.maze.cols) <= WIDEST_PICTURE:
        yield ""
        for row in _symbols(trace, paths[0] if paths else []):
            yield "".join(_paint(symbol) if colour else f"{symbol} " for symbol in row).rstrip()
        yield "\n# wall   o visited   x dead end   arrows: the path\n"
    for number, path in enumerate(paths, 1):
        name = f"Path {number}" if len(paths) > 1 else "Path"
        yield f"{name}, {len(path) - 1} steps: {_route(path[::-1] if exit_first else path)}"
    if trace.maze.weighted and paths:
        yield f"Cost: {trace.cost}." + (
            "" if method.solver.promise == "cheapest" else " This solver ignores costs."
        )
    if trace.truncated:
        yield f"The search was cut short at its limit, after {len(paths):,} paths."
    elif not paths:
        yield "There is no route from the start to the exit."
    yield f"Cells explored: {method.explored(trace):,}. Peak container size: {trace.peak:,}."


def _arrow(source: Cell, target: Cell) -> str:
    return _ARROWS[target[0] - source[0], target[1] - source[1]]


def _route(path: list[Cell]) -> str:
    return show(path[0]) + "".join(f" {_arrow(a, b)} {show(b)}" for a, b in pairwise(path))


def _symbols(trace: Trace, path: list[Cell]) -> list[list[str]]:
    maze = trace.maze
    rows = [["#.23456789"[cost] for cost in line] for line in maze.lines()]
    for action, (row, col), _direction, _side in trace:
        if action.mark in ("visited", "dead-end"):
            rows[row][col] = "o" if action.mark == "visited" else "x"
    for cell, following in pairwise(path):
        rows[cell[0]][cell[1]] = _arrow(cell, following)
    for (row, col), letter in (maze.exit, "E"), (maze.start, "S"):
        rows[row][col] = letter
    return rows


def _paint(symbol: str) -> str:
    code = _PATH_COLOUR if symbol in _ARROWS.values() else _COLOURS.get(symbol, "0")
    return f"\x1b[{code}m{symbol} \x1b[0m"
