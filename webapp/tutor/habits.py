"""Right ways to write a best-first search that push less than the textbook's does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf

from webapp.search.method import Method
from webapp.search.recorder import Recorder
from webapp.tutor.mistakes import Search
from webapp.words import translatable

_ONLY_CHEAPER = translatable(
    "It enqueues a waiting cell again only at a lower cost, which is right too."
)
_ONLY_ONCE = translatable(
    "It never enqueues a cell twice, which is right too when the key leaves out g."
)


def with_habits(method: Method) -> Iterator[Method]:
    solver = method.solver
    habits = [(_ONLY_CHEAPER, True)] + [(_ONLY_ONCE, False)] * (not solver.finds_cheapest)
    for habit, lowers in habits if solver.is_ranked else ():
        search = partial(_sparing, solver.search, lowers)
        yield replace(method, solver=replace(solver, search=search, habit=habit))


def _sparing(search: Search, lowers: bool, recorder: Recorder) -> None:
    least: dict[int, int] = {}

    def admits(cell: int, g: int) -> bool:
        is_wanted = g < least.get(cell, inf) if lowers else cell not in least
        if is_wanted:
            least[cell] = g
        return is_wanted

    recorder.admits = admits
    search(recorder)
