"""Each feature through the command line and over HTTP, on its slowest of four kinds of maze."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.common import SHAPES, maze, ms, seconds, table
from tests.crowd import Visitor
from tests.hall import costly
from tests.servers import Server
from webapp.maze import write
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking.outputs import as_text
from webapp.web.links import Source

SIDES = 21, 101, 1001
Job = Callable[[], object]
_SALT = count()


def command(*arguments: object) -> None:
    program = Path(sys.executable).with_name("mazetrace")
    if subprocess.run(
        [program, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ).returncode not in (0, 2 * (arguments[0] == "count")):
        raise AssertionError(arguments)


def fetch(server: Server, path: str, body: object, status: int = 200) -> None:
    visitor = Visitor(server.port)
    visitor.headers = {"Accept-Encoding": "gzip, deflate"}
    if (
        visitor.request(f"{path}{'&' if '?' in path else '?'}n={next(_SALT)}", body).status
        != status
    ):
        raise AssertionError(path)


def jobs(server: Server, folder: Path, sample: Maze) -> dict[str, Job]:
    text, link = write.native(sample), Source.of(sample).query(solver="bfs")
    answer = as_text(Method(SOLVERS["bfs"]).run(sample), "path")
    file, answer_file, http = folder / "maze", folder / "answer", partial(fetch, server)
    file.write_text(text)
    answer_file.write_text(answer)
    return {
        "`solve --json`": partial(command, "solve", file, "--solver", "bfs", "--json"),
        "`solve --events`": partial(command, "solve", file, "--solver", "bfs", "--events"),
        "`count`": partial(command, "count", file),
        "`check`": partial(command, "check", file, answer_file, "--solver", "bfs", "--json"),
        "`generate`": partial(
            command, "generate", "kruskal", "--size", f"{sample.rows}x{sample.cols}", "--seed", "a"
        ),
        "API": partial(http, "/api/solve?solver=bfs", text),
        "Lab run": partial(http, "/lab/run", link),
        "Import": partial(http, "/import", urlencode({"text": text})),
        "Share": partial(http, "/share", {"link": link}),
        "Export as C": partial(http, "/export/maze/c", {"link": link}),
        "Practice move": partial(http, "/practice/move", f"{link}&done=9&push=0,0"),
    }


def feature_rows(server: Server, folder: Path) -> Iterator[list[object]]:
    slowest: dict[str, dict[int, float]] = {}
    for side in SIDES:
        for shape in SHAPES:
            for name, job in jobs(server, folder, maze(shape, side)).items():
                times = slowest.setdefault(name, {})
                times[side] = max(times.get(side, 0), seconds(job, 0))
    return ([name, *map(ms, times.values())] for name, times in slowest.items())


def start_up_row(folder: Path) -> list[object]:
    (folder / "small").write_text(write.native(maze("perfect", 21)))
    ours = seconds(partial(command, "solve", folder / "small"), 3)
    theirs = seconds(partial(subprocess.run, [sys.executable, "-c", "import flask"], check=True), 3)
    return [ms(ours), ms(theirs), f"{ours / theirs:.2f}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Server(folder := Path(name)) as server:
        table("Start-up", ["`mazetrace solve`", "`import flask`", "Ratio"], [start_up_row(folder)])
        table("Each interface", ["Feature", *map(str, SIDES)], feature_rows(server, folder))
        slowest = [
            max(
                seconds(partial(fetch, server, path, body, status), 0)
                for status, path, body in group()
            )
            for group in (costly.allowed, costly.past_the_limits)
        ]
        table(
            "At the limits",
            ["Slowest request allowed", "Slowest refusal"],
            [list(map(ms, slowest))],
        )
