"""Maze text to full trace, beside libraries that build and search the grid with no trace."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

import networkx as nx
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order

from benchmarks.common import SHAPES, SIDES, maze_text, ms, seconds, table
from webapp.maze.grid import Cell
from webapp.maze.read import read_text
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace


def traced(text: str, solver: str) -> Trace:
    return Method(SOLVERS[solver]).run(read_text(text).maze)


def build(text: str) -> nx.Graph[Cell]:
    """From an edge list, which is quicker than grid_2d_graph less the walls."""
    cells = {(r, c): s for r, row in enumerate(text.split()) for c, s in enumerate(row) if s != "#"}
    edges = (((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in cells)
    return nx.Graph(edges)


def networkx_bfs(text: str, side: int) -> int:
    return len(nx.shortest_path(build(text), (0, 0), (side - 1, side - 1))) - 1


def scipy_bfs(text: str, side: int) -> None:
    free = np.frombuffer(text.replace("\n", "").encode(), np.uint8).reshape(side, side) != ord("#")
    ids = np.arange(side * side).reshape(side, side)
    across, down = ids[:, :-1][free[:, :-1] & free[:, 1:]], ids[:-1][free[:-1] & free[1:]]
    ends = np.concatenate([across, down]), np.concatenate([across + 1, down + side])
    edges = coo_array((np.ones(len(ends[0])), ends), shape=(side * side, side * side))
    breadth_first_order(edges.tocsr(), 0, directed=False)


def bfs_rows() -> Iterator[list[object]]:
    for side in SIDES:
        for shape in SHAPES:
            text = maze_text(shape, side)
            if side <= 101 and traced(text, "bfs").path_length != networkx_bfs(text, side):
                raise AssertionError("the two searches disagree")
            ours = seconds(partial(traced, text, "bfs"))
            theirs = seconds(partial(networkx_bfs, text, side))
            compiled = seconds(partial(scipy_bfs, text, side), 0.2)
            yield [side, shape, ms(ours), ms(theirs), f"{theirs / ours:.1f}x", ms(compiled)]


def networkx_bidirectional(text: str, side: int) -> int:
    return len(nx.bidirectional_shortest_path(build(text), (0, 0), (side - 1, side - 1))) - 1


def bidirectional_rows() -> Iterator[list[object]]:
    for side in 21, 101, 501:
        row: list[object] = [side]
        for text in (maze_text(shape, side) for shape in SHAPES):
            if traced(text, "bidirectional").path_length != networkx_bidirectional(text, side):
                raise AssertionError("the two searches disagree")
            ours = seconds(partial(traced, text, "bidirectional"))
            theirs = seconds(partial(networkx_bidirectional, text, side))
            row.append(f"{ms(ours)}, {theirs / ours:.1f}x")
        yield row


def solver_rows() -> Iterator[list[object]]:
    for side in SIDES:
        texts = [maze_text(shape, side) for shape in SHAPES]
        slowest = (max(seconds(partial(traced, t, name), 0.1) for t in texts) for name in SOLVERS)
        yield [side, *map(ms, slowest)]


def networkx_cheapest(text: str, side: int, solver: str) -> float:
    graph, rows, goal = (
        build(text),
        text.translate(str.maketrans(".SE", "111")).split(),
        (side - 1, side - 1),
    )

    def weight(_source: Cell, target: Cell, _edge: object) -> int:
        return int(rows[target[0]][target[1]])

    if solver == "dijkstra":
        return nx.single_source_dijkstra(graph, (0, 0), goal, weight=weight)[0]
    return nx.astar_path_length(
        graph, (0, 0), goal, lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]), weight
    )


def best_first_rows() -> Iterator[list[object]]:
    for side, shape in product((21, 101, 501), ("weighted", "perfect", "open")):
        text, row = maze_text(shape, side), list[object]((side, shape))
        for solver in "dijkstra", "astar":
            if side <= 101 and traced(text, solver).cost != networkx_cheapest(text, side, solver):
                raise AssertionError("the two searches disagree")
            ours = seconds(partial(traced, text, solver))
            row += (
                ms(ours),
                f"{seconds(partial(networkx_cheapest, text, side, solver)) / ours:.1f}x",
            )
        yield row


def all_paths_row() -> list[object]:
    text = maze_text("open", 5)
    ours = seconds(partial(traced, text, "all-paths"))
    theirs = seconds(lambda: list(nx.all_simple_paths(build(text), (0, 0), (4, 4))))
    return [len(traced(text, "all-paths").found), ms(ours), ms(theirs), f"{theirs / ours:.1f}x"]


def main() -> None:
    heads = ["Side", "Maze", "Mazetrace", "networkx", "Ratio", "scipy"]
    table("Text to full BFS trace", heads, bfs_rows())
    table(
        "Traced, beside networkx",
        ["Side", "Maze", "Dijkstra", "Ratio", "A*", "Ratio"],
        best_first_rows(),
    )
    table("Bidirectional, beside networkx's", ["Side", *SHAPES], bidirectional_rows())
    table("Each solver, on its slowest of the four mazes", ["Side", *SOLVERS], solver_rows())
    table(
        "All paths of an open 5 x 5", ["Paths", "Mazetrace", "networkx", "Ratio"], [all_paths_row()]
    )
