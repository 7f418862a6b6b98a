"""Run solvers, right and faulty, in search of one that prints the student's answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise, permutations, product
from typing import NamedTuple

from webapp.maze.grid import WALL, Maze
from webapp.search.conventions import DIRECTIONS, MOMENTS, Order
from webapp.search.method import Method
from webapp.search.ranking import HEURISTICS, TIES
from webapp.search.recorder import MAX_EVENTS
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.tutor.checking.outputs import Answer, agreement
from webapp.tutor.faults import FAULTS, faults_of, mended

# In steps. Right answers get the most, since calling one wrong is the worst mistake.
VARIANT_BUDGET = 12_000_000
FAULT_BUDGET = 1_500_000
LONG_SHOT_BUDGET = 120_000  # for a fault and another order both at once
_DEEP = 20_000  # events that deepening may take in another order, or with a fault, at the least
_OPENING = 50  # steps
_LEADS_OUT = 255  # in place of a cell's cost


class Match(NamedTuple):
    method: Method
    answer: Answer

    @property
    def fault(self) -> str:
        return self.method.options()["fault"]

    @property
    def mended(self) -> Method:
        return mended(self.method)


class Trial:
    """On one maze. `right` is a right run on it, which says how long a faulty one may go on."""

    def __init__(self, right: Trace, answers: Sequence[Answer]) -> None:
        self.maze: Maze = right.maze
        self.answers, self.usual_steps = answers, len(right)
        self.exhaustive = True  # until a budget runs out
        longest = max((len(a.log or a.visits or []) for a in answers), default=0)
        # Of a log that goes on and on, a student pastes only the beginning.
        self.is_overlong = longest > right.pushes_and_pops
        self.limit = min(1_000_000, max(4 * len(right), 8 * longest) + 100)

    def matches(self, methods: Iterable[Method], budget: int) -> Iterator[Match]:
        if not self.answers:
            return
        is_log = self.answers[0].form == "log"
        effort = 3 if is_log else 1
        for method in methods:
            if budget < effort * self.usual_steps:
                self.exhaustive = False
                return
            budget -= len(self.maze.cells) // 8
            if not self._begins_alike(method):
                continue
            fault = FAULTS[method.solver.fault.name] if method.solver.fault else None
            is_endless = (fault and fault.runs_away) or (method.solver.is_exponential and is_log)
            most = 20 * self.limit + _DEEP if method.solver.deepens else MAX_EVENTS
            trace = method.run(self.maze, self.limit if is_endless else min(most, MAX_EVENTS))
            budget -= effort * len(trace)
            in_part = bool(fault) and self.is_overlong
            if answer := next((a for a in self.answers if a.matches(trace, in_part)), None):
                yield Match(method, answer)
            del trace  # before the next is made, since each can be 80 MB

    def _begins_alike(self, method: Method) -> bool:
        """Most runs part from a log within a few steps, and need not be run to their end."""
        if self.usual_steps < 4 * _OPENING or not all(answer.log for answer in self.answers):
            return True
        opening = method.beginning(self.maze, _OPENING)
        pairs = ((answer.log or [], answer.expected_log(opening)) for answer in self.answers)
        return any(agreement(*pair) == min(map(len, pair)) for pair in pairs)


def planted(methods: Iterable[Method], form: str) -> Iterator[Method]:
    """Each with every fault that can show in such an answer, in each way of writing it."""
    for method in methods:
        for fault in faults_of(method, form):
            yield from (fault.planted(method, shape) for shape in range(len(fault.shapes)))


def variants(method: Method, form: str) -> Iterator[Method]:
    """The nearest first: other marking, stopping or keys, other orders, and then both."""
    solvers = [method.solver, *(SOLVERS[name] for name in method.solver.alike)]
    alike = [
        Method(solver, replace(method.conventions, mark=mark, stop=stop))
        for solver in solvers
        for mark, stop in (product(MOMENTS, MOMENTS) if solver.moment else [(None, None)])
    ]
    own = [m for m in alike if m.solver == method.solver and m.rules != method.rules]
    own += _keyed_otherwise(method, form)
    others = [m for m in alike if m.solver != method.solver]
    if form == "log":  # a path seldom shows these
        yield from own
    yield from reordered(method)
    for other in own + others:
        yield from chain([other], reordered(other))


def _keyed_otherwise(method: Method, form: str) -> list[Method]:
    """With one thing changed: the ties, or a heuristic that was left open."""
    solver, conventions = method.solver, method.conventions
    if form == "path" and solver.finds_cheapest and not method.overestimates:
        return []  # any cheapest path is right
    changed = [replace(conventions, ties=ties) for ties in TIES if solver.is_ranked]
    if solver.estimates and not conventions.heuristic:
        names = [
            name for name in HEURISTICS if name not in ("zero", conventions.ranking().heuristic)
        ]
        changed += (replace(conventions, heuristic=name) for name in names)
    methods = (Method(solver, each) for each in changed if each != conventions)
    return [m for m in methods if method.overestimates or not m.overestimates]


def implied(method: Method, path: list[int], maze: Maze) -> list[Method]:
    """Depth-first search in the order that gives this path, if any does.

    At each cell it takes the first direction that can still lead to the exit.
    """
    moves = {
        DIRECTIONS[way].rows * maze.stride + DIRECTIONS[way].cols: way
        for way in method.conventions.order
    }
    earlier: dict[int, set[int]] = {way: set() for way in moves.values()}
    state = maze.walled()
    for cell in path:
        state[cell] = WALL
    for following, cell in pairwise(reversed(path)):
        _flood(state, following, moves)
        for move, way in moves.items():
            if state[cell + move] == _LEADS_OUT and cell + move != following:
                earlier[way].add(moves[following - cell])
    try:
        order = tuple(TopologicalSorter(earlier).static_order())
    except CycleError:
        return []
    return [Method(SOLVERS["dfs"], replace(method.conventions, order=order))]


def _flood(state: bytearray, source: int, moves: Iterable[int]) -> None:
    state[source], stack = _LEADS_OUT, [source]
    while stack:
        cell = stack.pop()
        for move in moves:
            if state[cell + move] not in (WALL, _LEADS_OUT):
                state[cell + move] = _LEADS_OUT
                stack.append(cell + move)


def reordered(method: Method) -> Iterator[Method]:
    for order in _orders(method.conventions.order):
        yield replace(method, conventions=replace(method.conventions, order=order))


def _orders(given: Order) -> list[Order]:
    """Every other order of four. Of eight: round the compass either way, or straight ones first."""
    if len(given) == 4:
        orders: list[Order] = list(permutations(given))
    else:
        orders = [
            tuple((first + turn * at) % 8 for at in range(8))
            for first in range(8)
            for turn in (1, -1)
        ]
        orders += [(7, 0, 1, 6, 2, 5, 4, 3), (0, 4, 6, 2, 7, 1, 5, 3), (2, 4, 6, 0, 3, 5, 7, 1)]
    return [order for order in orders if order != given]
