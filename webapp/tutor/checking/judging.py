"""Whether an answer is right; and if not, why. A cause is named only if running it gives that answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.tutor.checking import trial, vocabulary
from webapp.tutor.checking.blocks import Overflow, Picture
from webapp.tutor.checking.keyed_logs import is_best_first
from webapp.tutor.checking.outputs import Answer, agreement, excess
from webapp.tutor.checking.scope import Scope, in_eight
from webapp.tutor.checking.trial import FAULT_BUDGET, LONG_SHOT_BUDGET, VARIANT_BUDGET, Match, Trial
from webapp.tutor.checking.verdict import Verdict
from webapp.tutor.checking.walks import Fit, diagonal_moves
from webapp.tutor.faults import FAULTS

_SHALLOW = 900  # open cells; on more, a right recursion can pass Python's limit of 1,000 calls
_TELLING = 4  # a log of no more steps than this fits many a fault in some order


class Judge:
    def __init__(self, method: Method, right: Trace, scope: Scope) -> None:
        self.method, self.right, self.scope, self.maze = method, right, scope, right.maze
        self.diagonals = scope.any_directions or method.conventions.has_diagonals
        self.exhaustive = True

    def as_right(self, answers: list[Answer]) -> Verdict | None:
        if answer := next(
            (a for a in answers if a.matches(self.right) and self._may(self.method, a)), None
        ):
            return Verdict("correct", answer, self.method, self.right)
        hopeful = list(filter(self._is_hopeful, answers))
        methods = self._methods(hopeful)
        # A legal path from an unknown solver is right anyway, so finding the solver is worth less.
        is_optional = self.scope.any_solver and all(answer.paths for answer in hopeful)
        variants = (trial.variants(method, hopeful[0].form) for method in methods)
        candidates = chain(methods, self._implied(methods, hopeful), *variants)
        others = (method for method in candidates if method != self.method)
        budget = FAULT_BUDGET if is_optional else VARIANT_BUDGET
        for match in self._matches(others, hopeful, budget):
            if self._may(match.method, match.answer):
                return self._right_as(match, methods)
        self.exhaustive |= is_optional
        good = (self._as_good(answer) or self._as_best_first(answer, methods) for answer in hopeful)
        return next(filter(None, good), None)

    def _implied(self, methods: list[Method], answers: list[Answer]) -> Iterator[Method]:
        """Eight directions have too many orders to try, so the order is worked out."""
        in_eights = (method for method in methods if method.conventions.has_diagonals)
        method = next((m for m in in_eights if "dfs" in (m.solver.name, *m.solver.alike)), None)
        for answer in answers:
            if method and answer.paths and self.is_legal(answer):
                yield from trial.implied(method, answer.paths[0], self.maze)

    def _right_as(self, match: Match, methods: list[Method]) -> Verdict:
        own, method = match.method, self.method
        if self.scope.any_solver:
            method = replace(method, solver=own.solver)
        is_eight = own.conventions.has_diagonals and not method.conventions.has_diagonals
        if own in methods and not is_eight:
            return Verdict("correct", match.answer, method, self._run(method))
        is_reordered = own.conventions.order != method.conventions.order and not is_eight
        method = own if is_eight else method
        causes = ["direction-order"] if is_reordered else []
        return Verdict("variant", match.answer, method, self._run(method), causes, own)

    def _as_good(self, answer: Answer) -> Verdict | None:
        """A legal path that no run gives. It is right if nothing that is known rules it out."""
        if not answer.paths or not self.is_legal(answer):
            return None
        is_eight = self.scope.any_directions and diagonal_moves(answer.paths[0], self.maze) > 0
        method = in_eight(self.method) if is_eight else self.method
        if len(answer.paths) > 1 or method.solver.finds_all:
            return self._as_all_paths(answer, replace(method, solver=SOLVERS["all-paths"]))
        if self.scope.any_solver:
            method = replace(method, solver=SOLVERS["bfs"])
        right = self._run(method)
        extra = excess(answer.paths[0], method, right)
        is_untried = extra is None and (is_eight or not self.exhaustive)
        if (
            extra != 0
            and is_eight
            and self._faults([self.method, *self._methods([answer])], [answer])
        ):
            return None  # a lost corner looks like a diagonal move
        if extra == 0 or is_untried or self.scope.any_solver:
            return Verdict(
                "variant", answer, method, right, is_solver_known=not self.scope.any_solver
            )
        return None

    def _as_best_first(self, answer: Answer, methods: list[Method]) -> Verdict | None:
        """A log that no run gives. Cells that are said to be visited are its pops."""
        if answer.form != "log":
            return None
        exit = [self.right.exit] if self.right.found else []
        visits = [cell for cell in answer.visits or [] if cell not in exit] + exit
        log = answer.log or [("pop", cell) for cell in visits]
        for method in methods:
            if is_best_first(log, method, self.maze):
                return Verdict("variant", answer, method, self._run(method), has_own_ties=True)
        return None

    def _as_all_paths(self, answer: Answer, method: Method) -> Verdict | None:
        """In any order. If directions are open, a rat that goes only right and down is right too."""
        right, given = self._run(method), sorted(map(sorted, answer.found))
        onward = [path for path in right.found if all(a < b for a, b in pairwise(path))]
        is_onward = self.scope.any_directions and given == sorted(map(sorted, onward))
        is_good = given == sorted(map(sorted, right.found)) or (
            is_onward and len(given) > 1 and not self._faults([method], [answer])
        )
        return Verdict("variant", answer, method, right) if is_good else None

    def as_wrong(self, answers: list[Answer], further: Sequence[Trial] = ()) -> Verdict:
        """`further` holds the same program's answers on other mazes."""
        methods = self._methods(answers)
        telling = [a for a in answers if a.paths or len(a.log or a.visits or []) > _TELLING]
        if isinstance(answers[0].block, Overflow):
            causes = ["no-visited-mark"] if self.maze.open_cells < _SHALLOW else []
            return Verdict("wrong", answers[0], self.method, self.right, causes)
        found = self._faults(methods, [a for a in answers if not a.is_bare])
        found = found or self._faults(_reordered(methods), telling, is_long_shot=True)
        if not found and answers[0].is_bare and answers[0].denies:
            return self._on_denial(answers[0], methods, further)
        if not found:
            return self._unexplained(answers)
        first = found[0]
        alike = [m for m in found if m.answer is first.answer and m.mended == first.mended]
        verdict = self._blaming(alike, methods)
        if FAULTS[first.fault].may_be_right and self._is_as_cheap(first):
            verdict.verdict = "variant"
        return verdict

    def _is_as_cheap(self, match: Match) -> bool:
        found, right = match.method.run(self.maze).found, self._run(match.mended)
        return not (found and excess(list(found[0]), match.mended, right))

    def _on_denial(
        self, denial: Answer, methods: list[Method], further: Sequence[Trial]
    ) -> Verdict:
        """Many a bug prints "no path". One is named only if it also gives a path on another maze."""
        found = self._faults(methods, [denial])
        found += self._faults(_reordered(methods), [denial], is_long_shot=True)
        for other in further:
            found = [m for m in found if next(other.matches([m.method], FAULT_BUDGET), None)]
        if found and not all(other.answers[0].is_bare for other in further):
            return self._blaming(found, methods)
        verdict = self._unexplained([denial])
        verdict.suspects = list(dict.fromkeys(match.fault for match in found))
        return verdict

    def _blaming(self, found: list[Match], methods: list[Method]) -> Verdict:
        own, names = found[0].mended, list(dict.fromkeys(match.fault for match in found))
        method = own if own in methods else replace(self.method, solver=own.solver)
        causes = names if own in methods else [*names[:2], "direction-order"]
        conventions = None if own in methods else own
        verdict = Verdict("wrong", found[0].answer, method, self._run(method), causes, conventions)
        return self._with_symptoms(verdict)

    def _unexplained(self, answers: list[Answer]) -> Verdict:
        """Of a log, the reading that is right for longest. Other readings are already in order."""
        method, answer = self.method, answers[0]
        if answer.form == "log":
            answer = min(answers, key=self.steps_wrong)
        elif self.scope.any_directions and answer.paths:
            method = in_eight(method) if diagonal_moves(answer.paths[0], self.maze) > 1 else method
        verdict = Verdict("wrong", answer, method, self._run(method))
        verdict.is_solver_known = not self.scope.any_solver
        return self._with_symptoms(verdict)

    def steps_wrong(self, answer: Answer) -> int:
        """How many there are from the first that is wrong on."""
        given, expected = Verdict("", answer, self.method, self.right).compared()
        return len(given) - agreement(given, expected)

    def _with_symptoms(self, verdict: Verdict) -> Verdict:
        method, paths = verdict.method, verdict.answer.paths or []
        fits = [(path, Fit.of(path, self.maze, method.conventions.has_diagonals)) for path in paths]
        is_long = any(
            fit.is_legal and (excess(p, method, verdict.right) or 0) > 0 for p, fit in fits
        )
        symptoms = ["not-shortest"] * is_long
        symptoms += ["through-wall"] * any(not fit.is_clear for _path, fit in fits)
        verdict.causes = verdict.causes[: 3 - len(symptoms)] + symptoms
        return verdict

    def hidden_faults(self, method: Method, logs: list[Answer]) -> list[str]:
        """Those that a log shows although the path is right."""
        right = self._run(method)
        if any(a.matches(right) or is_best_first(a.log or [], method, self.maze) for a in logs):
            return []
        found = self._faults([method], [log for log in logs if len(log.log or []) > _TELLING])
        names = dict.fromkeys(match.fault for match in found)
        return [name for name in names if FAULTS[name].can_hide]

    def _faults(
        self, methods: Iterable[Method], answers: list[Answer], is_long_shot: bool = False
    ) -> list[Match]:
        """The plainest reading comes first, and within it the catalogue's order."""
        if not answers:
            return []
        exhaustive = self.exhaustive
        form = "log" if any(answer.form == "log" for answer in answers) else "path"
        budget = LONG_SHOT_BUDGET if is_long_shot else FAULT_BUDGET
        found = list(self._matches(trial.planted(methods, form), answers, budget))
        self.exhaustive = exhaustive if is_long_shot else self.exhaustive
        return sorted(found, key=lambda match: answers.index(match.answer))

    def _matches(
        self, methods: Iterable[Method], answers: list[Answer], budget: int
    ) -> Iterator[Match]:
        tried = Trial(self.right, answers)
        yield from tried.matches(methods, budget)
        self.exhaustive &= tried.exhaustive

    def _methods(self, answers: list[Answer]) -> list[Method]:
        """Those that could print one of these, so that no other is run in vain."""
        diagonal = any(not a.paths or diagonal_moves(a.paths[0], self.maze) for a in answers)
        methods = self.scope.methods(self.method, diagonal)
        return [method for method in methods if any(self._may(method, a) for a in answers)]

    def _may(self, method: Method, answer: Answer) -> bool:
        """An unknown solver is not taken to find all paths on the strength of one."""
        if not self.scope.any_solver:
            return True
        if (method.solver.deepens or method.solver.second_container) and answer.form != "log":
            return False  # its path is no sign of it: BFS or A* finds such paths too
        if vocabulary.LEAST.search(answer.block.label) and answer.number is not None:
            return method.solver.promise in ("shortest", "cheapest")
        if answer.paths is None:
            return True
        return method.solver.finds_all == (len(answer.paths) > 1)

    def _is_hopeful(self, answer: Answer) -> bool:
        if answer.paths is None:
            return not isinstance(answer.block, Overflow)
        if not answer.paths or answer.denies:
            return False  # whether there is a path does not depend on the order
        if isinstance(answer.block, Picture):  # a walk through a crowd of marks is hard to find
            return all(Fit.of(path, self.maze, True).is_clear for path in answer.paths)
        return self.is_legal(answer)

    def is_legal(self, answer: Answer) -> bool:
        return all(Fit.of(path, self.maze, self.diagonals).is_legal for path in answer.paths or [])

    def _run(self, method: Method) -> Trace:
        return self.right if method == self.method else method.run(self.maze)


def _reordered(methods: list[Method]) -> Iterator[Method]:
    return chain(*map(trial.reordered, methods))
