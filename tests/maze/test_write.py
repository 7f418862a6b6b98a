import pytest
from hypothesis import given, settings

from tests.mazes import mazes
from webapp.maze.read import read_file
from webapp.maze.write import FORMATS


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=400)
@given(mazes(side=3) | mazes(side=12) | mazes(side=4, costs=range(1, 10)))
def test_every_format_reads_back_as_the_same_maze(name, maze):
    assert read_file(FORMATS[name].write(maze).encode()).maze == maze
