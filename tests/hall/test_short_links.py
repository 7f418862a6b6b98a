import random
from datetime import UTC, datetime

import pytest
from sqlalchemy.orm import Session

from tests.views.test_sharing import noisy, share
from webapp.course.short_links import Sharer, fetch, store
from webapp.maze.grid import Maze
from webapp.words import InputError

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


def test_mazes_of_falling_sizes_leave_room_for_a_small_one(app):
    with Session(app.extensions["engine"]) as db:
        size, visitor, now = 700_000, Sharer("a campus", False), datetime.now(UTC)
        for number in range(200):
            try:
                store(db, str(number).ljust(size, "A"), visitor, now)
            except InputError:
                size = max(4001, size // 2)
        with pytest.raises(InputError, match="no room"):
            store(db, "B" * 4001, visitor, now)
        assert fetch(db, store(db, "C" * 4000, visitor, now)) == "C" * 4000
