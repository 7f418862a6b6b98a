import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import LOOPS, maze_of, mazes, solve
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.practice import Position
from webapp.web.links import Source


@given(
    mazes(side=3), st.sampled_from(list(SOLVERS)), st.sampled_from(["yan", "berkeley", "horowitz"])
)
def test_at_every_point_just_the_traces_own_move_is_accepted(maze, solver, preset):
    options = {"solver": solver, "preset": preset}
    changes = [event for event in solve(maze, **options)["events"] if event["op"] != "mark"]
    for done, due in list(enumerate(changes))[1:25]:
        position = Position(Method.parse(options), maze, done)
        cells = [(row, col) for row in range(maze.rows) for col in range(maze.cols)]
        accepted = [("push", cell) for cell in cells if not position.fault_in_push(cell)]
        accepted += [
            ("pop", e["cell"])
            for side, held in enumerate(position.state.sides)
            for at, e in enumerate(position.state.leaving if side == position.state.side else held)
            if not position.fault_in_pop(at, side)
        ]
        assert accepted == [(due["op"], due["cell"])]
        assert position.hint()


@pytest.mark.parametrize(
    ("solver", "done", "move", "rule"),
    [
        ("dfs", 1, (0, 1), "(0,1) is a wall"),
        ("dfs", 1, (2, 1), "right comes before down"),
        ("dfs", 2, (1, 1), "(1,1) is already marked"),
        ("dfs", 2, (3, 3), "not a neighbour of (1,2)"),
        ("dfs", 2, 0, "(1,2) still has"),
        ("bfs", 1, (1, 2), "Take an entry out first"),
        ("bfs", 4, 1, "oldest entry, and you took the newest"),
        ("dfs-frontier", 4, 1, "A stack gives up its newest"),
        ("astar", 4, 1, "Among equal keys, the oldest"),
        ("greedy", 6, 1, "least key"),
        ("iddfs", 1, (1, 2), "(1,2) is past the bound"),
        ("iddfs", 2, (1, 2), "begin again: push the start"),
        ("bidirectional", 1, (1, 2), "enqueue the exit"),
        ("bidirectional", 5, 0, "other side's turn"),
        ("footprint", 4, (2, 4), "To turn it, pop it"),
        ("footprint", 5, (2, 4), "push its cell back"),
    ],
)
def test_a_wrong_move_is_told_by_its_rule(solver, done, move, rule):
    position = Position(Method.parse({"solver": solver}), maze_of(LOOPS), done)
    assert rule in (
        position.fault_in_push(move) if isinstance(move, tuple) else position.fault_in_pop(move)
    )


def test_the_page_is_sent_nothing_beyond_the_moves_made(client):
    form = Source.of(maze_of(LOOPS)).params | {"solver": "astar", "done": "2", "push": "1,2"}
    head, body = client.post("/practice/move", data=form).data.split(b"\n", 1)
    head = json.loads(head)
    assert (head["length"], head["columns"]) == (3, {})
    assert not head.keys() & {"pathLength", "cost", "explored", "truncated", "optimum"}
    assert len(body) == 36 + 3  # the cells and the steps


@pytest.mark.parametrize(
    ("solver", "done", "cell", "mistake"),
    [
        ("bfs", 8, (3, 1), "stack is used"),
        ("dfs", 1, (2, 1), "another order"),
        ("dfs", 2, (1, 1), "start is not marked"),
        ("dfs", 3, (1, 2), "Visited cells"),
    ],
)
def test_a_wrong_vote_is_put_down_to_the_mistake_that_predicts_it(solver, done, cell, mistake):
    assert mistake in Position(
        Method.parse({"solver": solver}), maze_of(LOOPS), done
    ).advice_on_vote(cell)
