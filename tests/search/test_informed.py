"""Heuristics, weights and ties; and the searches that deepen, or come from both ends."""

import json
import math
from decimal import Decimal
from itertools import groupby

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mazes import MOVES, NO_ROUTE, graph, maze_of, mazes, orders, room, solve
from tests.search.test_solvers import moves
from webapp.search.method import Method
from webapp.search.optimum import optimum, overestimate
from webapp.tutor.faults import parse_method
from webapp.words import InputError

EIGHT = "N,NE,E,SE,S,SW,W,NW"
COSTS = [1, 1, 1, 2, 5, 9]
DISTANCES = {
    "manhattan": lambda rows, cols: Decimal(rows + cols),
    "chebyshev": lambda rows, cols: Decimal(max(rows, cols)),
    "euclidean": lambda rows, cols: Decimal(rows**2 + cols**2).sqrt(),
    "zero": lambda rows, cols: Decimal(0),
}
heuristics, ties = st.sampled_from(list(DISTANCES)), st.sampled_from(["first", "last", "near"])
weights = st.sampled_from(["0", "0.3", "1", "1.1", "1.001", "2", "10"])
admissible = st.fixed_dictionaries(
    {"order": orders, "heuristic": heuristics, "weight": st.sampled_from(["1", "1", "0.7", "0"])}
) | st.sampled_from(
    [
        {"order": EIGHT},
        {"order": EIGHT, "heuristic": "manhattan", "weight": "0.5"},
        {"order": EIGHT, "heuristic": "euclidean", "weight": "0.7"},
    ]
)


def left_from(maze, order, weighs=True):
    """The least cost from each cell to the exit."""
    network = graph(maze, diagonal=order == EIGHT)
    return nx.single_source_dijkstra_path_length(
        network,
        maze.exit,
        weight=lambda entered, _before, _edge: maze.cost(entered) if weighs else 1,
    )


def h(maze, heuristic, cell):
    return DISTANCES[heuristic](abs(cell[0] - maze.exit[0]), abs(cell[1] - maze.exit[1]))


@settings(max_examples=200)
@given(mazes(side=10, costs=COSTS), admissible, ties)
def test_astar_with_an_admissible_heuristic_is_cheapest_under_every_tie_rule(maze, options, rule):
    assert not Method.parse({"solver": "astar", **options}).overestimates
    cost = left_from(maze, options["order"]).get(maze.start)
    assert solve(maze, solver="astar", ties=rule, **options)["cost"] == cost


@settings(max_examples=120)
@given(mazes(side=4, costs=COSTS), admissible.filter(lambda options: options["order"] != EIGHT))
def test_idastar_is_cheapest(maze, options):
    cost = left_from(maze, options["order"]).get(maze.start)
    assert solve(maze, solver="idastar", **options)["cost"] == cost


@settings(max_examples=200)
@given(mazes(side=14, costs=COSTS), orders | st.just(EIGHT))
def test_bidirectional_is_shortest(maze, order):
    length = left_from(maze, order, weighs=False).get(maze.start)
    assert solve(maze, solver="bidirectional", order=order)["steps"] == length


@given(mazes(side=5, costs=COSTS), orders)
def test_iddfs_is_shortest(maze, order):
    length = left_from(maze, order, weighs=False).get(maze.start)
    assert solve(maze, solver="iddfs", order=order)["steps"] == length


@given(mazes(side=3, costs=COSTS))
def test_deepening_in_eight_directions(maze):
    for solver, figure in ("iddfs", "steps"), ("idastar", "cost"):
        least = left_from(maze, EIGHT, figure == "cost").get(maze.start)
        assert solve(maze, solver=solver, order=EIGHT)[figure] == least


@settings(max_examples=200)
@given(
    mazes(10, COSTS), st.sampled_from(["dijkstra", "greedy", "astar"]), heuristics, weights, ties
)
def test_entries_leave_by_their_keys_on_paper(maze, solver, heuristic, weight, rule):
    """In decimals, where 1.1 x 10 is 11, as it is not in floats."""
    waiting = []
    for event in solve(maze, solver=solver, heuristic=heuristic, weight=weight, ties=rule)[
        "events"
    ]:
        if event["op"] == "mark":
            continue
        g, left, entry = event["g"], h(maze, heuristic, event["cell"]), event["entry"]
        key = {"dijkstra": g, "greedy": left, "astar": g + Decimal(weight) * left}[solver]
        assert (event["f"], event["h"]) == pytest.approx((float(key), float(left)), abs=1e-6)
        rank = round(key, 9), left * (rule == "near"), -entry if rule == "last" else entry
        if event["op"] == "push":
            waiting.append(rank)
        else:
            assert rank == min(waiting)
            waiting.remove(rank)


def test_ties_decide_how_much_of_an_open_room_astar_explores():
    explored = {
        t: solve(room(9), solver="astar", ties=t)["explored"] for t in (None, "near", "last")
    }
    assert explored == {None: 81, "near": 17, "last": 17}


