import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.hall import work
from webapp import pool as pools
from webapp.pool import calls
from webapp.server import new_pool

pytestmark = pytest.mark.hall


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(pools, "QUICK_TIME", 0.1)
    monkeypatch.setattr(pools, "LEAST_LONG_TIME", 0)
    own = new_pool()
    yield own
    own.close()


def test_quick_calls_share_a_helper_and_a_long_one_gives_way_and_then_ends(pool):
    first, second, long = (list(calls.stream(pool, 30, work.spin, time)) for time in (0, 0, 0.3))
    assert first == second == [long[0], 10]
    assert long[1] == 19
    assert not psutil.pid_exists(long[0])


@pytest.mark.parametrize(("seconds", "call"), [(2, (work.spin, 600)), (30, (work.hoard, 900))])
def test_a_call_that_overruns_its_time_or_memory_is_killed(pool, seconds, call):
    values = calls.stream(pool, seconds, *call)
    helper = next(values)
    with pytest.raises(calls.Overrun):
        list(values)
    assert not psutil.pid_exists(helper)
    assert len(list(calls.stream(pool, 30, work.spin, 0))) == 2


def test_beside_a_long_call_quick_ones_pass_two_wait_and_the_rest_are_turned_away(pool):
    def outcome(seconds):
        try:
            return len(list(calls.stream(pool, 60, work.spin, seconds)))
        except calls.Busy:
            turned_away.append(seconds)
            if len(turned_away) == 2:
                assert len(list(calls.stream(pool, 30, work.spin, 0))) == 2
                endless.close()
            return 0

    endless, turned_away = calls.stream(pool, 60, work.spin, 600), []
    helper = next(endless)
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(outcome, [0.31, 0.32, 0.33, 0.34])) == [0, 0, 2, 2]
    assert not psutil.pid_exists(helper)


def test_a_helper_that_dies_while_idle_is_replaced(pool):
    helper, _priority = calls.stream(pool, 30, work.spin, 0)
    (process,) = (child for child in multiprocessing.active_children() if child.pid == helper)
    process.kill()
    process.join()
    assert helper not in list(calls.stream(pool, 30, work.spin, 0))


def test_a_crash_says_where_it_was_and_nothing_of_its_input(pool):
    with pytest.raises(calls.Crash, match=r"(?s)ValueError.*in crash") as caught:
        list(calls.stream(pool, 30, work.crash, "hush" * 2))
    assert "hushhush" not in str(caught.value)


def test_in_a_crowd_of_large_calls_each_holds_the_quick_helper_for_less(pool, monkeypatch):
    def is_served(seconds):
        with suppress(calls.Busy):
            return bool(list(calls.stream(pool, 60, work.spin, seconds)))
        return False

    endless = calls.stream(pool, 60, work.spin, 600)
    next(endless)
    monkeypatch.setattr(pools, "QUICK_TIME", 5)
    monkeypatch.setattr(pool, "_waiters", threading.Semaphore(0))
    with pytest.raises(calls.Busy):
        list(calls.stream(pool, 60, work.hoard, 100))
    with ThreadPoolExecutor(3) as threads:  # the last keeps nobody waiting
        assert sorted(threads.map(is_served, [0.41, 0.42, 0.43])) == [False, False, True]
    endless.close()
