"""Right and wrong answers, in random layouts and among all that programs print round them.

What is right is decided by networkx and by the programs in buggy.py, never by the checker.
"""

import random
from collections import Counter
from itertools import pairwise, product

import networkx as nx
import pytest

from tests.mazes import MOVES, graph, open_cells
from tests.tutor.buggy import STEPS
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.tutor.checking.check import check
from webapp.tutor.checking.scope import Scope
from webapp.words import InputError

ROUNDS = 200
BEFORE = [
    "Maze solver, lab 3",
    "Exploring the maze...",
    "Searching for a path...",
    "Source: {start}\nDestination: {exit}",
    "入口坐标:{start}\n出口坐标:{exit}",
    "Solving {start} -> {exit}",
    "Enter the size of the maze: {rows} {cols}",
    "Enter the length of the maze: {cols}",
    "Prints -1 if there is no path",
    "Directions: up, down, left, right",
    "{maze}",
    "The maze:\n{maze}",
]
AFTER = [
    "Reached {exit} in {moves} steps",
    "Path length: {moves}",
    "路径长度：{cells}",
    "Cells visited: 412",
    "Time: 0.25 ms, max stack size 3",
    "Process exited with return value 0\nPress any key to continue . . .",
    "None",
]
HEADINGS = [
    "",
    "Path: ",
    "Path:\n",
    "Result:\n",
    "迷宫路径如下：\n",
    "Camino: ",
    "Path to {exit}: ",
]
CELLS = [
    "({},{})",
    "({}, {})",
    "[{}, {}]",
    "{{{},{}}}",
    "（{}，{}）",
    "{},{}",
    "r{}c{}",
    "({},{},1)",
]


def random_maze(dice):
    """With a route of at least six moves."""
    while True:
        rows, cols, border = dice.randint(4, 9), dice.randint(4, 9), dice.random() < 0.4
        cells = [
            dice.random() > 0.3 and not (border and (r in (0, rows - 1) or c in (0, cols - 1)))
            for r, c in product(range(rows), range(cols))
        ]
        places = [divmod(at, cols) for at, is_open in enumerate(cells) if is_open]
        if len(places) > 6:
            ends = dice.sample(places, 2) if dice.random() < 0.5 else (places[0], places[-1])
            maze = Maze(rows, cols, bytes(cells), *ends)
            if nx.single_source_shortest_path_length(graph(maze), maze.start).get(maze.exit, 0) > 5:
                return maze


def depth_first(maze, steps):
    """The stack after each push and pop."""
    stack, free = [maze.start], open_cells(maze) - {maze.start}
    stacks = [stack.copy()]
    while stack[-1] != maze.exit:
        beside = [(stack[-1][0] + dr, stack[-1][1] + dc) for dr, dc in steps]
        if cell := next((cell for cell in beside if cell in free), None):
            stack.append(cell), free.remove(cell)
        else:
            stack.pop()
        stacks.append(stack.copy())
    return stacks


class Printer:
    """One program's way of printing."""

    def __init__(self, maze, dice):
        self.maze, self.dice = maze, dice
        self.spelling, self.base = dice.choice(CELLS), dice.randint(0, 1)
        self.order = dice.choice([1, 1, -1])
        self.symbols = dice.choice(["#.*", "# .", "102", "01*", "X o", "█ +", "■□★"])
        self.gap = dice.choice(["", " ", "  "])

    def cell(self, cell):
        return self.spelling.format(*[n + self.base for n in cell][:: self.order])

    def line(self, cells):
        return " ".join(map(self.cell, cells))

    def picture(self, cells):
        wall, floor, mark = self.symbols
        return "\n".join(
            self.gap.join(
                mark if (r, c) in cells else floor if self.maze.cost((r, c)) else wall
                for c in range(self.maze.cols)
            )
            for r in range(self.maze.rows)
        )

    def fill(self, text, path):
        maze, ends = self.maze, {"start": self.cell(path[0]), "exit": self.cell(self.maze.exit)}
        sizes = {"rows": maze.rows, "cols": maze.cols, "moves": len(path) - 1, "cells": len(path)}
        return text.format(maze=self.picture([]), **ends, **sizes)

    def progress(self, stacks):
        visits = list(dict.fromkeys(stack[-1] for stack in stacks))
        changes = [
            f"push {self.cell(b[-1])}" if len(b) > len(a) else f"pop {self.cell(a[-1])}"
            for a, b in pairwise([[], *stacks])
        ]
        return self.dice.choice(
            [
                [],
                changes,
                [f"Visiting {self.cell(cell)}" for cell in visits],
                [f"Now at {self.cell(stack[-1])}" for stack in stacks],
                [f"Stack: {self.line(stack)}" for stack in stacks],
                [self.line(stack) for stack in stacks],
                [f"Frame {n}\n{self.picture(stack)}" for n, stack in enumerate(stacks)],
            ]
        )

    def answer(self, path):
        dice, heading = self.dice, self.fill(self.dice.choice(HEADINGS), path)
        cells = list(map(self.cell, path[:: dice.choice([1, 1, -1])]))
        layouts = [
            dice.choice([" ", " -> ", ", ", "\n", "→"]).join(cells),
            "\n".join("\t".join(cells[at : at + 5]) for at in range(0, len(cells), 5)),
            "\n".join(f"Step {n}: {cell}" for n, cell in enumerate(cells, 1)),
        ]
        if is_walk(path):
            letters = {offset: letter for letter, offset in MOVES.items()}
            moves = [letters[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)]
            layouts += [dice.choice(["", " ", "\n"]).join(moves), f"\n{self.picture(path)}"]
        return heading + dice.choice(layouts)

    def wrapped(self, path, stacks):
        before, after = (
            self.dice.sample(lines, self.dice.randint(0, 2)) for lines in (BEFORE, AFTER)
        )
        lines = [*before, *self.progress(stacks), self.answer(path), *after]
        return "\n".join(
            self.fill(line, path) if line in before + after else line for line in lines
        )


