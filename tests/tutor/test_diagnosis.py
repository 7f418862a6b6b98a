import hashlib
import io
import json
import zipfile
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.mazes import LOOPS, example, maze_of, mazes
from tests.tutor import buggy
from webapp.maze import write
from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor import borders, exposing
from webapp.tutor.checking import explanation, trial
from webapp.tutor.checking.check import check
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.faults import FAULTS, faults_of
from webapp.tutor.practice import Position

DFS, BFS, ALL = (Method(SOLVERS[name]) for name in ("dfs", "bfs", "all-paths"))


def printed(trace, form):
    return (trace.changes() if form == "log" else (trace.found, trace.denies), trace.truncated)


def named(verdict):
    """For a bare "no path", the faults are only suspected."""
    return verdict.causes or verdict.suspects


@pytest.mark.parametrize("solver", SOLVERS)
def test_on_many_exposing_mazes_each_fault_is_named(solver):
    """That is 100 for each solver, or 40 with costs, which are slower to find.

    A search that never ends prints no path, so it has only a log."""
    method, tried, first = Method(SOLVERS[solver]), Counter(), Counter()
    for seed in range(40 if method.solver.sums_costs else 100):
        form, side = ("path", "log")[seed % 2], 4 + seed % 3
        maze = exposing.exposing_maze(str(seed), side, side + seed % 2, method, form, True)
        low, high = exposing.band(maze.rows, maze.cols, method)
        assert low <= len(method.run(maze)) <= high
        assert check(maze, method, as_text(method.run(maze), form)).verdict == "correct"
        shown = (
            f
            for f in faults_of(method, form)
            if exposing.exposes(method.run(maze), f, method, form)
        )
        runs = {fault.name: fault.planted(method).run(maze, 1500) for fault in shown}
        assert runs.keys() >= {fault.name for fault in faults_of(method, form, with_costs=False)}
        for name, run in runs.items():
            if not (run.truncated and form == "path"):
                verdict = check(maze, method, as_text(run, form))
                if verdict.verdict == "variant" and not FAULTS[name].can_hide:
                    assert form == "log"  # a right program in another order could print it too
                    continue
                if (
                    form == "log"
                    and run.pushes_and_pops < 5 + 2 * method.solver.deepens
                    and verdict.answer.notes
                ):
                    continue  # so short a log may be the right one, unfinished, in another notation
                if FAULTS[name].may_be_right and verdict.answer.notes:
                    continue  # it may be the right log, less the exit's pop
                if verdict.verdict == "wrong" and len(verdict.answer.notes) > 3:
                    continue  # by chance it is a legal path in a far-fetched notation
                causes = named(verdict)
                if name not in causes and len(verdict.faults) >= 2:
                    outputs = [
                        printed(m.run(maze, 1500), form) for m in trial.planted([method], form)
                    ]
                    assert outputs.count(printed(run, form)) >= 3, (seed, name)
                    continue  # more faults print this than a verdict can name
                assert name in causes, (seed, name)
                tried[name] += 1
                first[name] += causes[0] in runs and printed(runs[causes[0]], form) == printed(
                    run, form
                )
    assert set(tried) == {fault.name for fault in faults_of(method)}
    assert all(first[name] >= 0.95 * tried[name] for name in tried)


PROGRAMS = [
    *(
        (DFS, "path", bug, buggy.stack_program)
        for bug in (
            "stops-at-dead-end",
            "dead-ends-in-path",
            "start-not-marked",
            "rows-columns-swapped",
            "walls-open-swapped",
        )
    ),
    *(
        (BFS, "path", bug, lambda maze, bug: buggy.queue_program(maze, bug, False))
        for bug in ("stack-for-queue", "lost-predecessor")
    ),
    *(
        (BFS, "log", bug, lambda maze, bug: buggy.queue_program(maze, bug, True))
        for bug in (
            "marks-on-dequeue",
            "no-visited-mark",
            "start-not-marked",
            "goes-on-after-success",
            "stack-for-queue",
        )
    ),
    *(
        (ALL, "path", bug, buggy.recursive_program)
        for bug in ("never-unmarks", "exit-left-marked", "exit-never-popped")
    ),
    (
        ALL,
        "path",
        "exit-never-popped",
        lambda maze, bug: (
            buggy.pushing_in_loop_program(maze) if bug else buggy.recursive_program(maze, None)
        ),
    ),
]


