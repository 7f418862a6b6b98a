"""One harness for every kind of question. A kind that is missing from SAMPLES fails."""

import json
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given

from tests.mazes import graph, maze_of, mazes
from tests.tutor import buggy
from webapp.maze.drawing import to_fields
from webapp.search.method import Method
from webapp.tutor.measures import measure_all
from webapp.tutor.questions import KINDS
from webapp.tutor.ready_made import READY_MADE
from webapp.words import InputError

pytestmark = pytest.mark.homework


def drawing(text):
    return to_fields(maze_of(text))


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
    good, bad = (
        kind.grade(settings, task, stored(kind.parse(task, answer(task)))).credit
        for answer in (right, wrong)
    )
    assert (good, bad) == (None, None) if name == "open" else bad < good == 1
    with pytest.raises(InputError):
        kind.parse(task, unreadable(task))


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
                    kind.grade(settings, task, kind.parse(task, drawing(task["witness"]))).credit
                    == 1
                )
                assert (
                    kind.grade(settings, task, kind.parse(task, drawing(task["maze"]))).credit < 0.7
                )


def test_a_locked_cell_cannot_be_changed_and_harder_goals_deal_afresh():
    kind, form = KINDS["design"], SAMPLES["design"][0]
    task = kind.generate(kind.configure(form), "a")
    maze, cells = maze_of(task["maze"]), bytearray(maze_of(task["maze"]).cells)
    cells[task["locked"][0]] ^= 1
    with pytest.raises(InputError, match="is locked"):
        kind.parse(task, to_fields(replace(maze, cells=bytes(cells))))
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
