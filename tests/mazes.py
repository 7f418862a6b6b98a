"""Mazes for tests, and independent ways to work out what is true of them."""

from types import SimpleNamespace

import networkx as nx
from hypothesis import strategies as st

from webapp.maze.grid import Maze
from webapp.maze.read import read_text
from webapp.search.events import events
from webapp.search.method import Method
from webapp.search.report import summary
from webapp.tutor.lessons import library

LOOPS = "######\n#S...#\n#.##.#\n#....#\n#.#.E#\n######\n"
NO_ROUTE = "S.#.\n..#E\n"
MOVES = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}

orders = st.permutations("RDLU").map("".join)


def maze_of(text):
    return read_text(text).maze


def example(name):
    """The maze and the solver of a built-in example."""
    setup = library.original(name).scenes[0].setup
    return SimpleNamespace(maze=setup.maze, method=setup.methods[0])


def room(side):
    return Maze(side, side, bytes([1]) * side**2, (0, 0), (side - 1, side - 1))


@st.composite
def mazes(draw, side=8, costs=(1,)):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    random = draw(st.randoms(use_true_random=True))
    density = random.choice([0.1, 0.25, 0.4])
    cells = [0 if random.random() < density else random.choice(costs) for _ in range(rows * cols)]
    ends = [random.randrange(rows * cols) for _ in "SE"]
    for end in ends:
        cells[end] = cells[end] or 1
    return Maze(rows, cols, bytes(cells), *(divmod(end, cols) for end in ends))


def open_cells(maze):
    return {divmod(at, maze.cols) for at, cost in enumerate(maze.cells) if cost}


def graph(maze, diagonal=False):
    whole = nx.grid_2d_graph(maze.rows, maze.cols)
    if diagonal:
        whole = nx.strong_product(nx.path_graph(maze.rows), nx.path_graph(maze.cols))
    return whole.subgraph(open_cells(maze))


def solve(maze, **options):
    method = Method.parse(options)
    trace = method.run(maze)
    return summary(method, trace, "") | {
        "paths": trace.paths,
        "events": list(events(method, trace)),
    }


def containers(result):
    """The container's cells after each step, oldest first, from the public events alone."""
    held, after = [], {0: []}
    for event in result["events"]:
        if event["op"] == "push":
            held.append(event["cell"])
        elif event["op"] == "pop":
            assert held.pop(0 if result["solver"] == "bfs" else -1) == event["cell"]
        after[event["step"]] = held.copy()
    return after
