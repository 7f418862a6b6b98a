import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import LOOPS, maze_of, mazes
from webapp.maze import code
from webapp.words import InputError


@given(mazes(side=20) | mazes(costs=range(1, 10)))
def test_a_maze_comes_back_from_its_code(maze):
    assert code.decode(code.encode(maze)) == maze


@pytest.mark.parametrize(
    ("text", "maze"),
    [("eJxjYGNgY2AEQhYGFkYGOc-nDQAEzQHk", LOOPS), ("eJxjYGJgZgABRgYmFkkmQQAA1gA5", "S9#\n2.E")],
)
def test_links_already_shared_keep_their_meaning(text, maze):
    assert code.decode(text) == maze_of(maze)


@given(mazes(), st.data())
def test_a_damaged_code_is_never_another_maze(maze, data):
    good = code.encode(maze)
    at = data.draw(st.integers(0, len(good) - 1))
    bad = (
        good[:at]
        + data.draw(st.text("Az9-_ %é", max_size=2))
        + data.draw(st.sampled_from(["", good[at + 1 :]]))
    )
    try:
        read = code.decode(bad)
    except InputError:
        return
    assert read == maze


@given(st.binary(max_size=24))
def test_any_contents_are_a_maze_or_a_clean_refusal(contents):
    with pytest.raises(InputError):
        code.decode(base64.urlsafe_b64encode(zlib.compress(b"\0\2\0\2\0\7" + contents)).decode())


def test_a_code_that_inflates_without_end_is_refused():
    with pytest.raises(InputError):
        code.decode(base64.urlsafe_b64encode(zlib.compress(bytes(50_000_000))).decode())
