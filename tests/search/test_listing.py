"""The listings are real programs: run them, and compare with the solvers that they describe."""

import json
import random
import subprocess

import pytest

from tests.mazes import open_cells, solve
from webapp.maze.grid import Maze
from webapp.search.listing import LANGUAGES, listing
from webapp.search.solvers import SOLVERS, Method

METHODS = [{"solver": solver, "order": order} for solver in SOLVERS for order in ("RDLU", "ULRD")]

HARNESS = """
#include <iostream>
void print(vector<Cell> path) {
  for (auto [row, col] : path) cout << row << ' ' << col << ' ';
  if (!path.empty()) cout << ';';
}
void print(vector<vector<Cell>> paths) { for (auto path : paths) print(path); }
int main() {
  int count, row, col;
  for (Cell start, goal; cin >> count >> start.first >> start.second >> goal.first >> goal.second;) {
    set<Cell> maze;
    while (count-- && cin >> row >> col) maze.insert({row, col});
    print(solve(maze, start, goal));
    cout << endl;
  }
}
"""


def samples():
    generator = random.Random(7)
    for _ in range(60):
        cells = [int(generator.random() > 0.25) for _ in range(20)]
        start, end = (generator.choice([at for at in range(20) if cells[at]]) for _ in "SE")
        yield Maze(4, 5, bytes(cells), divmod(start, 5), divmod(end, 5))


def source(options, language):
    return "\n".join(listing(Method.parse(options), language).lines)


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_python_listing_gives_the_solvers_result(options):
    program = {}
    exec(source(options, "python"), program)
    for maze in samples():
        result = program["solve"](open_cells(maze), maze.start, maze.exit)
        paths = result if options["solver"] == "all-paths" or not result else [result]
        assert paths == solve(maze, **options)["paths"]


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_cpp_listing_gives_the_solvers_result(options, tmp_path):
    program, given, expected = tmp_path / "solve", "", ""
    compiler = ["g++", "-std=c++17", "-Wall", "-Werror", "-x", "c++", "-", "-o", program]
    subprocess.run(compiler, input=source(options, "cpp") + HARNESS, text=True, check=True)
    for maze in samples():
        cells = [maze.start, maze.exit, *open_cells(maze)]
        given += f"{len(cells) - 2} " + "".join(f"{row} {col} " for row, col in cells)
        for path in solve(maze, **options)["paths"]:
            expected += "".join(f"{row} {col} " for row, col in path) + ";"
        expected += "\n"
    assert subprocess.check_output([program], input=given, text=True) == expected


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_has_a_line_in_every_listing(options, language):
    method = Method.parse(options)
    done = {step.action.name for maze in samples() for step in method.run(maze)}
    assert done <= set(listing(method, language).tags)
