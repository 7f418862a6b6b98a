"""One harness for every kind of question. A kind that is missing from SAMPLES fails."""

import json
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given

from tests.mazes import graph, maze_of, mazes, solve
from tests.programs.samples import LAB
from tests.tutor import buggy
from webapp.maze import code
from webapp.maze.drawing import to_fields
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.lessons import library
from webapp.tutor.measures import measure_all
from webapp.tutor.programs import lab
from webapp.tutor.programs.marking import Outcome
from webapp.tutor.programs.records import Source
from webapp.tutor.questions import KINDS
from webapp.tutor.ready_made import READY_MADE
from webapp.words import InputError

pytestmark = pytest.mark.homework


def drawing(text):
    return to_fields(maze_of(text))


def handed_in(task, search):
    def output(maze):
        tree = search(graph(maze), maze.start)
        return str(
            nx.shortest_path(tree, maze.start, maze.exit) if maze.exit in tree else "no path"
        )

    mazes = (code.decode(text) for _kind, text in task["mazes"])
    outcomes = [Outcome("finished", output(maze)) for maze in mazes]
    return {"submission": lab.submission(lab.stamp(task["mazes"]), [Source("a.c", "…")], outcomes)}


# For each kind: the instructor's form, then a right, a wrong and an unreadable answer to a task.
SAMPLES = {
    "design": (
        {"size": "6x6", "shortest_low": "16", "personal": "on", "locked": "3"},
        lambda task: drawing(task["witness"]),
        lambda task: drawing(task["maze"]),
        lambda task: drawing("S.E"),
    ),
    "break": (
        {"size": "3x3", "fault": "stops-at-dead-end", "small": "on"},
        lambda task: drawing("ES."),
        lambda task: drawing("S.E"),
        lambda task: drawing("S" + "." * 40 + "E"),
    ),
    "trace": (
        {"size": "5x5", "solver": "bfs"},
        lambda task: {"text": buggy.queue_program(maze_of(task["maze"]), None, True)},
        lambda task: {"text": buggy.queue_program(maze_of(task["maze"]), "stack-for-queue", True)},
        lambda task: {"text": "RRDD"},
    ),
    "program": (
        {"size": "6x6"},
        lambda task: {"text": buggy.stack_program(maze_of(task["maze"]), None)},
        lambda task: {"text": buggy.stack_program(maze_of(task["maze"]), "dead-ends-in-path")},
        lambda task: {"text": "Segmentation fault"},
    ),
    "lab": (
        LAB,
        lambda task: handed_in(task, nx.bfs_tree),
        lambda task: handed_in(task, nx.dfs_tree),
        lambda task: {"submission": "DDRRR"},
    ),
    "lesson": (
        {"scenes": library.BUILT_IN["classic"], "credit": "right"},
        lambda task: {"answer": "1,4"},
        lambda task: {"answer": "1,1"},
        lambda task: {"answer": "the top one"},
    ),
    "open": (
        {"size": "3x3"},
        lambda task: drawing("S.E") | {"text": "Because."},
        lambda task: drawing("S#E") | {"text": "No idea."},
        lambda task: drawing("S.E") | {"text": " "},
    ),
}


