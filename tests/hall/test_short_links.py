import random

import pytest

from tests.views.test_sharing import noisy, share
from webapp.maze.grid import Maze

pytestmark = pytest.mark.hall


def large(seed):
    cells = bytes(random.Random(seed).choices(range(1, 10), k=750 * 750))
    return Maze(750, 750, cells, (0, 0), (749, 749))


def test_one_visitor_cannot_spend_the_short_links_of_their_class_or_anyone_elses(school):
    def visitor(address):
        client = school.app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    mazes = map(large, range(60))
    for number, maze in enumerate(mazes):
        text, link = share(visitor(f"2001:db8::{number + 1}"), maze)
        if "stored=" not in link:
            break
    assert 3 < number < 15
    assert "no room" in text

    school.owner.client.environ_base["REMOTE_ADDR"] = "2001:db8::1"
    assert "stored=" in share(visitor("2001:db8::1"), noisy(1))[1]
    assert "stored=" in share(school.owner.client, next(mazes))[1]
    assert "stored=" in share(visitor("192.0.2.9"), next(mazes))[1]