@pytest.mark.parametrize(
    ("method", "form", "bug", "program"), PROGRAMS, ids=[row[2] for row in PROGRAMS]
)
def test_real_buggy_programs_are_diagnosed_and_fail_on_the_counterexample(
    method, form, bug, program
):
    for seed in "abcde":
        maze = exposing.exposing_maze(seed, 6, 6, method, form)
        assert check(maze, method, program(maze, None)).verdict == "correct"
        assert bug in named(check(maze, method, program(maze, bug)))
    small = exposing.counterexample(maze, [FAULTS[bug]], method, form)
    assert len(small.cells) <= 12
    assert check(small, method, program(small, None)).verdict == "correct"
    assert program(small, bug) != program(small, None)
    assert not any(
        exposing.exposes(method.run(m), FAULTS[bug], method, form)
        for m in exposing.reductions(small)
    )


KEY_BUGS = [
    ("astar", "path", "marks-on-enqueue"),
    ("astar", "path", "forgets-g"),
    ("astar", "path", "ignores-costs"),
    ("astar", "path", "overestimates"),
    ("astar", "log", "stops-on-enqueue"),
    ("dijkstra", "path", "ignores-costs"),
    ("dijkstra", "log", "stops-on-enqueue"),
]


@pytest.mark.parametrize(("solver", "form", "bug"), KEY_BUGS)
def test_real_mistakes_with_keys_are_diagnosed_on_mazes_with_costs(solver, form, bug):
    method = Method(SOLVERS[solver])

    def output(maze, bug):
        return buggy.heap_program(maze, bug, solver == "astar", form == "log")

    made = [exposing.exposing_maze(s, 9, 9, method, form, with_costs=True) for s in "abcdefghij"]
    assert all(output(maze, bug) != output(maze, None) for maze in made)
    for maze in made[:4]:
        assert maze.weighted
        assert check(maze, method, output(maze, None)).verdict == "correct"
        verdict = check(maze, method, output(maze, bug))
        assert bug in verdict.causes or verdict.answer.notes  # or the exit's pop was not printed
        assert verdict.verdict == ("wrong" if form == "path" else "variant")
    small = exposing.counterexample(maze, [FAULTS[bug]], method, form)
    assert output(small, bug) != output(small, None)


@pytest.mark.parametrize("form", ["path", "log"])
def test_astar_under_another_rule_for_ties_is_a_variant_that_names_it(form):
    maze, method = maze_of("S...\n....\n...E"), Method(SOLVERS["astar"])
    verdict = check(
        maze, method, as_text(Method.parse({"solver": "astar", "ties": "last"}).run(maze), form)
    )
    assert verdict.verdict == "variant"
    assert form == "path" or verdict.conventions.options()["ties"] == "last"


@given(mazes(side=5, costs=[1, 1, 2, 3, 9]), st.sampled_from(["dijkstra", "astar"]), st.booleans())
def test_a_program_that_pushes_again_only_at_a_lower_cost_has_no_fault(maze, solver, with_path):
    assume(maze.start != maze.exit)
    log, path = (
        buggy.heap_program(maze, "only-cheaper", solver == "astar", logs) for logs in (True, False)
    )
    assume(path != "no path")
    verdict = check(maze, Method(SOLVERS[solver]), log + f"\nPath: {path}" * with_path)
    assert (verdict.verdict != "wrong", verdict.causes) == (True, [])


@given(mazes(side=5, costs=[1, 1, 2, 3]), st.sampled_from(["euclidean", "chebyshev"]))
def test_a_heuristic_that_the_checker_was_not_told_is_open(maze, heuristic):
    log = as_text(Method.parse({"solver": "astar", "heuristic": heuristic}).run(maze), "log")
    assert check(maze, Method(SOLVERS["astar"]), log).verdict != "wrong"


def test_a_path_no_dearer_than_weighted_astars_own_is_right():
    maze, method = example("overestimate").maze, example("overestimate").method
    cheapest = as_text(Method(SOLVERS["dijkstra"]).run(maze), "path")
    assert check(maze, method, cheapest).verdict == "variant"


def test_a_seed_gives_the_mazes_without_costs_that_it_always_has():
    solvers = "dfs", "bfs", "all-paths", "dijkstra", "greedy", "astar"
    made = (
        exposing.exposing_maze(seed, 6, 7, Method(SOLVERS[name]), form)
        for name in solvers
        for seed in "abc"
        for form in ("path", "log")
    )
    digest = hashlib.sha256("".join(map(write.native, made)).encode())
    assert digest.hexdigest()[:16] == "ec821b50a9ce3e00"


