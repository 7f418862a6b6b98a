import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import graph, maze_of, mazes, orders, room, solve
from tests.search.test_solvers import moves
from webapp.search.method import Method

EIGHT = "N,NE,E,SE,S,SW,W,NW"
weighted = mazes(side=10, costs=[1, 1, 1, 2, 5, 9])
moments = st.sampled_from(["push", "pop"])


@given(weighted, st.sampled_from(["dijkstra", "astar"]), orders | st.just(EIGHT), moments)
def test_dijkstra_and_astar_find_the_cheapest_path_whatever_the_options(
    maze, solver, order, moment
):
    network = graph(maze, diagonal=order == EIGHT)
    costs = nx.single_source_dijkstra_path_length(
        network, maze.start, weight=lambda _a, b, _e: maze.cost(b)
    )
    assert solve(maze, solver=solver, order=order, mark=moment, stop=moment)["cost"] == costs.get(
        maze.exit
    )


@given(mazes(), moments, moments)
def test_bfs_is_shortest_under_every_convention(maze, mark, stop):
    distances = nx.single_source_shortest_path_length(graph(maze, diagonal=True), maze.start)
    assert solve(maze, solver="bfs", order=EIGHT, mark=mark, stop=stop)["steps"] == distances.get(
        maze.exit
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"solver": "bfs", "stop": "pop"}, "+00 -00 +01 +10 -01 +11 -10 -11 +21 -21"),
        ({"solver": "bfs", "mark": "pop"}, "+00 -00 +01 +10 -01 +11 -10 +11 -11 +21"),
        (
            {"solver": "bfs", "mark": "pop", "stop": "pop"},
            "+00 -00 +01 +10 -01 +11 -10 +11 -11 +21 -11 -21",
        ),
        ({"solver": "dfs-frontier"}, "+00 -00 +01 +10 -10 +11 -11 +21 +01 -01 -21"),
        ({"solver": "dfs-frontier", "preset": "cs50"}, "+00 -00 +10 +01 -01 +11 -11 +21 -21"),
    ],
)
def test_marking_and_stopping_change_the_trace(options, expected):
    assert moves(solve(maze_of("S.\n..\n#E"), **options)) == expected


def test_an_option_wins_over_its_preset_and_both_travel_in_the_link():
    method = Method.parse({"solver": "bfs", "preset": "berkeley", "mark": "push"})
    assert (method.rules.mark, method.rules.stop) == ("push", "pop")
    assert Method.parse(method.options()) == method
    trace = method.run(room(2))
    assert method.explored_and_expanded(trace) == (4, 3)


def test_a_table_follows_the_notation_and_shows_keys(run):
    out = run("solve", b"S3\n.E", "--solver", "dijkstra", "--preset", "berkeley", "--table")[1]
    assert out.splitlines()[4:6] == [
        '4,"enqueue (1,1)=3","[(0,0)=1 (1,1)=3]"',
        '5,"dequeue (0,0)=1","[(1,1)=3]"',
    ]
