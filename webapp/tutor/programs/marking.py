"""Whether a program's output on each maze is right, and the fault behind all of them together."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, NamedTuple

from webapp.maze.grid import has_route
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking import explanation, trial
from webapp.tutor.checking.blocks import Overflow
from webapp.tutor.checking.check import answers_in, check
from webapp.tutor.checking.scope import Scope
from webapp.tutor.checking.verdict import Verdict
from webapp.tutor.faults import FAULTS, cause_label, mended
from webapp.tutor.programs.suite import Case
from webapp.words import InputError, _, translatable

Ending = Literal["finished", "crashed", "timed-out", "flooded"]
TROUBLES = {
    "crashed": translatable("It crashed."),
    "timed-out": translatable("It was stopped at the time limit."),
    "flooded": translatable("It was stopped for printing too much."),
}
_SYMPTOMS = "not-shortest", "through-wall"
_COMMON = "dfs", "bfs", "dfs-frontier"


class Outcome(NamedTuple):
    ended: str
    output: str
    errors: str = ""


class Mark(NamedTuple):
    case: Case
    outcome: Outcome
    passed: bool
    verdict: Verdict | None = None
    doubt: str = ""  # why the output could not be read

    @property
    def reason(self) -> str:
        if self.outcome.ended in TROUBLES:
            return _(TROUBLES[self.outcome.ended])
        return next(_reasons(self.verdict)) if self.verdict else self.doubt


def _reasons(verdict: Verdict) -> Iterator[str]:
    """The most telling first."""
    solver = verdict.method.solver
    yield from explanation.findings(verdict)
    yield from (f"{_(cause_label(name))}." for name in verdict.causes if name in _SYMPTOMS)
    if verdict.verdict == "wrong" and verdict.answer.paths and not solver.finds_all:
        yield _("This is not a path that the solver finds: {solver}.", solver=_(solver.label))
    yield explanation.departure(verdict).sentence or _(explanation.HEADLINES[verdict.verdict])


class Diagnosis(NamedTuple):
    causes: list[str]
    method: Method | None = None  # the program's own, less its fault


@dataclass(frozen=True)
class Marker:
    method: Method
    scope: Scope
    is_strict: bool = False  # whether a variant fails

    def mark(self, case: Case, outcome: Outcome) -> Mark:
        maze, has_finished = case.maze, outcome.ended == "finished"
        if outcome.ended in ("timed-out", "flooded"):
            return Mark(case, outcome, False)
        try:
            text = outcome.output if has_finished else outcome.errors
            verdict = check(maze, self.method, text, self.scope)
        except InputError as error:
            # Many a textbook's program says nothing when it finds no path.
            is_silent = not any(map(str.isdecimal, outcome.output))
            doubt = str(error) if outcome.output.strip() else _("It printed nothing.")
            passed = has_finished and is_silent and not has_route(maze, maze.start, maze.exit)
            return Mark(case, outcome, passed, None, doubt)
        return Mark(case, outcome, has_finished and verdict.passes(self.is_strict), verdict)

    def diagnose(self, marks: Sequence[Mark]) -> Diagnosis:
        """A fault is named only if, in one order of directions, it gives what was seen on every maze."""
        failed = [mark for mark in marks if not mark.passed]
        seen = {cause for mark in failed if mark.verdict for cause in mark.verdict.causes}
        symptoms = [name for name in _SYMPTOMS if name in seen]
        if self.is_strict and "direction-order" in seen and not seen & FAULTS.keys():
            return Diagnosis(["direction-order"])
        fitting = self._fitting(marks) if failed and any(map(_is_telling, marks)) else []
        names = list(dict.fromkeys(method.options()["fault"] for method in fitting))
        own = mended(fitting[0]) if fitting else None
        return Diagnosis(names[: 3 - len(symptoms)] + symptoms, own)

    def _fitting(self, marks: Sequence[Mark]) -> list[Method]:
        solvers = [self.method.solver.name, *self.method.solver.alike]
        names = _COMMON if self.scope.any_solver else solvers
        methods = [replace(self.method, solver=SOLVERS[name]) for name in names]
        methods += [m.verdict.conventions for m in marks if m.verdict and m.verdict.conventions]
        methods += chain(*map(trial.reordered, methods[: len(names)]))
        fitting = list(trial.planted(dict.fromkeys(methods), "path"))
        for mark in sorted(
            marks, key=lambda mark: (not _is_telling(mark), mark.passed, len(mark.case.maze.cells))
        ):
            fitting = fitting and self._that_give(mark, fitting)
        return fitting

    def _that_give(self, mark: Mark, methods: list[Method]) -> list[Method]:
        maze = mark.case.maze
        if mark.outcome.ended != "finished":
            endless = [m for m in methods if FAULTS[m.options()["fault"]].runs_away]
            return [m for m in endless if m.run(maze, 20 * maze.open_cells).truncated]
        with suppress(InputError):
            tried = trial.Trial(
                self.method.run(maze),
                answers_in(maze, self.method, mark.outcome.output, self.scope),
            )
            return [match.method for match in tried.matches(methods, trial.VARIANT_BUDGET)]
        ending = (m for m in methods if not FAULTS[m.options()["fault"]].runs_away)
        return [method for method in ending if not method.run(maze, 50_000).found]


def _is_telling(mark: Mark) -> bool:
    """Any number of bugs print "no path", or never end."""
    answer = mark.verdict and mark.verdict.answer
    return bool(answer and (answer.paths or isinstance(answer.block, Overflow)))
