"""A user's program: from `watch` to its picture, a whole `test`, and the grading of a lab."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.common import ms, seconds, table
from benchmarks.page import chromium, visit
from tests.programs.samples import LAB
from webapp.maze import code, files, write
from webapp.programs.building import Program
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.faults import faults_of
from webapp.tutor.programs.languages import STARTERS
from webapp.tutor.questions import KINDS
from webapp.web.links import CLASSIC

COMMAND = sys.executable, "-m", "webapp"


def listing(solver: str, language: str, folder: Path) -> Path:
    """The lab's own whole program, on the classic 10 × 10 maze."""
    command = *COMMAND, "solve", "-", "--solver", solver, "--program", language
    source = folder / STARTERS[language]
    source.write_bytes(subprocess.check_output(command, input=write.native(CLASSIC).encode()))
    return source


def build_and_run(source: Path) -> None:
    command = Program.of([str(source)], files.to_text).build(source.parent)
    subprocess.run(command, check=True, capture_output=True)


def watch(source: Path, browser: Browser) -> None:
    """In a browser that is already open."""
    environment, command = os.environ | {"BROWSER": "true"}, (*COMMAND, "watch", source.name)
    with subprocess.Popen(
        command, cwd=source.parent, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        said = (re.search(r"http\S+", line) for line in process.stdout or ())
        with visit(browser, next(filter(None, said))[0]) as page:
            page.wait_for_selector(".listing li")
            process.kill()


def test(source: Path) -> None:
    subprocess.run((*COMMAND, "test", source), check=True, capture_output=True)


def command_rows(browser: Browser, folder: Path) -> Iterator[list[object]]:
    for language, solver in product(STARTERS, ("dfs", "bfs")):
        source = listing(solver, language, folder)
        plain = seconds(partial(build_and_run, source))
        watched = seconds(partial(watch, source, browser))
        lines = source.read_text().count("\n")
        times = (
            ms(plain),
            ms(watched),
            f"{watched / plain:.0f}x",
            ms(seconds(partial(test, source))),
        )
        yield [language, solver, lines, *times]


def grading_rows() -> Iterator[list[object]]:
    kind = KINDS["lab"]
    for solver in "dfs", "bfs", "astar", "all-paths":
        method, settings = Method(SOLVERS[solver]), kind.configure(LAB | {"solver": solver})
        task, times = kind.generate(settings, "bench"), []
        for each in method, *(fault.planted(method) for fault in faults_of(method)):
            traces = (each.run(code.decode(text), 20_000) for _kind, text in task["mazes"])
            runs = [
                ["timed-out", "", ""] if t.truncated else ["finished", as_text(t, "path"), ""]
                for t in traces
            ]
            times.append(seconds(partial(kind.grade, settings, task, {"runs": runs}), 0))
        yield [solver, ms(times[0]), ms(max(times))]


def main() -> None:
    heads = [
        "Language",
        "Solver",
        "Lines",
        "Build and run",
        "Watch, to the screen",
        "Ratio",
        "Test",
    ]
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        table("A program", heads, command_rows(browser, Path(folder)))
    table("Grading a lab", ["Solver", "Right", "Slowest fault"], grading_rows())