def is_walk(path):
    return all((b[0] - a[0], b[1] - a[1]) in STEPS for a, b in pairwise(path))


def is_legal_in_some_notation(maze, path):
    """Such a path is not wrong, whatever was meant by it."""
    network = graph(maze)
    turns = [lambda r, c: (r, c), lambda r, c: (c, r), lambda r, c: (maze.rows - 1 - c, r)]
    for turn, shift, way, is_swapped in product(turns, range(-2, 3), (1, -1), (1, -1)):
        cells = [turn(*(n + shift for n in cell[::is_swapped])) for cell in path[::way]]
        whole = list(dict.fromkeys([maze.start, *cells, maze.exit]))
        if nx.is_simple_path(network, whole):
            return True
    return False


def spoilt(maze, stacks, dice):
    """Through a wall, with a cell lost, or with its dead ends left in."""
    path, whole = stacks[-1], nx.grid_2d_graph(maze.rows, maze.cols)
    at = dice.randrange(2, len(path) - 2)
    choices = [
        nx.shortest_path(whole, maze.start, maze.exit),
        path[:at] + path[at + 1 :],
        list(dict.fromkeys(stack[-1] for stack in stacks)),
    ]
    choices = [cells for cells in choices if not is_legal_in_some_notation(maze, cells)]
    return dice.choice(choices) if choices else None


def outcome(maze, text, options):
    try:
        found = check(maze, Method.parse(options), text, Scope.parse(options, frozenset()))
    except InputError:
        return "refused", []
    return found.verdict, found.causes


def trials(seed, rounds=ROUNDS):
    for turn in range(rounds):
        dice = random.Random(f"{seed} {turn}")
        maze = random_maze(dice)
        yield maze, depth_first(maze, dice.sample(STEPS, 4)), dice


@pytest.mark.parametrize("options", [{}, {"solver": "dfs"}], ids=["any solver", "dfs"])
def test_no_right_answer_is_called_wrong(options):
    for maze, stacks, dice in trials("right"):
        text = Printer(maze, dice).wrapped(stacks[-1], stacks)
        assert outcome(maze, text, options)[0] in ("correct", "variant"), f"{maze}\n{text}"


def test_no_wrong_answer_is_called_right_even_after_right_progress():
    verdicts = Counter()
    for maze, stacks, dice in trials("wrong"):
        if path := spoilt(maze, stacks, dice):
            text = Printer(maze, dice).wrapped(path, stacks)
            verdict, _causes = outcome(maze, text, {"solver": "dfs", "order": "RDLU"})
            assert verdict in ("wrong", "refused"), f"{maze}\n{text}"
            verdicts[verdict] += 1
    assert verdicts["wrong"] > 0.75 * ROUNDS


def test_a_legal_but_long_path_is_long_and_crosses_no_wall():
    count = 0
    for maze, stacks, dice in trials("long", 2 * ROUNDS):
        if len(stacks[-1]) > nx.shortest_path_length(graph(maze), maze.start, maze.exit) + 1:
            text = Printer(maze, dice).wrapped(stacks[-1], stacks)
            verdict, causes = outcome(maze, text, {"solver": "bfs"})
            assert (verdict, "not-shortest" in causes) == ("wrong", True), f"{maze}\n{text}"
            assert "through-wall" not in causes
            count += 1
    assert count > ROUNDS / 2
