"""Best-first programs as students write them, with their libraries' ties, and the costs that they print."""

import heapq
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.mazes import maze_of, mazes
from tests.tutor.buggy import STEPS
from webapp.search.method import Method
from webapp.tutor.checking import explanation
from webapp.tutor.checking.check import check
from webapp.tutor.checking.keyed_logs import is_best_first
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.faults import FAULTS

ASTAR = Method.parse({"solver": "astar"})
HILLS = maze_of("S92....\n..9..#.\n##93.#2\n33..#9.\n.33.9E.\n32.553.")
# The share of g and of h in the key.
KEYS = {
    "solver=dijkstra": (1, 0),
    "solver=greedy": (0, 1),
    "solver=astar": (1, 1),
    "solver=astar&weight=3": (1, 3),
}


def program(maze, shares, pushes, tie):
    """`pushes` is "cheaper", which has no marks, "unmarked" or "all"."""
    heap, least, marked, log = (
        [(0, 0, 0, maze.start)],
        {maze.start: 0},
        set(),
        [("push", maze.start)],
    )
    while heap:
        _key, _tie, g, cell = heapq.heappop(heap)
        log.append(("pop", cell))
        if cell == maze.exit:
            break
        if cell in marked and pushes != "cheaper":
            continue
        marked.add(cell)
        for to in [(cell[0] + dr, cell[1] + dc) for dr, dc in STEPS[::-1]]:
            cost = (least[cell] if pushes == "cheaper" else g) + maze.cost(to)
            is_cheaper = to not in least or (shares[0] and cost < least[to])
            is_wanted = {"cheaper": is_cheaper, "unmarked": to not in marked, "all": True}[pushes]
            if maze.cost(to) and is_wanted:
                h = abs(to[0] - maze.exit[0]) + abs(to[1] - maze.exit[1])
                heapq.heappush(heap, (shares[0] * cost + shares[1] * h, tie(to), cost, to))
                least[to] = cost
                log.append(("push", to))
    return log


@given(
    mazes(side=6, costs=[1, 1, 1, 2, 3, 9]),
    st.sampled_from(list(KEYS)),
    st.sampled_from(["cheaper", "unmarked", "all"]),
    st.booleans(),
    st.sampled_from([("push", "pop"), ("pop",)]),
)
def test_a_right_log_is_never_blamed(maze, options, pushes, by_chance, printed):
    chance = random.Random(0)
    log = program(maze, KEYS[options], pushes, lambda cell: chance.random() if by_chance else cell)
    assume(len(log) > 4)
    method = Method.parse(dict(pair.split("=") for pair in options.split("&")))
    verdict = check(maze, method, "".join(f"{op} {cell}\n" for op, cell in log if op in printed))
    assert (verdict.verdict != "wrong", verdict.faults) == (True, [])


def test_a_log_that_breaks_a_rule_is_not_taken_for_one_with_other_ties():
    log = [(op, HILLS.index(cell)) for op, cell in program(HILLS, (1, 1), "cheaper", tuple)]
    assert is_best_first(log, ASTAR, HILLS)
    first_pops = {log.index(change) for change in log if change[0] == "pop"}
    for at in [at for at, (op, _cell) in enumerate(log) if op == "push" or at in first_pops]:
        assert not is_best_first(log[:at] + log[at + 1 :], ASTAR, HILLS), at
    for shares in (1, 0), (0, 1), (1, 3):
        log = [(op, HILLS.index(cell)) for op, cell in program(HILLS, shares, "cheaper", tuple)]
        assert not is_best_first(log, ASTAR, HILLS)


@pytest.mark.parametrize("label", ["Cost:", "Total cost =", "路径代价："])
@pytest.mark.parametrize("cost", [3, 11, 12, 20, 21, 22, 30])
def test_a_cost_beside_a_path_is_its_cost_and_not_its_moves(label, cost):
    path = as_text(ASTAR.run(HILLS), "path")
    verdict = check(HILLS, ASTAR, f"{path}Path steps: 11\n{label} {cost}")
    if cost in (21, 22):  # the second counts the start
        assert verdict.verdict == "correct"
    else:
        assert verdict.verdict == "wrong"
        assert list(explanation.findings(verdict)) == [
            f"The path is right, but it costs 21, and line 3 says {cost}."
        ]


def test_a_cost_alone_is_not_a_count_of_moves_unless_the_solver_counts_those():
    assert check(HILLS, ASTAR, "Minimum cost: 21").verdict == "correct"
    verdict = check(HILLS, ASTAR, "Minimum cost: 11")
    assert list(explanation.findings(verdict)) == ["The cost given is 11, but the path costs 21."]
    bfs = Method.parse({"solver": "bfs"})
    assert check(HILLS, bfs, f"Cost: {bfs.run(HILLS).path_length}").verdict == "correct"


@given(mazes(side=6, costs=[1, 2, 3, 9]), st.sampled_from(["0.2", "0.49"]))
def test_marking_on_push_is_no_fault_under_a_small_weight(maze, weight):
    method, fault = Method.parse({"solver": "astar", "weight": weight}), FAULTS["marks-on-enqueue"]
    assert not fault.applies(method)
    assert fault.planted(method).run(maze).cost == method.run(maze).cost
