"""Diagnosis, from the pasted text to the finished page, counterexample included."""

from collections.abc import Iterator
from functools import partial

from benchmarks.common import maze, ms, seconds, table
from tests.servers import new_app
from webapp.maze import write
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.exposing import exposing_maze
from webapp.tutor.faults import faults_of

CLIENT = new_app().test_client()


def post(text: str, answer: str, solver: str) -> None:
    reply = CLIENT.post("/check", data={"text": text, "answer": answer, "solver": solver})
    if reply.status_code != 200:
        raise AssertionError(reply.text)


def rows() -> Iterator[list[object]]:
    cases = [
        (31, s, form) for s in ("dfs", "bfs", "all-paths", "astar") for form in ("path", "log")
    ]
    for side, solver, form in [
        *cases,
        (101, "dfs", "path"),
        (1001, "dfs", "path"),
        (1001, "bfs", "path"),
    ]:
        method = Method(SOLVERS[solver])
        sample = (
            exposing_maze("bench", side, side, method, form) if side == 31 else maze("random", side)
        )
        right, check = (
            as_text(method.run(sample), form),
            partial(post, write.native(sample), solver=solver),
        )
        runs = [
            fault.planted(method).run(sample, 4000 if side == 31 else 10**6)
            for fault in faults_of(method, form)
        ]
        answers = [as_text(run, form) for run in runs if form == "log" or not run.truncated]
        faulty = max(seconds(partial(check, a), 0) for a in answers if len(a) < 4_000_000)
        cells = right.split(" " if form == "path" else "\n")
        unexplained = (" " if form == "path" else "\n").join(cells[:5] + cells[7:])
        yield [
            side,
            solver,
            form,
            ms(seconds(partial(check, right), 0.1)),
            ms(seconds(partial(check, right, solver=""), 0.1)),
            ms(faulty),
            ms(seconds(partial(check, unexplained), 0)),
        ]


def main() -> None:
    table(
        "Diagnosis",
        ["Side", "Solver", "Answer", "Right", "Right, any solver", "Slowest fault", "Unexplained"],
        rows(),
    )
