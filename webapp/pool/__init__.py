"""The site's one pool of helper processes, which do the work that could hold a worker up.

Nobody has to know in advance how large a call is. Each starts as a quick one. If it outgrows that,
it goes on as the site's one long call, at the lowest priority, or waits to start again as that. So
each large call delays small ones by a moment at most, and memory needs room for only one of each.
"""

import math
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from hashlib import blake2b

from cachetools import LRUCache

from webapp.pool.calls import Busy, Overrun
from webapp.pool.helper import Helper, Run

QUICK_TIME = 0.5  # seconds of processor time
HURRIED_TIME = 0.1  # instead, while large calls are being turned away and others are waiting
QUICK_MEMORY = 32 * 2**20
QUICK_BYTES = 2**20  # of a call, or of its reply
LONG_MEMORY = 190 * 2**20  # about what a host of 512 MB can spare beside a full hall
LONG_WAITERS = 2  # any more are turned away at once
CROWDED_FOR = 5  # seconds after one is
LEAST_LONG_TIME = 12  # seconds: with fewer left, a long call is not begun


class Pool:
    """`setup` names a module whose `enter()` makes a process ready to be a helper."""

    def __init__(self, setup: str, quick_helpers: int = 1) -> None:
        self._setup = setup
        self._quick, self._long = threading.Semaphore(quick_helpers), threading.Semaphore()
        self._waiters = threading.Semaphore(LONG_WAITERS)
        self._idle: list[Helper] = []
        self._trying, self._last_refusal = 0, -math.inf
        self._lock = threading.Lock()
        # So that a call that was turned away does not hold up quick ones each time it is retried.
        self._known_long: LRUCache[bytes, bool] = LRUCache(1000)

    def run(self, call: bytes, seconds: float) -> Generator[bytes]:
        """The messages of a call's reply (see calls.py), all within so many seconds."""
        deadline, name = time.monotonic() + seconds, blake2b(call).digest()
        run = None
        if len(call) <= QUICK_BYTES and name not in self._known_long:
            run = self._quickly(call, deadline)
            if run.is_done:
                yield from run.take()
                return
            if time.monotonic() < deadline:  # or it was late, which says nothing of its size
                with self._lock:
                    self._known_long[name] = True
        try:
            yield from self._at_length(call, run, deadline)
        except Busy:
            self._last_refusal = time.monotonic()
            raise

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()

    def _quickly(self, call: bytes, deadline: float) -> Run:
        """Until it is done, or has outgrown a quick call."""
        with self._counted(), _turn(self._quick, deadline):
            run = Run(self._idle_helper() or Helper(self._setup), call)
            while not run.is_done and self._is_quick(run) and time.monotonic() < deadline:
                run.wait()
            if run.is_done and run.helper.memory() < QUICK_MEMORY:
                self._idle.append(run.helper)
            elif run.is_done:
                run.helper.kill()
        return run

    @contextmanager
    def _counted(self) -> Iterator[None]:
        with self._lock:
            self._trying += 1
        try:
            yield
        finally:
            with self._lock:
                self._trying -= 1

    def _is_quick(self, run: Run) -> bool:
        is_hurried = self._trying > 1 and time.monotonic() < self._last_refusal + CROWDED_FOR
        is_small = run.size <= QUICK_BYTES and run.helper.memory() < QUICK_MEMORY
        return is_small and run.processor_time() < (HURRIED_TIME if is_hurried else QUICK_TIME)

    def _idle_helper(self) -> Helper | None:
        with self._lock:
            self._idle = [helper for helper in self._idle if helper.is_alive()]
            return self._idle.pop() if self._idle else None

    def _at_length(self, call: bytes, run: Run | None, deadline: float) -> Iterator[bytes]:
        """Its helper ends with it, which gives all the memory back."""
        latest_start = deadline - LEAST_LONG_TIME
        if time.monotonic() > latest_start or not self._long.acquire(blocking=False):
            if run:
                run.helper.kill()
                run = None
            with _turn(self._waiters):
                _acquire(self._long, latest_start)
        try:
            run = run or Run(Helper(self._setup), call)
            run.helper.give_way()
            while not run.is_done:
                if time.monotonic() > deadline or run.helper.memory() > LONG_MEMORY:
                    raise Overrun
                run.wait()
                yield from run.take()
        finally:
            if run:
                run.helper.kill()
            self._long.release()


def _acquire(turns: threading.Semaphore, deadline: float | None) -> None:
    """With no deadline, it does not wait."""
    seconds = deadline - time.monotonic() if deadline else 0
    if seconds < 0 or not turns.acquire(timeout=seconds):
        raise Busy


@contextmanager
def _turn(turns: threading.Semaphore, deadline: float | None = None) -> Iterator[None]:
    _acquire(turns, deadline)
    try:
        yield
    finally:
        turns.release()
