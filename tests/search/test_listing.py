"""The listings are real programs: run them, and compare with the solvers that they describe."""

import json
import random
import subprocess

import pytest

from tests.mazes import open_cells, solve
from webapp.maze.grid import Maze
from webapp.search.listing import LANGUAGES, listing
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS

METHODS = [
    {"solver": solver, "order": order}
    for solver in SOLVERS
    for order in ("ULRD", "E,SE,S,SW,W,NW,N,NE")
]
METHODS += [
    {"solver": s, "mark": m, "stop": t}
    for s in ("bfs", "dfs-frontier")
    for m, t in (("push", "pop"), ("pop", "push"))
]
METHODS += [
    {"solver": "bfs", "preset": "berkeley"},
    {"solver": "dfs-frontier", "mark": "push", "stop": "push"},
]

HARNESS = """
#include <iostream>
#include <map>
template <class R> R call(R f(set<Cell>, Cell, Cell), map<Cell, int> maze, Cell a, Cell b) {
  set<Cell> cells;
  for (auto entry : maze) cells.insert(entry.first);
  return f(cells, a, b);
}
template <class R> R call(R f(map<Cell, int>, Cell, Cell), map<Cell, int> maze, Cell a, Cell b) {
  return f(maze, a, b);
}
void print(vector<Cell> path) {
  for (auto [row, col] : path) cout << row << ' ' << col << ' ';
  if (!path.empty()) cout << ';';
}
void print(vector<vector<Cell>> paths) { for (auto path : paths) print(path); }
int main() {
  int count, row, col;
  for (Cell start, goal; cin >> count >> start.first >> start.second >> goal.first >> goal.second;) {
    map<Cell, int> maze;
    while (count-- && cin >> row >> col) cin >> maze[{row, col}];
    print(call(solve, maze, start, goal));
    cout << endl;
  }
}
"""


def samples():
    generator = random.Random(7)
    for _ in range(60):
        cells = generator.choices([0, 0, 1, 1, 1, 1, 3, 7], k=12)
        start, end = (generator.choice([at for at in range(12) if cells[at]]) for _ in "SE")
        yield Maze(3, 4, bytes(cells), divmod(start, 4), divmod(end, 4))


def source(options, language):
    return "\n".join(listing(Method.parse(options), language).lines)


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_python_listing_gives_the_solvers_result(options):
    program = {}
    exec(source(options, "python"), program)
    for maze in samples():
        result = program["solve"](
            {cell: maze.cost(cell) for cell in open_cells(maze)}, maze.start, maze.exit
        )
        paths = result if options["solver"] == "all-paths" or not result else [result]
        assert paths == solve(maze, **options)["paths"]


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_cpp_listing_gives_the_solvers_result(options, tmp_path):
    program, given, expected = tmp_path / "solve", "", ""
    compiler = ["g++", "-std=c++17", "-Wall", "-Werror", "-x", "c++", "-", "-o", program]
    subprocess.run(compiler, input=source(options, "cpp") + HARNESS, text=True, check=True)
    for maze in samples():
        given += "{} {} {} {} {} ".format(maze.open_cells, *maze.start, *maze.exit)
        given += "".join(f"{row} {col} {maze.cost((row, col))} " for row, col in open_cells(maze))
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