def deepening_as_the_contract_has_it(maze, order, key, toll):
    log, path, bound = [], [], key(0, maze.start)

    def visit(cell, g):
        path.append(cell), log.append(("push", cell, bound))
        if cell == maze.exit:
            return True
        for to in ((cell[0] + MOVES[way][0], cell[1] + MOVES[way][1]) for way in order):
            if maze.cost(to) and to not in path:
                if key(g + toll(to), to) > bound:
                    cut_off.append(key(g + toll(to), to))
                elif visit(to, g + toll(to)):
                    return True
        log.append(("pop", path.pop(), bound))
        return False

    while not (cut_off := []) and not visit(maze.start, 0) and cut_off:
        bound = min(cut_off)
    return log


@given(mazes(side=4, costs=COSTS), orders, st.sampled_from([None, "0.5", "1", "1.1", "3"]))
def test_deepening_pushes_pops_and_raises_its_bound_as_the_recursion_does(maze, order, weight):
    def key(g, cell):
        return g + Decimal(weight or 0) * h(maze, "manhattan", cell)

    log = deepening_as_the_contract_has_it(maze, order, key, maze.cost if weight else lambda _: 1)
    events = solve(maze, solver="idastar" if weight else "iddfs", order=order, weight=weight)[
        "events"
    ]
    changes = [(e["op"], e["cell"], Decimal(str(e["bound"]))) for e in events if e["op"] != "mark"]
    assert changes == log


@pytest.mark.parametrize("solver", ["iddfs", "idastar"])
def test_deepening_stops_at_the_event_limit(solver):
    walled_off = maze_of("S......\n" + ".......\n" * 5 + "......#\n.....#E")
    trace = Method.parse({"solver": solver}).run(walled_off, 20_000)
    events = sum(bool(step.action.op) + bool(step.action.mark) for step in trace)
    assert (trace.truncated, trace.found) == (True, ())
    assert 19_990 < events <= 20_000


def test_bidirectional_takes_a_level_in_turn_and_stops_as_the_sides_meet():
    result = solve(maze_of("S...\n....\n...E"), solver="bidirectional")
    assert (
        moves(result)
        == "+00 +23 -00 +01 +10 -23 +22 +13 -01 +02 +11 -10 +20 -22 +21 +12 -13 +03 -02"
    )
    sides = [event["side"] for event in result["events"] if event["op"] == "pop"]
    assert [(side, len(list(run))) for side, run in groupby(sides)] == [
        (0, 1),
        (1, 1),
        (0, 2),
        (1, 2),
        (0, 1),
    ]
    assert all("side" in event for event in result["events"])
    assert result["paths"] == [[(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)]]


def test_bidirectional_gives_up_as_soon_as_one_side_is_shut_in():
    assert (
        moves(solve(maze_of(NO_ROUTE), solver="bidirectional"))
        == "+00 +13 -00 +01 +10 -13 +03 -01 +11 -10 -03"
    )


@settings(max_examples=300)
@given(mazes(6, COSTS), st.sampled_from(["astar", "idastar"]), st.sampled_from(["1.5", "3", "10"]))
def test_the_cell_that_is_blamed_is_on_a_cheapest_path_and_overestimated(maze, solver, weight):
    method, left = Method.parse({"solver": solver, "weight": weight}), left_from(maze, "RDLU")
    trace, best = method.run(maze, 5000), optimum(method, maze)
    assert (best and best.cost) == left.get(maze.start)
    if trace.found and trace.cost > best.cost:
        slip, path = overestimate(method, trace, best), list(map(maze.cell, best.path))
        too_high = [
            cell for cell in path if float(weight) * float(h(maze, "manhattan", cell)) > left[cell]
        ]
        assert slip.cell in too_high if slip else not too_high
        assert not slip or slip.left == left[slip.cell]


@pytest.mark.parametrize("weight", ["-1", "10.5", "nan", "inf", "1,5", "much"])
def test_a_bad_weight_is_refused(weight):
    with pytest.raises(InputError, match="not a weight"):
        Method.parse({"weight": weight})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(".5", "0.5"), (" 2.50 ", "2.5"), ("１．５", "1.5"), ("10", "10"), ("-0", "0"), ("1.0", None)],
)
def test_a_weight_has_one_spelling_in_links(typed, kept):
    assert Method.parse({"weight": typed}).options().get("weight") == kept


def test_the_command_and_the_api_take_the_same_options(run, client):
    options = {"solver": "astar", "heuristic": "euclidean", "weight": "1.5", "ties": "near"}
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    printed = json.loads(run("solve", b"S.\n.E", "--events", *flags)[1])
    assert (
        printed
        == client.post("/api/solve", data="S.\n.E", query_string=options | {"events": 1}).json
    )
    assert printed.items() >= options.items()
    assert printed["events"][0]["f"] == round(1.5 * math.sqrt(2), 6)


def test_an_estimate_is_not_blamed_for_another_fault():
    maze, blamed = maze_of("S9E\n..."), {}
    for fault, weight in ("ignores-costs", "2"), ("overestimates", "1"):
        method = parse_method({"solver": "astar", "weight": weight, "fault": fault})
        blamed[fault] = overestimate(method, method.run(maze), optimum(method, maze))
    assert blamed == {"ignores-costs": None, "overestimates": ((1, 0), 9, 3)}


def test_each_round_of_deepening_expands_its_cells_again():
    method = Method.parse({"solver": "iddfs"})
    assert method.explored_and_expanded(method.run(maze_of("S..E"))) == (4, 1 + 2 + 3 + 3)
