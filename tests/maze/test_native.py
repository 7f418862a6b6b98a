import pytest
from hypothesis import given, settings

from tests.mazes import mazes
from webapp.maze import native, write
from webapp.maze.grid import Maze
from webapp.words import InputError


@settings(max_examples=200)
@given(mazes(side=2) | mazes(side=9) | mazes(side=4, costs=range(1, 10)))
def test_whatever_is_written_is_parsed_back(maze):
    assert native.parse(write.native(maze)) == maze


def test_stored_text_keeps_its_meaning():
    assert native.parse("S9#\n2.E\n") == Maze(2, 3, bytes([1, 9, 0, 2, 1, 1]), (0, 0), (1, 2))
    noted = "23\n#.\nmazetrace: wall=# start=0,1 exit=0,1\n"
    assert native.parse(noted) == Maze(2, 2, bytes([2, 3, 0, 1]), (0, 1), (0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "...",
        "S.E\n..",
        "S.E\n\n...",
        "S.E\r\n",
        "s.e",
        "SSE",
        "S1E",
        "S·E",
        "Maze\nS..E",
        "mazetrace: wall=# start=0,0 exit=0,0",
        "S.E\nmazetrace: wall=# start=0,0 exit=0,2",
        "#..\nmazetrace: wall=# start=0,0 exit=0,2",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        native.parse(text)
