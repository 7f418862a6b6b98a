import hashlib

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import graph
from webapp.maze.generate import GENERATORS, Recipe
from webapp.words import InputError

# Links depend on these. If one fails, the change is wrong, not the test.
GOLDEN = {
    "backtracker": "b84489c713d9",
    "prim": "d4e11b4fdc81",
    "kruskal": "f58c6c18b8e2",
    "wilson": "a59b8d28af9e",
    "division": "09328e23a278",
    "braid": "4551fa53b311",
    "scatter": "04f3310b8ab7",
}
sides, seeds = st.integers(1, 16), st.text(max_size=8)


@pytest.mark.parametrize("kind", GENERATORS)
def test_a_seed_gives_the_same_maze_for_ever(kind):
    shapes = [(21, 31, False), (12, 8, False), (2, 4, False), (9, 10, True)]
    made = [Recipe(kind, rows, cols, "week 3 迷宮", None, cut).make() for rows, cols, cut in shapes]
    assert hashlib.sha256(b"".join(maze.cells for maze in made)).hexdigest()[:12] == GOLDEN[kind]


def test_the_command_prints_native_text(run):
    assert (
        run("generate", "prim", "--size", "5x7", "--seed", "week 3")[1]
        == "#######\n#S....#\n###.#.#\n#...#E#\n#######\n"
    )


@pytest.mark.parametrize("kind", GENERATORS)
@given(sides, sides, seeds, st.integers(0, 100), st.booleans())
def test_a_maze_has_the_size_asked_and_a_route_unless_told_not_to(
    kind, rows, cols, seed, amount, cut
):
    cut = cut and rows + cols >= 4
    maze = Recipe(kind, rows, cols, seed, amount, cut).make()
    assert (maze.rows, maze.cols) == (rows, cols)
    assert nx.has_path(graph(maze), maze.start, maze.exit) != cut


@pytest.mark.parametrize("kind", ["backtracker", "prim", "kruskal", "wilson", "division"])
@given(sides, sides, seeds)
def test_a_perfect_maze_is_a_tree(kind, rows, cols, seed):
    assert nx.is_tree(graph(Recipe(kind, rows, cols, seed).make()))


def test_the_amounts_do_what_they_say():
    loops = [
        len(nx.cycle_basis(graph(Recipe("braid", 31, 31, "a", n).make()))) for n in (0, 30, 100)
    ]
    assert 0 == loops[0] < loops[1] < loops[2]
    assert Recipe("scatter", 100, 100, "a", 60).make().open_cells == pytest.approx(4100, abs=200)


@pytest.mark.parametrize(
    "change",
    [{"gen": "eller"}, {"size": "0x5"}, {"size": "5"}, {"loops": "101"}, {"seed": "s" * 101}],
)
def test_a_bad_recipe_is_refused(change):
    with pytest.raises(InputError):
        Recipe.parse({"gen": "braid", "size": "5x5", "seed": "a"} | change)
