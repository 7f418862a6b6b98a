"""The programming lab, from the instructor's form to a grade, through the real runner."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.forms import alerts
from tests.programs.samples import BREADTH_FIRST, LAB, sample
from webapp.commands import main
from webapp.maze import code, write
from webapp.programs.building import Program
from webapp.tutor.programs.languages import STARTERS
from webapp.tutor.questions import KINDS

NEEDS_BORDER = BREADTH_FIRST.replace("while queue:", 'while queue and set(maze[0]) == {"#"}:')
HELPERS = {"src/a_test.py": "if __name__ == '__main__': 1 / 0", "src/lib/line.py": ""}
IN_GBK = 'open(1, "w", encoding="gbk").write("→".join("（%d，%d）" % p for p in [*path, (r, c)]))'
# The oldest Python that is promised, where the machine has it.
PYTHON = shutil.which("python3.11", path=os.defpath) or sys.executable

# What a student might add to each starter: a recursive search.
_VISIT_C = """
int seen[64][64], pr[4096], pc[4096];
int visit(int r, int c, int n) {
    if (!OPEN(r, c) || seen[r][c]) return 0;
    seen[r][c] = 1, pr[n] = r, pc[n] = c;
    if (maze[r][c] == 'E') { PRINT; return 1; }
    return visit(r, c + 1, n + 1) || visit(r + 1, c, n + 1) || visit(r, c - 1, n + 1) || visit(r - 1, c, n + 1);
}
"""
_PRINT_CPP = (
    "vector<Cell> p; for (int i = 0; i <= n; i++) p.push_back({pr[i], pc[i]}); printPath(p)"
)
COMPLETIONS = {
    "c": {
        "int search(void) {": _VISIT_C
        + "int search(void) { return visit(start_row, start_col, 0);",
        "OPEN": "is_open",
        "PRINT": "for (int i = 0; i <= n; i++) print_cell(pr[i], pc[i])",
    },
    "cpp": {
        "bool search() {": _VISIT_C + "bool search() { return visit(start.row, start.col, 0);",
        "OPEN": "isOpen",
        "PRINT": _PRINT_CPP,
    },
    "java": {
        "static boolean search() {": """static Stack<int[]> path = new Stack<>();
            static boolean visit(int r, int c) {
                if (!isOpen(r, c)) return false;
                path.push(new int[] {r, c});
                maze[r][c] = '#';
                if (r == exit[0] && c == exit[1]) { printPath(path); return true; }
                if (visit(r, c + 1) || visit(r + 1, c) || visit(r, c - 1) || visit(r - 1, c)) return true;
                path.pop();
                return false;
            }
            static boolean search() { if (visit(start[0], start[1])) return true;"""
    },
    "python": {
        "    # Your search goes here.": """\
    paths = [[start]]
    for path in paths:
        y, x = path[-1]
        if path[-1] == goal:
            return print_path(path) or True
        for r, c in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
            if is_open(r, c):
                maze[r][c] = "#"
                paths.append([*path, (r, c)])"""
    },
}


@pytest.fixture
def question(school):
    return school.add_question("lab", **LAB)


def bare(folder, *command):
    """With no variable but the system's path, and none of the project's libraries."""
    run = subprocess.run(command, cwd=folder, env={"PATH": os.defpath}, capture_output=True)
    assert not run.returncode, run.stderr.decode()
    return run.stdout.decode()


def hand_in(student, question, folder, program):
    (folder / "mazetrace.pyz").write_bytes(student.get(f"{question}/mazetrace.pyz").data)
    (folder / "maze.py").write_bytes(program)
    said = bare(folder, PYTHON, "-IS", "mazetrace.pyz", "lab", "maze.py")
    return said, (folder / "submission.json").read_text()


@pytest.mark.homework
def test_the_runner_makes_a_file_that_the_site_grades_by_weight(school, question, tmp_path):
    student, other = school.student("1"), school.student("2")
    source = "# coding: gbk\n# 用队列求解迷宫的最短路径 <b>\n" + NEEDS_BORDER
    source = source.replace("print(*path, (r, c))", IN_GBK)
    said, file = hand_in(student, question, tmp_path, source.encode("gbk"))
    assert "20 of 24" in said
    assert "worth 50%" in said
    file = file.replace("no path", "no path\\u0000", 1)  # which PostgreSQL cannot search
    assert student.answer(question, submission=file).status_code == 303
    assert float(school.grades()[1][2]) == 5
    page = school.owner.get(f"{question}/mark/{student.id}").text
    assert "用队列求解迷宫的最短路径 &lt;b&gt;" in page

    work = zipfile.ZipFile(io.BytesIO(school.owner.finish(f"{school.course}/work.zip").data))
    assert any(b"queue.pop(0)" in work.read(name) for name in work.namelist())

    assert "other mazes" in other.answer(question, submission=file).text
    assert "not the file" in other.answer(question, submission="DDRRR").text

    school.owner.do(f"{question}/edit", prompt="BFS", points=10, **LAB | {"weight no-border": 0})
    school.regrade(question)
    assert float(school.grades()[1][2]) == 10

    school.owner.do(f"{question}/edit", prompt="DFS", points=10, **LAB | {"solver": "dfs"})
    assert "other mazes" in student.answer(question, submission=file).text


def test_the_runner_watches_with_python_alone(client, tmp_path):
    (tmp_path / "mazetrace.pyz").write_bytes(client.get("/mazetrace.pyz").data)
    source = sample("linked_queue.c", tmp_path)
    watch = "watch", source, "--stdin", "maze.in", "--json"
    said = bare(tmp_path, PYTHON, "-IS", "mazetrace.pyz", *watch)
    assert json.loads(said)["container"] == "queue"


@pytest.mark.parametrize(
    ("files", "score", "words"),
    [
        ({"src/maze.py": "import lib.line\n" + BREADTH_FIRST, **HELPERS}, 10, ""),
        ({"report.pdf": "BFS"}, 0, "Submit the source"),
        ({"maze.c": '#include <stdio.h>\nint main() { puts("no path"); }'}, 0, ""),
        ({"maze.c": "int main( {"}, 0, "does not compile"),
    ],
)
def test_the_autograder_grades_the_source(files, score, words, school, question, tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(school.owner.get(f"{question}/autograder.zip").data))
    assert {"setup.sh", "run_autograder"} <= set(archive.namelist())
    archive.extractall(tmp_path / "source")
    for name, text in files.items():
        (tmp_path / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "submission" / name).write_text(text)
    bare(tmp_path, "bash", "source/run_autograder", tmp_path)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert (results["score"], words in results["output"]) == (score, True)
    assert sum(test["score"] for test in results.get("tests", [])) == score


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_lacks_only_the_search(language, client, tmp_path, capsys):
    text = client.get(f"/starters/{language}").text
    for old, new in COMPLETIONS[language].items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / STARTERS[language]).write_text(text)
    assert main(["test", str(tmp_path / STARTERS[language])]) == 0, capsys.readouterr()


def test_a_lab_must_weigh_some_maze_with_a_route(school):
    form = dict.fromkeys(LAB, "0") | {"solver": "bfs", "weight no-route": "1"}
    reply = school.owner.post(f"{school.assignment}/new/lab", prompt="BFS", points=10, **form)
    assert "has a route" in alerts(reply)[0]


@pytest.mark.parametrize("floor", ".*")
def test_printing_the_maze_back_earns_nothing(floor):
    kind = KINDS["lab"]
    task = kind.generate(settings := kind.configure(LAB), "a")
    mazes = (write.native(code.decode(text)) for _kind, text in task["mazes"])
    runs = [["finished", maze.replace(".", floor), ""] for maze in mazes]
    assert kind.grade(settings, task, {"runs": runs}).credit == 0


def test_the_source_that_is_handed_in_has_what_its_imports_import(tmp_path):
    for name, text in {
        "maze": "import os, a",
        "a": "from b import c",
        "b": "",
        "diary": "",
    }.items():
        (tmp_path / f"{name}.py").write_text(text)
    own = Program.of([str(tmp_path / "maze.py")], bytes.decode).own_files()
    assert [path.stem for path in own] == ["maze", "a", "b"]
