"""The listings are real programs, with a fault's edit or without. Run them beside the solvers and the player."""

import base64
import json
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.mazes import LOOPS, maze_of, room
from tests.search import running
from webapp.maze.generate import Recipe
from webapp.maze.grid import Maze
from webapp.maze.read import read_text
from webapp.maze.write import native
from webapp.search.flow import flow
from webapp.search.listing import LANGUAGES, hunks, listing, written
from webapp.search.program import PROGRAMS, program
from webapp.search.solvers import SOLVERS
from webapp.search.storage import Storage
from webapp.tutor.checking.check import check
from webapp.tutor.faults import FAULTS, faults_of, parse_method
from webapp.web import wire
from webapp.web.links import Link, Source

EIGHT = "E,SE,S,SW,W,NW,N,NE"
# Each of these is tried with each of its faults too.
FAULTED = [{"solver": solver, "order": "ULRD"} for solver in SOLVERS]
FAULTED += [
    {"solver": "bfs", "preset": "berkeley"},
    {"solver": "dfs-frontier", "mark": "push", "stop": "push"},
]
PLAIN = [{"solver": solver, "order": EIGHT} for solver in SOLVERS]
PLAIN += [
    {"solver": solver, "mark": mark, "stop": stop}
    for solver in ("bfs", "dfs-frontier")
    for mark, stop in (("push", "pop"), ("pop", "push"))
]
PLAIN += [
    {"solver": "astar", "ties": "near", "weight": "1.1"},
    {"solver": "astar", "ties": "last", "heuristic": "euclidean"},
    {"solver": "astar", "weight": "3", "heuristic": "chebyshev", "notation": "from1"},
    {"solver": "astar", "heuristic": "zero", "ties": "near", "notation": "cells"},
    {"solver": "dijkstra", "ties": "near"},
    {"solver": "greedy", "ties": "last", "heuristic": "euclidean"},
    {"solver": "idastar", "heuristic": "euclidean", "weight": "1.5"},
]
METHODS = [*map(parse_method, FAULTED + PLAIN)]
METHODS += [fault.planted(m) for m in map(parse_method, FAULTED) for fault in faults_of(m)]
METHODS += [
    Storage("ring", 64).listed(parse_method({"solver": "bfs", "mark": m})) for m in ("push", "pop")
]
LIMIT = 300  # events


def _samples():
    generator = random.Random(7)
    for _ in range(14):
        cells = generator.choices([0, 0, 1, 1, 1, 1, 3, 7], k=12)
        start, end = (generator.choice([at for at in range(12) if cells[at]]) for _ in "SE")
        yield Maze(3, 4, bytes(cells), divmod(start, 4), divmod(end, 4))


MAZES = [maze_of("S.3.\n.#9.\n.2.E"), maze_of("S.#.\n..#E\n.#.."), *_samples()]


@cache
def traces():
    return [[method.run(maze, LIMIT) for maze in MAZES] for method in METHODS]


@cache
def line_steps():
    """By method, language and maze: each line that the player steps to, and the trace's position there."""
    asked = [
        {
            "flows": {language: flow(method, language) for language in LANGUAGES},
            "runs": [base64.b64encode(b"".join(wire.pack(method, t))).decode() for t in runs],
        }
        for method, runs in zip(METHODS, traces(), strict=True)
    ]
    script = Path(__file__).with_name("line_steps.js")
    return json.loads(subprocess.check_output(["node", script], input=json.dumps(asked), text=True))


def run_all(language, texts, folder):
    if language == "python":
        return [running.run_python(text, MAZES) for text in texts]
    if language == "java":
        return running.run_java(texts, MAZES, folder)
    flags = ("gcc", "-std=c99", "-xc") if language == "c" else ("g++", "-std=c++11", "-xc++")
    return running.run_compiled(texts, MAZES, folder, *flags)


def in_program(method, language, text):
    """For each line of the listing that is not struck out, its number in the program."""
    shown, rest = listing(method, language), enumerate(text.splitlines(), 1)
    kept = [(at, line) for at, line in enumerate(shown.lines, 1) if at not in shown.removed]
    stepped = flow(method, language)["nodes"]
    first = min(stepped) - 1  # the heading of a function, which is found just once
    return {
        at: next(number for number, other in rest if other.strip() == line.strip())
        for at, line in kept
        if at >= first and line
    }


def printed_paths(method, printed):
    notation = method.conventions.notation
    cells = {notation.show((r, c), 3): (r, c) for r in range(3) for c in range(4)}
    lines = (re.findall(r"\(\d+,\d+\)", line) for line in printed.splitlines())
    return [[cells[cell] for cell in line] for line in lines if line]


