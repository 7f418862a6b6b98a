import networkx as nx
import pytest
from hypothesis import given, settings

from tests.mazes import graph, maze_of, mazes, room
from webapp.maze.generate import Recipe
from webapp.search.conventions import Conventions
from webapp.search.counting import OutOfReach, count_paths

FOUR, EIGHT = Conventions(), Conventions(tuple(range(8)))
A007764 = [
    2,
    12,
    184,
    8512,
    1262816,
    575780564,
    789360053252,
    3266598486981642,
    41044208702632496804,
]


def listed(maze, diagonal=False):
    return sum(1 for _ in nx.all_simple_paths(graph(maze, diagonal), maze.start, maze.exit))


def test_open_rooms_match_the_oeis():
    assert [count_paths(room(side), FOUR) for side in range(2, 11)] == A007764


@settings(max_examples=250)
@given(mazes(side=5))
def test_the_count_is_the_number_of_paths_listed(maze):
    assert count_paths(maze, FOUR) == listed(maze)


@given(mazes(side=3))
def test_diagonal_paths_are_counted_too(maze):
    assert count_paths(maze, EIGHT) == listed(maze, diagonal=True)


def test_a_large_maze_with_few_loops_needs_little_work():
    maze = Recipe("braid", 61, 61, "few", 8).make()
    assert count_paths(maze, FOUR, budget=2000) == listed(maze) > 1


def test_a_room_that_no_path_can_leave_is_ignored():
    text = "\n".join(["S.E" + "#" * 37, "#." + "#" * 38, *["." * 40] * 40])
    assert count_paths(maze_of(text), FOUR) == 1


def test_the_command_prints_a_count_of_any_length(run):
    rings = ["...#" * 255 + "...", ".#.." * 255 + ".#.", "...#" * 255 + "..."]
    assert (
        run("count", "\n".join(rings).encode(), "--start", "1,0", "--exit", "1,1022")[1]
        == f"{2**256}\n"
    )


@pytest.mark.parametrize("side", [9, 30, 300])
def test_past_the_budget_the_count_is_out_of_reach(side):
    with pytest.raises(OutOfReach):
        count_paths(room(side), FOUR, budget=10_000)
