import networkx as nx
import pytest
from hypothesis import assume, given

from tests.mazes import containers, graph, maze_of, mazes, solve
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Option, Question, Scene
from webapp.tutor.lessons.setup import Setup
from webapp.words import InputError

FORK = "S....\n.#.##\n.#..#\n.####\n....E"


def key(name, maze, options=(), **settings):
    maze = maze_of(maze) if isinstance(maze, str) else maze
    return key_of(Scene("T", "", Setup.parse(maze, settings), Question(name, "Q", options)))


@given(mazes(side=4, costs=[1, 1, 5]))
def test_keys_agree_with_networkx_and_the_public_events(maze):
    network = graph(maze)
    assume(maze.start != maze.exit and nx.has_path(network, maze.start, maze.exit))
    ends, result = (network, maze.start, maze.exit), solve(maze, solver="bfs")
    cheapest = nx.dijkstra_path_length(*ends, lambda _a, b, _edge: maze.cost(b))
    later = [event for event in result["events"] if event["step"] > 1]
    expected = {
        "steps": nx.shortest_path_length(*ends),
        "shortest": nx.shortest_path_length(*ends),
        "cheapest": cheapest,
        "b.cost": cheapest,
        "paths": len(list(nx.all_simple_paths(*ends))),
        "peak": max(map(len, containers(result).values())),
        "size": len(containers(result)[3]),
        "pops": sum(event["op"] == "pop" for event in result["events"]),
        "next": "{},{}".format(*maze.start),
        "next-push": "{},{}".format(*next(e["cell"] for e in later if e["op"] == "push")),
    }
    settings = {"solver": "bfs", "b.solver": "astar", "step": "1-3"}
    assert {name: key(name, maze, **settings).right for name in expected} == {
        name: [str(value)] for name, value in expected.items()
    }


@pytest.mark.parametrize(
    ("name", "maze", "settings", "answer", "advice"),
    [
        ("steps", FORK, {}, "9", "path's cells"),
        ("steps", FORK, {}, "16", "Cells that the solver explores"),
        ("steps", FORK, {}, "15", "fault: Dead ends"),
        ("steps", FORK, {}, "3", "too low"),
        ("steps", "S..\n.#.\nE..", {}, "2", "shortest path"),
        ("steps", "S..\n.#.\nE..", {"b.solver": "bfs"}, "2", "other run"),
        ("cost", "S9E", {}, "11", "charge for the start"),
        ("next", FORK, {"step": "3"}, "1,2", "right comes before down"),
        ("next", FORK, {"step": "3"}, "1,1", "(1,1) is a wall"),
        ("next-pop", FORK, {"step": "1"}, "2,3", "not until step 11"),
        ("next-pop", FORK, {"step": "1"}, "4,0", "never taken out"),
    ],
)
def test_a_wrong_answer_is_told_what_it_is(name, maze, settings, answer, advice):
    assert advice in key(name, maze, **settings).feedback(answer).advice


def test_a_wrong_number_is_placed_against_those_that_the_author_ticked():
    number = key("number", FORK, (Option("3", True), Option("10", True)))
    advice = [number.feedback(answer).advice for answer in ("2", "5", "11")]
    assert advice == ["That is too low.", "", "That is too high."]


def test_a_number_is_read_however_it_is_typed_unless_that_is_in_doubt():
    number = key("number", FORK, (Option("1,200", True),))
    assert {number.read(text) for text in ("1200", " 1,200 ", "1 200", "１２００", "1200.0")} == {
        "1200"
    }
    for text in "", "1,2", "twelve", "12 or 13", "1e3":
        with pytest.raises(InputError):
            number.read(text)


@pytest.mark.parametrize(
    ("preset", "written"), [("yan", "(0,3)"), ("horowitz", "(1,4)"), ("berkeley", "(3,4)")]
)
def test_an_option_is_written_as_the_board_numbers_its_cells(preset, written):
    cell = key("cell", FORK, (Option(written, True),), preset=preset)
    assert (cell.right, cell.label("0,3")) == (["0,3"], written)