def test_a_fault_is_found_under_the_students_own_order():
    maze = maze_of(".....\n.S.#.\n.#.#.\n.#..E")
    verdict = check(
        maze,
        DFS,
        buggy.stack_program(maze, "dead-ends-in-path", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
    )
    assert verdict.causes == ["dead-ends-in-path", "direction-order"]


@pytest.mark.parametrize("bug", ["stops-at-dead-end", "rows-columns-swapped"])
@pytest.mark.parametrize("steps", [buggy.STEPS, buggy.STEPS[1:] + buggy.STEPS[:1]])
def test_no_path_names_no_fault_until_the_test_mazes_have_been_run(bug, steps):
    maze = maze_of("#######\n#S...##\n#...#.#\n#.....#\n#.#.#E#\n#######")
    first = check(maze, DFS, buggy.stack_program(maze, bug, steps))
    assert (first.verdict, first.causes) == ("wrong", [])
    assert bug in first.suspects
    probes = explanation.probes(first)
    assert 1 <= len(probes) <= 3
    for probe in probes:
        assert (probe.rows, probe.cols, probe.start, probe.exit) == (6, 7, maze.start, maze.exit)
        assert borders.is_walled_in(probe)
    runs = [(probe, buggy.stack_program(probe, bug, steps)) for probe in probes]
    assert check(maze, DFS, "no path", further=runs).faults == [bug]
    always = check(maze, DFS, "no path", further=[(probe, "no path") for probe in probes])
    assert always.causes == []


def test_the_test_mazes_do_not_blame_backtracking_for_a_missing_direction():
    maze = example("classic").maze
    probes = explanation.probes(check(maze, DFS, "no path"))
    for steps in combinations(buggy.STEPS, 3):
        runs = [(probe, buggy.stack_program(probe, None, steps)) for probe in probes]
        assert check(maze, DFS, "no path", further=runs).faults == []


def test_a_smallest_maze_keeps_the_border_and_fills_out_to_the_array():
    maze, fault = example("classic").maze, FAULTS["dead-ends-in-path"]
    _own, faults, small = explanation.evidence(
        check(maze, DFS, buggy.stack_program(maze, fault.name))
    )
    large = exposing.at_size_of(maze, faults, DFS, "path")
    assert len(small.cells) <= 20
    assert (large.rows, large.cols, large.start, large.exit) == (10, 10, maze.start, maze.exit)
    assert large.open_cells < 25
    for each in small, large:
        rows = buggy.grid_of(each)
        assert all(rows[0] + rows[-1] + [row[0] and row[-1] for row in rows])
        assert buggy.stack_program(each, fault.name) != buggy.stack_program(each, None)


def test_an_unexplained_answer_gets_only_its_first_wrong_step():
    verdict = check(maze_of(LOOPS), DFS, "(1,1) (1,2) (1,3) (3,3) (4,3) (4,4)")
    assert (verdict.verdict, verdict.causes, verdict.first_wrong) == ("wrong", [], 3)
    departure = explanation.departure(verdict)
    assert departure.sentence == "Cell 4 of path 1 is (3,3), where (1,4) was expected."
    assert departure.step == 4


def test_symptoms_are_given_whenever_they_hold():
    room = maze_of("S..\n.#.\nE..")
    assert "not-shortest" in check(room, BFS, "RRDDLL").causes
    assert "through-wall" in check(room, BFS, "RDDL").causes
    assert check(maze_of("S..\n...\n..E"), BFS, "RDDR").as_json()["verdict"] == "variant"


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("preset", ["yan", "berkeley", "cs50"])
def test_every_fault_runs_to_a_limit_and_points_at_a_line_of_the_right_listing(solver, preset):
    method = Method.parse({"solver": solver, "preset": preset})
    for fault in faults_of(method):
        assert fault.planted(method).run(maze_of(LOOPS), 1000).pushes_and_pops <= 500
        lines, broken = zip(*fault.lines_concerned(method), strict=True)
        assert list(lines) == listing(method).lines
        assert any(broken)


def test_solvers_name_only_faults_of_the_catalogue_and_all_of_them():
    assert {name for solver in SOLVERS.values() for name in solver.faults} == set(FAULTS)


def test_practice_names_a_misconception_when_the_moves_match_one():
    assert "A stack is used for the queue" in Position(BFS, maze_of(LOOPS), 4).advice_on_pop(1)
    assert "known mistake" not in Position(BFS, maze_of(LOOPS), 4).advice_on_push((3, 3))


def test_the_command_and_the_test_pack_agree(client, run):
    with zipfile.ZipFile(
        io.BytesIO(client.get("/check/pack.zip?solver=bfs&size=6x7&count=3&seed=a").data)
    ) as pack:
        for name in "01", "02", "03":
            out = run(
                "check",
                pack.read(f"{name}.in"),
                pack.read(f"{name}.out"),
                "--solver",
                "bfs",
                "--json",
            )[1]
            assert json.loads(out)["verdict"] == "correct"
    status, out, _ = run("check", b"S..\n.#.\nE..", b"-1", "--solver", "bfs")
    assert (status, out.split(":")[0]) == (0, "wrong")
    assert run("check", LOOPS.encode(), b"Segmentation fault")[0] == 2
