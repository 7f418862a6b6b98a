"""The verdict on an answer, and its causes. A cause is named only if running it gives that answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, permutations, product
from typing import Any

from webapp.maze.grid import Maze
from webapp.search.conventions import MOMENTS, Order
from webapp.search.method import Method
from webapp.search.recorder import MAX_EVENTS
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.tutor.checking import notations, printout
from webapp.tutor.checking.outputs import Answer, agreement, crosses_wall, excess, is_legal
from webapp.tutor.faults import FAULTS, faults_of
from webapp.words import InputError, _

# In steps. Right answers get the most, since calling one wrong is the worst mistake.
VARIANT_BUDGET = 12_000_000
FAULT_BUDGET = 1_500_000
LONG_SHOT_BUDGET = 120_000  # for a fault and another order both at once


@dataclass
class Verdict:
    verdict: str
    answer: Answer
    right: Trace
    causes: list[str] = field(default_factory=list)
    conventions: Method | None = None  # under which the answer is right, or has its fault
    exhaustive: bool = True  # False if the maze was too large to try everything

    @property
    def faults(self) -> list[str]:
        return [cause for cause in self.causes if cause in FAULTS]

    def compared(self) -> tuple[list[Any], list[Any]]:
        """The answer and the expected one, as flat lists, in the first part where they differ."""
        answer, right = self.answer, self.right
        parts: list[tuple[Any, Any]] = [
            (answer.log, answer.log and answer.expected_log(right)),
            (answer.visits, answer.visits and answer.expected_visits(right)),
        ]
        if answer.paths is not None:
            parts.append((list(chain(*answer.paths)), list(chain(*right.found))))
        parts = [(given, expected) for given, expected in parts if given is not None]
        return next((p for p in parts if agreement(*p) < max(map(len, p))), parts[-1])

    @property
    def first_wrong(self) -> int | None:
        given, expected = self.compared()
        at = agreement(given, expected)
        return at if at < max(len(given), len(expected)) else None

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "first_wrong": self.first_wrong,
            "causes": self.causes,
            "notation": [_(note) for note in self.answer.notes],
            "conventions": self.conventions and self.conventions.options(),
            "exhaustive": self.exhaustive,
        }


def read_answers(text: str, method: Method, right: Trace) -> list[Answer]:
    printouts = printout.read(text, right.maze, many=method.solver.finds_all)
    return [answer for printed in printouts for answer in notations.answers(printed, right)]


def check(maze: Maze, method: Method, text: str) -> Verdict:
    right = method.run(maze)
    if right.truncated:
        raise InputError(_("This maze has too many paths to check a list of them."))
    answers = read_answers(text, method, right)
    if answer := next((a for a in answers if a.matches(right)), None):
        return Verdict("correct", answer, right)
    trial = _Trial(method, right, answers)
    verdict = trial.as_variant() or trial.as_fault()
    if verdict.verdict == "wrong":
        symptoms = list(_symptoms(verdict.answer, method, right))
        verdict.causes = verdict.causes[: 3 - len(symptoms)] + symptoms
    verdict.exhaustive = trial.exhaustive
    return verdict


class _Trial:
    """Runs other solvers, right and faulty, in search of one that prints the student's answer."""

    def __init__(self, method: Method, right: Trace, answers: list[Answer]) -> None:
        self.method, self.right, self.answers = method, right, answers
        self.exhaustive = True
        longest = max(len(a.log or a.visits or []) for a in answers)
        # Of a log that goes on and on, a student pastes only the beginning.
        self.is_overlong = longest > right.pushes_and_pops
        self.limit = min(1_000_000, max(4 * len(right), 8 * longest) + 100)

    def as_variant(self) -> Verdict | None:
        method, right = self.method, self.right
        hopeful = [
            a
            for a in self.answers
            if a.paths is None
            or (a.denies == (not right.found) and all(is_legal(p, right) for p in a.paths))
        ]
        hopeful = [a for a in hopeful if not a.paths or not excess(a.paths[0], method, right)]
        if method.solver.finds_all:
            hopeful = [
                a for a in hopeful if a.paths is None or sorted(a.found) == sorted(right.found)
            ]
        hopeful = [a for a in hopeful if a.paths != [] or a.form == "log"]
        for other, answer in self._matching(self._other_methods(hopeful), hopeful, VARIANT_BUDGET):
            is_reordered = other.conventions.order != method.conventions.order
            causes = ["direction-order"] if is_reordered else []
            if answer.form == "log":
                causes = [*self._faults([method], self.answers, FAULT_BUDGET), *causes][:3]
            return Verdict("variant", answer, right, causes, other)
        for answer in hopeful:
            is_least = (
                answer.paths
                and len(answer.paths) == 1
                and excess(answer.paths[0], method, right) == 0
            )
            if answer.form == "path" and (is_least or method.solver.finds_all):
                return Verdict("variant", answer, right)
        return None

    def as_fault(self) -> Verdict:
        found = self._faults([self.method], self.answers, FAULT_BUDGET)
        # Almost any program can print "no path" in some order, so that would be a guess.
        telling = [a for a in self.answers if a.paths or len(a.log or a.visits or []) > 4]
        if not found and telling:
            exhaustive = self.exhaustive
            found = self._faults(self._reordered(self.method), telling, LONG_SHOT_BUDGET)
            self.exhaustive = exhaustive
        if not found:
            nearest = max(
                self.answers,
                key=lambda a: agreement(*Verdict("", a, self.right).compared()) - len(a.notes) / 2,
            )
            return Verdict("wrong", nearest, self.right)
        method, answer = next(iter(found.values()))
        names = [name for name, match in found.items() if match[1] is answer and match[0] == method]
        if method == self.method:
            return Verdict("wrong", answer, self.right, names)
        return Verdict("wrong", answer, self.right, [*names[:2], "direction-order"], method)

    def _faults(
        self, methods: Iterable[Method], answers: list[Answer], budget: int
    ) -> dict[str, tuple[Method, Answer]]:
        """The plainest reading comes first, and within it the catalogue's order."""
        form = answers[0].form if answers[0].paths is None else None
        shapes = [
            (f, at)
            for f in faults_of(self.method, form or (None if answers[0].form == "log" else "path"))
            for at in range(len(f.shapes))
        ]
        planted = (fault.planted(method, at) for method in methods for fault, at in shapes)
        matches = sorted(
            self._matching(planted, answers, budget), key=lambda match: answers.index(match[1])
        )
        found: dict[str, tuple[Method, Answer]] = {}
        for faulty, answer in matches:
            own = replace(faulty, solver=self.method.solver)
            found.setdefault(faulty.options()["fault"], (own, answer))
        return found

    def _matching(
        self, methods: Iterable[Method], answers: list[Answer], budget: int
    ) -> Iterator[tuple[Method, Answer]]:
        maze = self.right.maze
        for method in methods if answers else ():
            if budget < 0:
                self.exhaustive = False
                return
            fault = FAULTS[method.solver.fault.name] if method.solver.fault else None
            trace = method.run(maze, self.limit if fault and fault.runs_away else MAX_EVENTS)
            budget -= len(trace) * (3 if answers[0].form == "log" else 1) + len(maze.cells) // 8
            if answer := next(
                (a for a in answers if a.matches(trace, bool(fault) and self.is_overlong)), None
            ):
                yield method, answer
            del trace  # before the next is made, since each can be 80 MB

    def _other_methods(self, answers: list[Answer]) -> Iterator[Method]:
        """The nearest first: other marking and stopping, other orders, and then both."""
        method = self.method
        solvers = [
            method.solver,
            *(SOLVERS[name] for name in method.solver.alike),
        ]
        alike = [
            Method(solver, replace(method.conventions, mark=mark, stop=stop))
            for solver in solvers
            for mark, stop in (product(MOMENTS, MOMENTS) if solver.moment else [(None, None)])
        ]
        own = [
            other
            for other in alike
            if other.solver == method.solver and other.rules != method.rules
        ]
        others = [other for other in alike if other.solver != method.solver]
        if any(answer.form == "log" for answer in answers):  # a path seldom shows these
            yield from own
        yield from self._reordered(method)
        for other in own + others:
            yield from chain([other], self._reordered(other))

    def _reordered(self, method: Method) -> Iterator[Method]:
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


def _symptoms(answer: Answer, method: Method, right: Trace) -> Iterator[str]:
    paths = answer.paths or []
    if any(is_legal(path, right) and (excess(path, method, right) or 0) > 0 for path in paths):
        yield "not-shortest"
    if any(crosses_wall(path, right) for path in paths):
        yield "through-wall"
