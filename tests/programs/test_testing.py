"""`mazetrace test`, and the mazes that it deals."""

import json
import sys

import networkx as nx
import psutil
import pytest

from tests.mazes import graph, maze_of
from tests.programs.samples import BREADTH_FIRST, sample
from webapp.commands import main
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.programs import suite


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webapp.programs.testing._SHRINKING_TIME", 1.5)

    def run(*arguments):
        status = main(["test", *map(str, arguments)])
        said = capsys.readouterr()
        return status, json.loads(said.out) if "--json" in arguments else said.out + said.err

    return run


def python(text):
    return "--", sys.executable, "-ISc", text


def test_a_right_program_passes(run):
    program = BREADTH_FIRST.replace('print("no path")', 'raise SystemExit("Error: no path")')
    status, result = run("--solver", "bfs", "--json", *python(program))
    assert (status, result) == (0, {"passed": 18, "total": 18, "causes": [], "smallest": None})


def test_a_fault_is_named_and_shrunk_to_a_maze_where_it_shows(run):
    faulty = BREADTH_FIRST.replace("queue.pop(0)", "queue.pop()")
    status, result = run("--solver", "bfs", "--json", *python(faulty))
    assert (status, result["causes"]) == (1, ["stack-for-queue", "not-shortest"])
    small = maze_of(result["smallest"])
    assert small.open_cells < 25
    assert nx.cycle_basis(graph(small))  # or any path would be the shortest


def test_a_program_that_needs_a_border_fails_only_without_one(run):
    status, said = run(*python(BREADTH_FIRST.replace("0 <= r < rows and 0 <= c < cols and", "")))
    assert status == 1
    assert "Large                ...\n" in said
    assert "No border            xxx" in said
    assert "IndexError" in said
    assert "Check all four bounds" in said
    assert "http://127.0.0.1:8000/?v=1&maze=" in said


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("kill -SEGV $$", "It crashed."),
        ("sleep 987 & wait", "stopped at the time limit"),
        ("yes", "printing too much"),
        ("echo DDRRR", "Does it read the maze"),
    ],
)
def test_trouble_is_bounded_and_told_as_it_is(command, words, run):
    status, said = run("--seconds", "0.1", "--", "sh", "-c", command)
    assert (status, words in said, "0 of 18" in said) == (1, True, True)
    assert ["sleep", "987"] not in [p.info["cmdline"] for p in psutil.process_iter(["cmdline"])]


def test_a_maze_in_the_source_is_swapped_in_a_copy(run, tmp_path):
    source = sample("array_stack.c", tmp_path, is_faulty=True)
    before = source.read_bytes()
    status, result = run(source, "--start", "1,1", "--exit", "5,6", "--json")
    assert (status, result["causes"]) == (1, ["stops-at-dead-end"])
    small = maze_of(result["smallest"])
    assert (small.rows, small.cols, small.start, small.exit) == (7, 8, (1, 1), (5, 6))
    assert source.read_bytes() == before


def test_a_recursion_that_never_pops_its_exit_is_named(run, tmp_path):
    (tmp_path / "paths.py").write_text("""\
maze = [[1,1,1,1,1,1], [1,0,0,0,1,1], [1,0,1,0,0,1], [1,0,0,0,1,1], [1,1,0,0,0,1], [1,1,1,1,1,1]]
path = []
def visit(r, c):
    if (r, c) == (4, 4):
        path.append((r, c))
        print(path)
    elif maze[r][c] == 0:
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            path.append((r, c))
            maze[r][c] = -1
            visit(r + down, c + across)
            maze[r][c] = 0
            path.pop()
visit(1, 1)
""")
    assert run("paths.py", "--json")[1]["causes"] == ["exit-never-popped"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "Give either"), (["missing.c"], "No such file"), (["--", "no-such"], "was not found")],
)
def test_what_cannot_be_run_is_refused(arguments, cause, run):
    status, said = run(*arguments)
    assert (status, cause in said) == (2, True)


@pytest.mark.parametrize("solver", ["bfs", "all-paths", "dijkstra"])
def test_each_kind_of_maze_is_what_it_says(solver):
    method = Method(SOLVERS[solver])
    for kind in suite.KINDS:
        for _kind, maze in suite.cases(kind, "a", 3, 21, method):
            cells = graph(maze)
            assert nx.has_path(cells, maze.start, maze.exit) == (kind != "no-route")
            assert any(0 in cell for cell in cells) == (kind == "no-border")
            assert kind != "oblong" or maze.rows != maze.cols
            assert kind != "loops" or nx.cycle_basis(cells.to_undirected())
            assert kind != "corridor" or nx.shortest_path_length(cells, maze.start, maze.exit) > 300
            assert not method.run(maze).truncated
            assert kind != "no-route" or not Method.parse({"preset": "horowitz"}).run(maze).found
