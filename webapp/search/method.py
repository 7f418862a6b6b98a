"""A solver under chosen conventions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webapp.maze.grid import Maze
from webapp.search.conventions import MOMENTS, Conventions, choose, spell_order
from webapp.search.ranking import HEURISTICS, TIES
from webapp.search.recorder import MAX_EVENTS, Recorder
from webapp.search.solvers import SOLVERS, Key, Solver
from webapp.search.trace import Trace
from webapp.words import _


@dataclass(frozen=True)
class Method:
    solver: Solver = SOLVERS["dfs"]
    conventions: Conventions = field(default_factory=Conventions)
    ring: int = 0  # the capacity, if its C listing is to keep a circular queue. It changes no run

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
        fixed = "pop" if self.solver.is_ranked else None
        return replace(chosen, mark=fixed, stop=fixed)

    @property
    def key(self) -> Key | None:
        """The solver's, as it is told under this weight."""
        key = self.solver.key
        return (key and self.conventions.weight != 1 and key.with_weight) or key

    @property
    def key_meaning(self) -> str:
        return (
            _(self.key.meaning).replace("$WEIGHT", self.conventions.weight_text) if self.key else ""
        )

    @property
    def overestimates(self) -> bool:
        """Whether its estimate can, and so undoes the solver's promise of a cheapest path."""
        return self.solver.takes_weight and self.conventions.greatest_fall > 1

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

    @property
    def exploring_actions(self) -> tuple[str, ...]:
        """A cell is explored as it is pushed, where the container holds the path, or else popped."""
        return ("start", "push") if self.solver.holds_path else ("pop",)

    def explored(self, trace: Trace) -> int:
        """How many distinct cells were explored."""
        names = self.exploring_actions
        revisits = not self.solver.follows_rules or trace.count("return")
        return trace.distinct(*names) if revisits else trace.count(*names)

    def explored_and_expanded(self, trace: Trace) -> tuple[int, int]:
        """An exit that only stops the search is not expanded. Each round of deepening counts again."""
        explored = self.explored(trace)
        if self.solver.deepens:
            return explored, trace.count(*self.exploring_actions) - len(trace.found)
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
        if self.solver.second_container:
            words.append(_("The sides take a whole level in turn, the start's first."))
        return words + (self._key_sentences(self.key) if self.key else [])

    def describe(self) -> str:
        return " ".join([*self.rule_sentences(), self.conventions.notation.describe()])

    def _key_sentences(self, key: Key) -> list[str]:
        ranking, is_ranked = self.conventions.ranking(), self.solver.is_ranked
        words = [_("The key is {key}.", key=self.key_meaning)]
        if key.estimates or (is_ranked and ranking.ties == "near"):
            words.append(_(HEURISTICS[ranking.heuristic].meaning))
        if is_ranked:
            words.append(_(TIES[ranking.ties].meaning))
            words.append(_("Enqueue every unmarked neighbour, even if a cheaper copy is waiting."))
        if self.solver.deepens:
            words.append(
                _(
                    "A cell past the bound is not pushed. The bound is the start's key, and then the least that was cut off."
                )
            )
        return words
