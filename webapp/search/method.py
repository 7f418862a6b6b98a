"""A solver under chosen conventions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webapp.maze.grid import Maze
from webapp.search.conventions import MOMENTS, Conventions, choose, spell_order
from webapp.search.recorder import MAX_EVENTS, Recorder
from webapp.search.solvers import SOLVERS, Key, Solver
from webapp.search.trace import Trace
from webapp.words import _


@dataclass(frozen=True)
class Method:
    solver: Solver = SOLVERS["dfs"]
    conventions: Conventions = field(default_factory=Conventions)

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Method":
        return cls(SOLVERS[choose(options, "solver", SOLVERS) or "dfs"], Conventions.parse(options))

    def options(self) -> dict[str, str]:
        fault = {"fault": self.solver.fault.name} if self.solver.fault else {}
        return {"solver": self.solver.name, **self.conventions.options(), **fault}

    @property
    def rules(self) -> Conventions:
        """The conventions, with `mark` and `stop` as this solver will have them."""
        chosen, moment = self.conventions, self.solver.moment
        if moment:
            return replace(chosen, mark=chosen.mark or moment, stop=chosen.stop or moment)
        fixed = "pop" if self.solver.container.discipline == "priority" else None
        return replace(chosen, mark=fixed, stop=fixed)

    def run(self, maze: Maze, limit: int = MAX_EVENTS) -> Trace:
        recorder = Recorder(maze, self.rules, limit)
        self.solver.search(recorder)
        return recorder.result()

    def beginning(self, maze: Maze, steps: int) -> Trace:
        """Cut short after so many steps, for what needs no more of a search that may be long."""
        recorder = Recorder(maze, self.rules)
        with recorder.stopping(steps):
            self.solver.search(recorder)
        return recorder.result()

    def explored(self, trace: Trace) -> int:
        """Distinct cells pushed, where the container holds the path, or else popped."""
        names = ("start", "push") if self.solver.holds_path else ("pop",)
        revisits = not self.solver.follows_rules or trace.count("return")
        return trace.distinct(*names) if revisits else trace.count(*names)

    def explored_and_expanded(self, trace: Trace) -> tuple[int, int]:
        """An exit that was popped only to stop the search is explored, but not expanded."""
        explored = self.explored(trace)
        stopped_on_pop = trace.conventions.stop == "pop" and not trace.denies
        return explored, explored - 1 if stopped_on_pop else explored

    @property
    def title(self) -> str:
        """A faulty solver is never passed off as the right one."""
        if fault := self.solver.fault:
            label = _(self.solver.label)
            return _("{solver} with a fault: {fault}", solver=label, fault=_(fault.label))
        return _(self.solver.title)

    def rule_sentences(self) -> list[str]:
        """All that is needed to work out its trace by hand."""
        rules = self.rules
        words = [_("Try {order}.", order=spell_order(rules.order))]
        if rules.mark and rules.stop:
            verbs = dict(zip(MOMENTS, map(_, self.solver.container.verbs), strict=True))
            words.append(_("Mark on {verb}.", verb=verbs[rules.mark]))
            words.append(_("Stop on the exit's {verb}.", verb=verbs[rules.stop]))
        return words + (self._key_sentences(self.solver.key) if self.solver.key else [])

    def describe(self) -> str:
        return " ".join([*self.rule_sentences(), self.conventions.notation.describe()])

    def _key_sentences(self, key: Key) -> list[str]:
        words = [_("The key is {key}.", key=_(key.meaning))]
        if key.estimates and self.conventions.has_diagonals:
            words.append(_("h is the larger of the rows and the columns to the exit (Chebyshev)."))
        elif key.estimates:
            words.append(_("h is the rows plus the columns to the exit (Manhattan)."))
        if self.solver.container.discipline == "priority":
            words.append(_("Among equal keys, the oldest entry leaves first."))
        return words
