"""`mazetrace watch`, on real compilers and debuggers."""

import json

import pytest

from tests.programs.samples import MAZE, NAMES, fault_of, sample
from webapp.commands import main
from webapp.tutor.programs import watched
from webapp.tutor.programs.comparison import compare

# Worked out by hand, in the order right, down, left, up.
DEPTH_FIRST = "11 12 13 14 23 21 31 41 42 43 44 54 55 56"
BREADTH_FIRST = "11 12 21 13 31 14 23 41 42 43 52 44 54 34 55 35 56"
EXPECTED = {
    "array_stack": ("stack", DEPTH_FIRST),
    "linked_queue": ("queue", BREADTH_FIRST),
    "library": ("queue", BREADTH_FIRST),
    "recursion": ("calls", DEPTH_FIRST),
}
GRID = 'maze = [list(r) for r in "####### #S..#.# #.#...# #.#.#E# #######".split()]\n'
SEARCH = """\
def search(name):
    stack = [(1, 1)]
    seen = {(1, 1)}
    while stack:
        r, c = stack.pop()
        if maze[r][c] == "E":
            return
        for cell in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if maze[cell[0]][cell[1]] != "#" and cell not in seen:
                seen.add(cell)
                stack.append(cell)
search(0)
"""


@pytest.fixture
def watch(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def watch(*arguments):
        status = main(["watch", *map(str, arguments), "--json", "--save", "run.json"])
        said = capsys.readouterr()
        return json.loads(said.out) if status == 0 else said.err

    return watch


def saved(folder):
    return watched.read((folder / "run.json").read_bytes())


def pushed(result):
    return ["{}{}".format(*e["cell"]) for e in result["events"] if e["op"] == "push"]


def script(folder, text, name="maze.py"):
    (folder / name).write_text(text)
    return name


@pytest.mark.parametrize("name", NAMES)
def test_a_right_program_is_watched_unmodified(name, watch, tmp_path):
    source = sample(name, tmp_path)
    before, result = source.read_bytes(), watch(source, "--stdin", "maze.in")
    container, cells = EXPECTED[source.stem]
    assert (result["container"], result["ended"]) == (container, "finished")
    assert (result["start"], result["exit"]) == ([1, 1], [5, 6])
    assert list(dict.fromkeys(pushed(result)))[: len(cells.split())] == cells.split()
    run = saved(tmp_path)
    assert run.maze == MAZE
    assert compare(run, {}).first_wrong is None
    assert source.read_bytes() == before


@pytest.mark.parametrize("name", NAMES)
def test_a_faulty_program_is_watched_and_its_fault_named(name, watch, tmp_path):
    source, is_queue = sample(name, tmp_path, is_faulty=True), "library" in name or "queue" in name
    seconds = 0.7 if source.stem == "recursion" else 20  # these run away
    watch(
        source, "--stdin", "maze.in", "--exit", "5,6", "--seconds", seconds + 2 * ("java" in name)
    )
    run = saved(tmp_path)
    assert run.maze == MAZE
    found = compare(run, {"solver": "bfs"} if is_queue else {})
    if fault_of(name) == "stops-at-dead-end":  # after four cells, which many a fault would fit
        assert (found.first_wrong, found.expected[4].cell, found.faults) == (4, (2, 3), [])
    else:
        assert fault_of(name) in found.faults


def test_each_event_has_its_own_line_and_variables(watch, tmp_path):
    result = watch(script(tmp_path, GRID + SEARCH))
    lines = {(event["op"], event["line"]) for event in result["events"]}
    assert lines == {("push", 3), ("mark", 4), ("pop", 6), ("mark", 11), ("push", 12)}
    run = saved(tmp_path)
    last = run.moments[run.events[-1].moment]
    assert {"r = 3", "c = 5"} <= set(last.variables)
    assert result["read_as"] == (
        "The maze is “maze”, 5 × 7. The stack is “stack”. Marks are kept in “seen”. "
        "The start is (1,1), where the search begins. The exit is (3,5), by its own symbol in the maze."
    )


def test_a_crash_keeps_the_run_so_far(watch, tmp_path):
    crashing = SEARCH.replace("            return\n", "            1 / 0\n")
    result = watch(script(tmp_path, GRID + crashing))
    assert (result["ended"], pushed(result)[-2:]) == ("crashed", ["35", "15"])
    assert "line 8: ZeroDivisionError" in saved(tmp_path).ending()


def test_a_segmentation_fault_keeps_the_run_so_far(watch, tmp_path):
    source = sample("array_stack.c", tmp_path)
    source.write_text(
        source.read_text().replace("st.top--;", "if (b.i == 2) *(int *)0 = 1; st.top--;")
    )
    result = watch(source)
    assert "crashed at line 37" in result  # five cells are too few to be sure of
    result = watch(source, "--container", "st")
    assert (result["ended"], pushed(result)) == ("crashed", ["11", "12", "13", "14", "23"])
    assert "line 37" in saved(tmp_path).ending()


def test_a_runaway_is_cut_short_and_keeps_its_run(watch, tmp_path):
    endless = SEARCH.replace("and cell not in seen", "").replace('== "E"', '== "?"')
    result = watch(script(tmp_path, GRID + endless), "--seconds", "0.5")
    assert result["ended"] == "cut-short"
    assert len(pushed(result)) > 50


def test_it_asks_which_of_two_searches_and_takes_the_answer(watch, tmp_path):
    second = SEARCH.replace("stack", "line").replace("pop()", "pop(0)")
    name = script(tmp_path, GRID + SEARCH + second)
    assert "Choose one with --container NAME" in watch(name)
    assert watch(name, "--container", "line")["container"] == "queue"


def test_an_exit_that_the_run_does_not_show_is_left_unknown(watch, tmp_path):
    name = script(tmp_path, GRID.replace("E", ".") + SEARCH.replace("return", "pass") + "1 / 0")
    assert watch(name)["exit"] is None
    assert watch(name, "--exit", "1,5")["exit"] == [1, 5]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("sum.py", "total = 0\nfor n in range(9):\n    total += n\n", "Nothing in this run is"),
        ("broken.c", "int main() { return }", "does not compile"),
        ("broken.py", "def (", "SyntaxError"),
        ("maze.rs", "fn main() {}", "C, C++, Java or Python"),
    ],
)
def test_what_cannot_be_watched_is_refused_with_the_cause(name, text, cause, watch, tmp_path):
    assert cause in watch(script(tmp_path, text, name))


def test_without_gdb_it_says_what_to_do(watch, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "--log" in watch(sample("array_stack.c", tmp_path))


def test_a_printed_log_plays_with_its_own_lines(watch, tmp_path):
    script(tmp_path, "S.\n.E\n", "maze.txt")
    script(tmp_path, "BFS\npush (0,0)\npop\npush (0,1)\npush (1,0)\npop\npush (1,1)\n", "log.txt")
    assert "a stack or a queue" in watch("maze.txt", "--log", "log.txt")
    result = watch("maze.txt", "--log", "log.txt", "--container", "queue")
    assert result["container"] == "queue"
    assert [(e["op"], e["cell"], e["line"]) for e in result["events"][-2:]] == [
        ("pop", [0, 1], 6),
        ("push", [1, 1], 7),
    ]
