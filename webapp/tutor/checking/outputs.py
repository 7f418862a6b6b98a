"""What a run prints, and what a student's answer says, in one form so that they can be compared.

Cells are `Grid.index` numbers, and a cell outside the maze is OUTSIDE.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.checking.blocks import Block, Number, Overflow, Picture

Change = tuple[str, int | None]  # a push or a pop; a student may leave out the cell of a pop


@dataclass(frozen=True)
class Answer:
    """One way of taking a block of output. None is a part that it does not have."""

    block: Block
    paths: list[list[int]] | None = None
    log: list[Change] | None = None
    visits: list[int] | None = None
    number: int | None = None  # a length, or how many paths there are
    denies: bool = False
    notes: tuple[str, ...] = ()  # the notation that was assumed

    @cached_property
    def found(self) -> tuple[tuple[int, ...], ...]:
        """Its paths, as a trace holds them."""
        return tuple(map(tuple, self.paths or []))

    @property
    def form(self) -> str:
        return "log" if self.log or self.visits else "path"

    @property
    def is_bare(self) -> bool:
        """Whether it is only "no path" or a number, which all sorts of programs could print."""
        return not (self.paths or self.log or self.visits or isinstance(self.block, Overflow))

    def matches(self, trace: Trace, in_part: bool = False) -> bool:
        """`in_part` accepts the beginning of a log. A run that never ends prints no path."""
        if isinstance(self.block, Overflow):
            return trace.truncated
        if trace.found and states_cost(self.block, trace):
            return self.number in costs_of(trace.found[0], trace)
        if self.number is not None:
            return not trace.truncated and self.number in numbers_of(trace)
        if self.paths is not None and (
            trace.truncated or self.denies != trace.denies or not self._has_paths(trace.found)
        ):
            return False
        parts = (self.log, self.expected_log), (self.visits, self.expected_visits)
        return all(
            part is None or _agree(part, expected(trace), in_part) for part, expected in parts
        )

    def _has_paths(self, found: tuple[tuple[int, ...], ...]) -> bool:
        if isinstance(self.block, Picture) and len(found) == len(self.found):  # it has no order
            return all(set(a) == set(b) for a, b in zip(self.found, found, strict=True))
        return self.found == found

    def expected_log(self, trace: Trace) -> list[Change]:
        """Only the pushes, or only the pops, if that is all that the student printed.

        It stops one past the end of theirs, which is enough to tell the two apart.
        """
        log = self.log or []
        ops = {op for op, _cell in log}
        changes = (change for change in trace.each_change() if change[0] in ops)
        return list(islice(changes, len(log) + 1))

    def expected_visits(self, trace: Trace) -> list[int]:
        """A visit is a push or a pop, whichever is nearer the student's. The exit may be left off."""
        given = self.visits or []
        orders = trace.cells("start", "push"), trace.cells("pop") or [trace.start]
        last = [trace.exit] if trace.found and given[-1:] == [trace.exit] else []
        ends = [(order[:-1] if order[-1] == trace.exit else order) + last for order in orders]
        return max([*ends, *orders], key=lambda order: (order == given, agreement(given, order)))


def lengths_of(path: Sequence[int], trace: Trace) -> set[int]:
    """Courses count moves, cells or cost."""
    return {len(path) - 1, len(path), *costs_of(path, trace)}


def costs_of(path: Sequence[int], trace: Trace) -> tuple[int, int]:
    """Without the start's, and with it."""
    cost = trace.cost_of(path)
    return cost, cost + trace.walled[path[0]]


def states_cost(block: Block | None, trace: Trace) -> bool:
    """Where a search sums the cells' costs, a "cost" cannot be a count of moves."""
    sums = trace.ranking is not None and trace.ranking.weighs and trace.ranking.counts_g
    return isinstance(block, Number) and block.is_cost and sums and trace.maze.weighted


def numbers_of(trace: Trace) -> set[int]:
    """What a program with this run could print as its whole answer."""
    if not trace.found:
        return {0}
    count = {len(trace.found)} if trace.count("report") else set()
    return count | lengths_of(min(trace.found, key=len), trace)


def agreement(given: Sequence[object], expected: Sequence[object]) -> int:
    """How many items agree before the first that does not."""
    pairs = enumerate(zip(given, expected, strict=False))
    wrong = (
        at
        for at, (a, b) in pairs
        if a != b and not (a == ("pop", None) and isinstance(b, tuple) and b[0] == "pop")
    )
    return next(wrong, min(len(given), len(expected)))


def _agree(given: Sequence[int | Change], expected: Sequence[int | Change], in_part: bool) -> bool:
    lengths_fit = in_part or len(given) == len(expected)
    return lengths_fit and agreement(given, expected) == len(given)


def excess(path: list[int], method: Method, right: Trace) -> int | None:
    """How much longer or costlier it is than need be, where the solver promises the least.

    One that overestimates promises no better than its own path.
    """
    if method.solver.finds_cheapest:
        extra = right.cost_of(path) - (right.cost or 0)
        return max(0, extra) if method.overestimates else extra
    if method.solver.promise == "shortest":
        return len(path) - 1 - (right.path_length or 0)
    return None


def as_text(trace: Trace, form: str) -> str:
    """What a program with this run would print."""
    maze, notation = trace.maze, trace.conventions.notation

    def show(index: int) -> str:
        return notation.show(maze.cell(index), maze.rows)

    if form == "log":
        return "".join(f"{op} {show(cell)}\n" for op, cell in trace.changes())
    paths = "".join(" ".join(map(show, path)) + "\n" for path in trace.found)
    return paths + "no path\n" if trace.denies else paths
