from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import (
    LOOPS,
    MOVES,
    NO_ROUTE,
    containers,
    graph,
    maze_of,
    mazes,
    orders,
    room,
    solve,
)
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.words import InputError

FOUR = ["dfs", "footprint", "bfs", "all-paths"]


def moves(result):
    signs = {"push": "+", "pop": "-"}
    changes = [event for event in result["events"] if event["op"] in signs]
    return " ".join("{}{}{}".format(signs[event["op"]], *event["cell"]) for event in changes)


@given(mazes(side=5), st.sampled_from(list(SOLVERS)), orders)
def test_every_path_is_legal_and_one_is_found_whenever_one_exists(maze, solver, order):
    paths, network = solve(maze, solver=solver, order=order)["paths"], graph(maze)
    assert bool(paths) == nx.has_path(network, maze.start, maze.exit)
    for path in paths:
        assert (path[0], path[-1]) == (maze.start, maze.exit)
        assert nx.is_simple_path(network, path)


@given(mazes(side=12), orders)
def test_bfs_finds_a_shortest_path(maze, order):
    distances = nx.single_source_shortest_path_length(graph(maze), maze.start)
    assert solve(maze, solver="bfs", order=order)["steps"] == distances.get(maze.exit)


@given(mazes(side=5), orders)
def test_all_paths_finds_each_simple_path_once(maze, order):
    expected = nx.all_simple_paths(graph(maze), maze.start, maze.exit)
    assert sorted(solve(maze, solver="all-paths", order=order)["paths"]) == sorted(expected)


@given(mazes(), st.sampled_from(["dfs", "footprint"]), orders)
def test_the_stack_solvers_discover_cells_in_depth_first_order(maze, solver, order):
    def in_order(cell):
        return [
            to
            for to in ((cell[0] + MOVES[m][0], cell[1] + MOVES[m][1]) for m in order)
            if to in network
        ]

    network = graph(maze)
    expected = list(
        nx.dfs_preorder_nodes(nx.DiGraph({c: in_order(c) for c in network}), maze.start)
    )
    if maze.exit in expected:
        expected = expected[: expected.index(maze.exit) + 1]
    result = solve(maze, solver=solver, order=order)
    assert [e["cell"] for e in result["events"] if e.get("state") == "visited"] == expected
    assert result["explored"] == len(expected)


@given(mazes(side=4), st.sampled_from(FOUR), orders)
def test_replaying_the_events_rebuilds_the_container(maze, solver, order):
    result = solve(maze, solver=solver, order=order)
    after = containers(result)
    assert result["peak"] == max(map(len, after.values()))
    marks = [event for event in result["events"] if event.get("state") == "path"]
    if solver == "all-paths":
        assert [after[event["step"]] for event in marks] == result["paths"]
    else:
        assert sorted(e["cell"] for e in marks) == sorted(c for p in result["paths"] for c in p)
    counted = "pop" if solver == "bfs" else "push"
    assert result["explored"] == len({e["cell"] for e in result["events"] if e["op"] == counted})


@pytest.mark.parametrize(
    ("solver", "expected"),
    [
        ("dfs", "+00 +01 -01 +10 +20"),
        ("footprint", "+00 +01 -01 +01 -01 +01 -01 +01 -01 -00 +00 +10 -10 +10 +20"),
        ("bfs", "+00 -00 +01 +10 -01 -10 +20"),
        ("all-paths", "+00 +01 -01 +10 +20 -20 -10 -00"),
    ],
)
def test_the_trace_is_the_textbooks(solver, expected):
    assert moves(solve(maze_of("S.\n.#\nE#"), solver=solver)) == expected


def test_footprint_frames_keep_their_ordinal_and_turn():
    pushes = [
        e for e in solve(maze_of("S.\n.#\nE#"), solver="footprint")["events"] if e["op"] == "push"
    ]
    assert (
        " ".join(f"{e['ordinal']}{e['direction']}" for e in pushes) == "1R 2R 2D 2L 2U 1D 3R 3D 4R"
    )


def test_a_queue_entry_names_its_predecessor():
    result = solve(maze_of(LOOPS), solver="bfs")
    before = {e["cell"]: e["from"] for e in result["events"] if e["op"] == "push"}
    assert all(before[cell] == previous for previous, cell in pairwise([None, *result["paths"][0]]))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_start_that_is_the_exit_is_a_path_of_one_cell(solver):
    assert solve(Maze(1, 2, b"\1\1", (0, 1), (0, 1)), solver=solver)["paths"] == [[(0, 1)]]


@pytest.mark.parametrize("solver", [name for name in SOLVERS if name != "bidirectional"])
def test_with_no_route_everything_reachable_is_explored(solver):
    result = solve(maze_of(NO_ROUTE), solver=solver)
    assert (result["paths"], result["steps"], result["cost"], result["explored"]) == (
        [],
        None,
        None,
        4,
    )


def test_all_paths_survives_a_corridor_deeper_than_pythons_stack():
    corridor = maze_of(f"S{'.' * 999}\n{'#' * 999}.\nE{'.' * 999}")
    result = solve(corridor, solver="all-paths")
    assert (result["steps"], result["truncated"]) == (2000, False)


def test_all_paths_stops_at_the_event_limit():
    result = solve(room(8), solver="all-paths")
    assert result["truncated"]
    assert 999_990 < len(result["events"]) <= 1_000_000


def test_all_paths_stops_once_its_paths_total_a_million_cells():
    text = "\n".join([f"S{'.' * 999}", *[f"{'#' * 995}....."] * 3, f"{'#' * 995}....E"])
    trace = Method.parse({"solver": "all-paths"}).run(maze_of(text))
    assert trace.truncated
    assert sum(map(len, trace.found[:-1])) < 1_000_000 <= sum(map(len, trace.found))


@pytest.mark.parametrize("order", ["RRDL", "RDL", "RDLUX", "N,NE,E,S", ","])
def test_a_bad_order_is_refused(order):
    with pytest.raises(InputError, match="not a direction order"):
        Method.parse({"order": order})