@pytest.mark.parametrize("language", PROGRAMS)
def test_each_program_runs_the_players_line_steps_and_prints_the_labs_result(language, tmp_path):
    texts = [program(method, MAZES[0], language) for method in METHODS]
    ran = run_all(language, texts, tmp_path)
    for method, text, *each in zip(METHODS, texts, traces(), line_steps(), ran, strict=True):
        numbers, (runs, steps, outcomes) = in_program(method, language, text), each
        for trace, beats, (lines, printed) in zip(runs, steps[language], outcomes, strict=True):
            where, expected = (method.options(), trace.maze), [numbers[at] for at, _ in beats]
            if trace.truncated:
                assert lines[: len(expected)] == expected, where
                continue
            assert lines == expected, where
            paths = printed_paths(method, printed)
            assert (paths if method.solver.finds_all else paths[:1]) == trace.paths, where
            assert ("No path" in printed) == trace.denies, where


def test_the_pseudocode_makes_each_step_on_the_line_that_its_events_name():
    for method, runs, steps in zip(METHODS, traces(), line_steps(), strict=True):
        shown = listing(method)
        for trace, beats in zip(runs, steps["pseudocode"], strict=True):
            # Its lines for a step are those from the one that makes it to the next that makes one.
            for position in range(1, len(trace) + 1):
                action, after = trace.action(position - 1), trace.action(position - 2).name
                lines = [line for line, at in beats if at == position]
                if action.op:
                    assert shown.op_line(action, after * (position > 1)) in lines, method.options()
                else:
                    assert lines or action.name in ("walk", "cut-short"), method.options()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_has_a_line_and_every_fault_an_edit(language):
    for method, runs in zip(METHODS, traces(), strict=True):
        shown = listing(method, language)
        done = {step.action.name for trace in runs for step in trace}
        assert done - {"cut-short"} <= set(shown.tags), method.options()
        assert bool(shown.removed or shown.added) == bool(method.solver.fault)


@pytest.mark.parametrize("name", [name for name in FAULTS if not FAULTS[name].moments])
def test_no_part_of_an_edit_goes_unused(name):
    faulty = [method for method in METHODS if method.options().get("fault") == name]
    lines = (line for m in faulty for language in LANGUAGES for line in written(m, language))
    edits = (line for language in LANGUAGES for hunk in hunks(name, language) for line in hunk)
    used, given = (
        {x.code.strip() for x in each if {"+", "-"} & {*x.margin}} for each in (lines, edits)
    )
    assert used == given


def by_its_own_comment(text, name, folder):
    (folder / name).write_text(text, "ascii")
    command = re.search(r"To run it: (.*)", text)[1].replace("python3", sys.executable)
    ran = subprocess.run(
        command, shell=True, cwd=folder, capture_output=True, text=True, timeout=60
    )
    assert not ran.stderr
    return ran.stdout


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize(
    ("maze", "options"),
    [
        (
            maze_of("S.3.\n.#9.\n.2.E"),
            "solver=astar&weight=1.5&heuristic=euclidean&preset=horowitz",
        ),
        (Recipe("backtracker", 151, 151, "deep").make(), "solver=all-paths&preset=berkeley"),
    ],
    ids=["small", "large"],
)
def test_a_download_runs_as_it_says_and_passes_the_checker(
    client, tmp_path, language, maze, options
):
    link = f"{Source.of(maze).query()}&{options}"
    chinese = {"Accept-Language": "zh-CN"}
    reply = client.post(f"/export/program/{language}", data={"link": link}, headers=chinese)
    name = re.search('filename="(.*)"', reply.headers["Content-Disposition"])[1]
    method = Link.from_query(link).method
    assert check(maze, method, by_its_own_comment(reply.text, name, tmp_path)).verdict == "correct"


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_program_reads_back_as_its_maze(language):
    for solver in "dfs", "bfs", "astar":
        maze = maze_of(LOOPS)
        assert read_text(program(parse_method({"solver": solver}), maze, language)).maze == maze


@pytest.mark.parametrize(("capacity", "last"), [(5, "Queue overflow"), (6, "Path steps: 8")])
def test_a_circular_queue_in_c_overflows_where_the_lab_says(run, tmp_path, capacity, last):
    options = "--solver", "bfs", "--storage", "ring", "--capacity", capacity, "--program", "c"
    text = run("solve", native(room(5)).encode(), *options)[1]
    assert by_its_own_comment(text, "maze.c", tmp_path).splitlines()[-1] == last


def test_a_program_that_would_not_end_says_so():
    method = parse_method({"solver": "all-paths"})
    assert ["never end" in program(method, room(side), "c") for side in (3, 8)] == [False, True]