def stored(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("seed", "abc")
def test_a_kind_tells_right_from_wrong_from_unreadable(name, seed):
    kind, (form, right, wrong, unreadable) = KINDS[name], SAMPLES[name]
    settings = stored(kind.configure(form))
    task = stored(kind.generate(settings, seed))
    assert task == stored(kind.generate(settings, seed))
    assert kind.fits(settings, task)
    assert stored(kind.configure(kind.form_of(settings))) == settings
    good, bad = (
        kind.grade(settings, task, stored(kind.parse(settings, task, answer(task)))).credit
        for answer in (right, wrong)
    )
    assert (good, bad) == (None, None) if name == "open" else bad < good == 1
    with pytest.raises(InputError):
        kind.parse(settings, task, unreadable(task))


@pytest.mark.parametrize("name", READY_MADE)
def test_every_student_can_meet_a_ready_made_assignments_goals(name):
    for draft in READY_MADE[name].questions:
        kind = KINDS[draft.kind]
        settings = kind.configure(draft.form)
        assert kind.warning(settings) is None
        if settings.get("personal"):
            tasks = [kind.generate(settings, f"student {n}") for n in range(12)]
            assert len({task["maze"] for task in tasks}) >= 10
            for task in tasks:
                assert (
                    kind.grade(
                        settings, task, kind.parse(settings, task, drawing(task["witness"]))
                    ).credit
                    == 1
                )
                assert kind.grade(settings, task, kind.beginning(settings, task)).credit == 0


def test_a_locked_cell_cannot_be_changed_and_harder_goals_deal_afresh():
    kind, form = KINDS["design"], SAMPLES["design"][0]
    settings = kind.configure(form)
    task = kind.generate(settings, "a")
    maze, cells = maze_of(task["maze"]), bytearray(maze_of(task["maze"]).cells)
    cells[task["locked"][0]] ^= 1
    with pytest.raises(InputError, match="is locked"):
        kind.parse(settings, task, to_fields(replace(maze, cells=bytes(cells))))
    assert kind.fits(kind.configure(form | {"shortest_low": "10"}), task)
    assert not kind.fits(kind.configure(form | {"shortest_low": "", "shortest_high": "3"}), task)


@given(mazes(side=5))
def test_the_measures_agree_with_networkx(maze):
    network, found = graph(maze), measure_all(maze, Method())
    assert found["shortest"] == nx.single_source_shortest_path_length(network, maze.start).get(
        maze.exit
    )
    assert found["paths"] == len(list(nx.all_simple_paths(network, maze.start, maze.exit)))
    assert found["walls"] == maze.rows * maze.cols - len(network)
    assert found["dead_ends"] == sum(
        d == 1 for cell, d in network.degree if cell not in (maze.start, maze.exit)
    )


@given(mazes(side=6, costs=[1, 1, 3, 9]))
def test_the_measures_of_cost_agree_with_networkx(maze):
    found, greedy = measure_all(maze, Method(SOLVERS["greedy"])), solve(maze, solver="greedy")
    costs = nx.single_source_dijkstra_path_length(
        graph(maze), maze.start, weight=lambda _a, b, _e: maze.cost(b)
    )
    assert found["cheapest"] == costs.get(maze.exit)
    assert found["expanded"] == len(
        {e["cell"] for e in greedy["events"] if e["op"] == "pop"} - {maze.exit}
    )
    if costs.get(maze.exit):
        assert found["dearness"] == 100 * greedy["cost"] // costs[maze.exit] / 100


@pytest.mark.parametrize("name", ["trace", "program"])
def test_personal_mazes_have_costs_if_asked_and_a_question_keeps_its_keys(name):
    form = {
        "solver": "astar",
        "size": "5x5",
        "heuristic": "euclidean",
        "weight": "0.8",
        "ties": "near",
    }
    plain, with_costs = (KINDS[name].configure(form | more) for more in ({}, {"costs": "1"}))
    tasks = [KINDS[name].generate(settings, "a") for settings in (plain, with_costs)]
    assert [maze_of(task["maze"]).weighted for task in tasks] == [False, True]
    assert not KINDS[name].fits(with_costs, tasks[0])
    assert KINDS[name].configure(KINDS[name].form_of(with_costs)) == with_costs
    assert with_costs["method"].items() >= {"weight": "0.8", "ties": "near"}.items()


def credit(name, form, answer):
    kind = KINDS[name]
    settings = kind.configure(form)
    task = kind.generate(settings, "a")
    return kind.grade(settings, task, kind.parse(settings, task, answer)).credit


def test_a_goal_that_the_untouched_grid_meets_earns_nothing_and_can_be_lost():
    form = {
        "size": "3x3",
        "solvable_low": "1",
        "walls_low": "2",
        "walls_weight": "3",
        "dead_ends_low": "1",
    }
    mazes = "S..\n...\n..E", "S..\n.#.\n..E", "S..\n##.\n..E", "S#.\n##.\n..E"
    assert [credit("design", form, drawing(maze)) for maze in mazes] == [0, 0, 1, 0.75]


def test_an_untouched_grid_does_not_break_a_solver():
    form = {"size": "3x3", "solver": "bfs", "fault": "dead-ends-in-path"}
    assert [credit("break", form, drawing(m)) for m in ("S..\n...\n..E", "S..\n.#.\n..E")] == [0, 1]


def test_a_side_is_free_only_where_a_goal_bounds_it():
    form, corridor = {"size": "5x5", "shortest_low": "12"}, drawing("S" + "." * 18 + "E")
    for bounds in {}, {"rows_high": "5"}:
        with pytest.raises(InputError, match="asks for"):
            credit("design", form | bounds, corridor)
    assert credit("design", form | {"rows_high": "5", "cols_high": "20"}, corridor) == 1


OWN = {"own": "S.\n.E", "solver": "bfs"}
LOG = ["push (0,0)", "pop (0,0)", "push (0,1)", "push (1,0)", "pop (0,1)", "push (1,1)"]


@pytest.mark.parametrize(
    "line",
    [
        "push (1.0)",
        "push (1,11)",
        pytest.param(f"pop ({'9' * 5000},0)", id="a huge number"),
        "pop (1.0)",
        "psuh (1,0)",
        "push",
        "(1,0)",
        "push (0,1) (1.0)",
        "push (1,O)",
        "入队 (1。0)",
    ],
)
def test_a_mistyped_step_is_named_by_its_line(line):
    with pytest.raises(InputError, match="Line 4, “"):
        credit("trace", OWN, {"text": "\n".join([*LOG[:3], line, *LOG[4:]])})


@pytest.mark.parametrize(
    "lines",
    [
        [*LOG, "pop (1,0)"],
        ["My answer:", "", *(f"{n}. {line.upper()}" for n, line in enumerate(LOG, 1))],
        [line.replace("(", "").replace(")", "") for line in LOG],
        [line.replace("push", "入队").replace("pop", "出队").replace(",", "，") for line in LOG],
        [line.replace("push", "加入佇列").replace("pop", "移出佇列") for line in LOG],
        [*LOG[:3], "push 1,0", "pop (0,1", LOG[5]],
        ["pop" if "pop" in line else line for line in LOG],
    ],
)
def test_every_step_right_is_full_credit_however_it_is_written(lines):
    assert credit("trace", OWN, {"text": "\n".join(lines)}) == 1


def test_right_steps_count_even_if_another_notation_would_make_them_a_fault():
    settings = KINDS["trace"].configure({"solver": "bfs", "own": "S...\n#...\n.#..\n.E.."})
    lines = ["push (0,0)", "pop (0,0)", "push (0,1)", "pop (0,1)"]
    task = KINDS["trace"].generate(settings, "seed")
    result = KINDS["trace"].grade(settings, task, {"text": "\n".join(lines)})
    assert (result.feedback["right"], result.feedback["causes"]) == (4, [])


def test_right_steps_are_not_made_more_by_another_notation():
    own = "..E.\n#S.#\n.#.#\n##.."
    settings = KINDS["trace"].configure({"solver": "dfs", "notation": "xy", "own": own})
    task = KINDS["trace"].generate(settings, "seed")
    result = KINDS["trace"].grade(settings, task, {"text": "push (1,2)\npush (2,2)"})
    assert result.feedback["right"] == 2


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize("stop", ["push", "pop"])
def test_a_trace_question_says_truly_where_to_stop(name, stop):
    settings = KINDS["trace"].configure(OWN | {"solver": name, "stop": stop})
    method = Method.parse(settings["method"])
    trace, said = method.run(maze_of(OWN["own"])), KINDS["trace"].ending(settings)
    op, cell = trace.changes()[-1]
    verb = method.solver.container.verbs[op == "pop"]
    if method.solver.second_container:
        assert trace.count("meet") == said.count("Stop when a side meets") == 1
        return
    assert (
        f"the exit's “{verb}”" in said
        if cell == trace.exit
        else said == "Stop when no entry is left."
    )
