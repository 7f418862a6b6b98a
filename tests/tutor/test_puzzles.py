import json

import networkx as nx
import pytest

from tests.mazes import graph
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.bug_hunt import BugHunt
from webapp.tutor.small_mazes import practice_maze


@pytest.mark.parametrize("solver", SOLVERS)
def test_just_one_suspect_fits_each_bug(solver):
    method = Method(SOLVERS[solver])
    for seed in (f"{number:06}" for number in range(24)):
        hunt = BugHunt(method, seed, with_costs=True)
        runs = {f.name: f.planted(method).run(hunt.maze, 400).changes() for f in hunt.suspects}
        assert [name for name in runs if runs[name] == hunt.trace.changes()] == [hunt.fault.name]
        assert hunt.trace.changes() != method.run(hunt.maze).changes()


@pytest.mark.parametrize("solver", ["bfs", "dijkstra"])
def test_a_bug_is_described_in_the_same_words_whichever_it_is(client, solver):
    by_fault = {
        BugHunt(Method(SOLVERS[solver]), str(n), True).fault.name: str(n) for n in range(40)
    }
    shown = set()
    for seed in by_fault.values():
        reply = client.post("/practice/bug/run", data={"solver": solver, "seed": seed, "costs": 1})
        container = json.loads(reply.data.split(b"\n")[0])["containers"][0]
        shown.add(
            json.dumps({key: value for key, value in container.items() if key != "discipline"})
        )
    assert len(by_fault) >= 4
    assert len(shown) == 1
    assert "{h}" not in shown.pop()


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("side", [5, 7, 9])
def test_a_practice_maze_is_corridors_with_a_choice_to_make(solver, side):
    for seed in "abc":
        maze = practice_maze(seed, side, Method(SOLVERS[solver]))
        network = graph(maze)
        assert (maze.rows, maze.cols) == (side, side)
        assert nx.is_connected(network)
        assert nx.girth(network) > 4  # no open square
        assert max(degree for _cell, degree in network.degree) > 2
        assert nx.shortest_path_length(network, maze.start, maze.exit) >= 3
