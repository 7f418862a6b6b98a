"""A random maze in a random layout is read back the same, or asked about; never differently."""

import random

import pytest

from webapp.maze.grid import Maze
from webapp.maze.read import Ambiguity, parse_hints, read_text

ROUNDS = 100
TITLES = [
    "",
    "Q1.",
    "Lab 3: maze",
    "迷宫",
    "# Week 2",
    "Maze (b)\n--------",
    "Find the way, please!",
]
FOOTERS = ["", "Good luck", "{0} = wall\n{1} = open", "Legend: {0} wall, {1} path"]
ALPHABETS = ["#.SE", "# SE", "# AB", "10SE", "1023", "0123", "XOSG", "* SE", "█ SE", "WCSE"]
LAYOUTS = {  # between cells, round a cell, round a row, round the whole
    "plain": ("", "{}", "{}\n", "{}"),
    "windows": ("", "{}", "{}  \r\n", "{}"),
    "spaced": (" ", "{}", "{}\n", "{}"),
    "csv": (",", "{}", "{}\n", "{}"),
    "tabs, with a margin": ("\t", "{}", "\t{}\t\n", "{}"),
    "c": (", ", "'{}'", "{{{}}}, // row\n", "int main() {{ char m[][W] = {{\n{}}}; go(m); }}"),
    "python": ("", "{}", '  "{}",\n', "def main():\n m = [\n{}]\n print(m)"),
}


def random_maze(chance):
    """Walled in, unless its border has fallen."""
    rows, cols, inset = chance.randint(5, 9), chance.randint(5, 9), chance.random() < 0.7
    inside = [(r, c) for r in range(inset, rows - inset) for c in range(inset, cols - inset)]
    places = chance.sample(inside, len(inside) * 2 // 3)
    cells = bytes((row, col) in places for row in range(rows) for col in range(cols))
    return Maze(rows, cols, cells, *places[:2])


def written(maze, chance, layout):
    between, cell, row, whole = LAYOUTS[layout]
    wall, floor, start, end = chance.choice(ALPHABETS)
    table = [[floor if cost else wall for cost in line] for line in maze.lines()]
    table[maze.start[0]][maze.start[1]], table[maze.exit[0]][maze.exit[1]] = start, end
    text = whole.format("".join(row.format(between.join(map(cell.format, r))) for r in table))
    if whole != "{}":
        return text
    return f"{chance.choice(TITLES)}\n{text}\n{chance.choice(FOOTERS).format(wall, floor)}"


def readings(text, **answers):
    """Every maze that some answers to the questions lead to."""
    try:
        hints = parse_hints(*map(answers.get, ("wall", "start", "exit", "reading")))
        return [read_text(text, hints).maze]
    except Ambiguity as asked:
        return [
            m for value in asked.choices for m in readings(text, **answers, **{asked.option: value})
        ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_maze_is_never_read_as_another(layout):
    chance, alone = random.Random(layout), 0
    for _trial in range(ROUNDS):
        maze = random_maze(chance)
        edges = *maze.lines()[:: maze.rows - 1], *maze.columns()[:: maze.cols - 1]
        if any(map(all, edges)):  # a text cannot show an edge of nothing but spaces
            continue
        text = written(maze, chance, layout)
        found = readings(text)
        assert maze in found, text
        alone += len(found) == 1
    assert alone > 0.7 * ROUNDS
