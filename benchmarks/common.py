"""Inputs, timing and tables for the benchmarks."""

import gc
import random
import time
from collections.abc import Callable, Iterable, Sequence

from webapp.maze.grid import Maze, has_route
from webapp.maze.read import read_text

SIDES = 21, 101, 501, 1001
SHAPES = "perfect", "open", "random", "corridor"


def maze_text(shape: str, side: int) -> str:
    """Native text of a solvable maze, from corner to corner."""
    for seed in range(100):
        rows = _rows(shape, side, random.Random(seed))
        rows[0][0], rows[-1][-1] = "S", "E"
        text = "\n".join(map("".join, rows)) + "\n"
        maze = read_text(text).maze
        if has_route(maze, maze.start, maze.exit):
            return text
    raise ValueError(shape)


def maze(shape: str, side: int) -> Maze:
    return read_text(maze_text(shape, side)).maze


def _rows(shape: str, side: int, noise: random.Random) -> list[list[str]]:
    if shape == "perfect":
        return _perfect(side, noise)
    if shape == "corridor":
        turns = {1: ["#"] * (side - 1) + ["."], 3: ["."] + ["#"] * (side - 1)}
        return [turns.get(row % 4, ["."] * side).copy() for row in range(side)]
    symbols = {"open": ".", "random": "...#", "weighted": "......##2359"}[shape]
    return [noise.choices(symbols, k=side) for _ in range(side)]


def _perfect(side: int, noise: random.Random) -> list[list[str]]:
    rows, stack = [["#"] * side for _ in range(side)], [(0, 0, 0, 0)]
    while stack:
        row, col, from_row, from_col = stack.pop()
        if 0 <= row < side and 0 <= col < side and rows[row][col] == "#":
            rows[row][col] = rows[(row + from_row) // 2][(col + from_col) // 2] = "."
            ways = noise.sample([(0, 2), (2, 0), (0, -2), (-2, 0)], 4)
            stack += [(row + down, col + across, row, col) for down, across in ways]
    return rows


def seconds(work: Callable[[], object], budget: float = 0.6) -> float:
    """The best of as many runs as fit the budget, and of two at least."""
    times: list[float] = []
    gc.collect()
    while len(times) < 2 or sum(times) < budget:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{2 if duration < 0.01 else 0}f} ms"


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
