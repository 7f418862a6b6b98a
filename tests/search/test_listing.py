"""The listings are real programs, with a fault's edit or without. Run them beside the solvers."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from webapp.maze.grid import Maze
from webapp.search.listing import LANGUAGES, hunks, listing
from webapp.search.solvers import SOLVERS
from webapp.tutor.faults import FAULTS, faults_of, parse_method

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
LIMIT = 3000  # events

PRELUDE = """
#include <cstdlib>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <vector>
using namespace std;
using Place = pair<int, int>;
bool has_printed;
void show(vector<Place> path) {
  for (auto [row, col] : path) cout << row << ' ' << col << ' ';
  if (!path.empty()) cout << ';';
}
void show(vector<vector<Place>> paths) { for (auto path : paths) show(path); }
void print(vector<Place> path) { if (!has_printed) show(path); has_printed = true; }
"""
MAIN = """
int main() {
  int program, rows, cols;
  for (Place a, b; cin >> program >> rows >> cols >> a.first >> a.second >> b.first >> b.second;) {
    map<Place, int> maze;
    for (int at = 0; at < rows * cols; at++) cin >> maze[{at / cols, at % cols}];
    has_printed = false;
    CALLS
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


def with_each_fault(options):
    right = parse_method(options)
    return [right, *(fault.planted(right) for fault in faults_of(right))]


def source(method, language):
    shown = listing(method, language)
    return "\n".join(line for at, line in enumerate(shown.lines, 1) if at not in shown.removed)


class Enough(Exception):
    pass


def cell_in(entry):
    is_cell = len(entry) == 2 and all(isinstance(part, int) for part in entry)
    return entry if is_cell else cell_in(next(part for part in entry if isinstance(part, tuple)))


def watch(code, maze, most):
    """What a Python listing prints or returns, and each push and pop, seen from its variables."""
    printed, changes, held = [], [], []

    def look(frame, _event, _argument):
        nonlocal held
        names = frame.f_locals if frame.f_code.co_name in ("solve", "visit") else {}
        now = next((names[name] for name in ("stack", "box", "path") if name in names), held)
        if len(now) != len(held):
            op, more, fewer = ("push", now, held) if len(now) > len(held) else ("pop", held, now)
            rest = [cell_in(entry) for entry in more]
            for entry in fewer:
                rest.remove(cell_in(entry))
            changes.append((op, *rest))
            held = list(now)
        if len(changes) >= most:
            raise Enough
        return look

    program = {"print": lambda path: printed.append(list(path))}
    exec(code, program)
    costs = {divmod(at, maze.cols): cost for at, cost in enumerate(maze.cells)}
    result, before = None, sys.gettrace()
    sys.settrace(look)
    with suppress(Enough):
        result = program["solve"](costs, maze.start, maze.exit)
    sys.settrace(before)
    return printed[:1], result, changes


def changes_of(method, trace):
    """The cells that enter and leave the container itself, which one fault lets drift."""
    held, changes = [], []
    for op, index in trace.changes():
        cell = trace.maze.cell(index)
        if op == "push":
            held.append(cell)
        changes.append((op, held.pop() if op == "pop" and method.solver.holds_path else cell))
    return changes


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_python_listing_pushes_pops_and_prints_as_its_solver_does(options):
    for method in with_each_fault(options):
        code = source(method, "python")
        for maze in list(samples())[:30]:
            trace = method.run(maze, 200)
            expected = changes_of(method, trace)
            most = len(expected) if trace.truncated else len(expected) + 1
            printed, result, changes = watch(code, maze, most)
            assert changes == expected, (method.options(), maze)
            if not trace.truncated:
                returned = result if method.solver.finds_all or not result else [result]
                assert printed + returned == trace.paths, (method.options(), maze)
                assert (not result) == trace.denies


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
def test_the_cpp_listing_prints_as_its_solver_does(options, tmp_path):
    methods, program, given, expected = with_each_fault(options), tmp_path / "solve", "", ""
    bodies = [f"namespace p{n} {{\n{source(m, 'cpp')}\n}}" for n, m in enumerate(methods)]
    calls = [f"if (program == {n}) show(p{n}::solve(maze, a, b));" for n in range(len(methods))]
    whole = PRELUDE + "\n".join(bodies) + MAIN.replace("CALLS", "\n".join(calls))
    compiler = ["g++", "-std=c++17", "-Wall", "-Werror", "-x", "c++", "-", "-o", program]
    subprocess.run(compiler, input=whole, text=True, check=True)
    for number, method in enumerate(methods):
        for trace in (method.run(maze, LIMIT) for maze in samples()):
            if trace.truncated:  # it would never end, and the Python test follows it that far
                continue
            maze = trace.maze
            words = number, maze.rows, maze.cols, *maze.start, *maze.exit, *maze.cells
            given += " ".join(map(str, words)) + "\n"
            paths = ("".join(f"{row} {col} " for row, col in path) + ";" for path in trace.paths)
            expected += "".join(paths) + "\n"
    assert subprocess.check_output([program], input=given, text=True, timeout=60) == expected


@pytest.mark.parametrize("options", METHODS, ids=json.dumps)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_has_a_line_and_every_fault_an_edit(options, language):
    for method in with_each_fault(options):
        shown = listing(method, language)
        done = {step.action.name for maze in samples() for step in method.run(maze, 200)}
        assert done - {"cut-short"} <= set(shown.tags), method.options()
        assert bool(shown.removed or shown.added) == bool(method.solver.fault)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_part_of_an_edit_goes_unused(language):
    touched = {name: set() for name in FAULTS}
    for method in (m for options in METHODS for m in with_each_fault(options)[1:]):
        shown = listing(method, language)
        lines = (shown.lines[at - 1].strip() for at in shown.removed + shown.added)
        touched[method.solver.fault.name].update(lines)
    for name, lines in touched.items():
        written = {x.code.strip() for hunk in hunks(name, language) for x in hunk if x.margin}
        assert written == lines, name
