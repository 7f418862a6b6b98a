"""The catalogue of known mistakes. A row here puts one in the diagnosis, the lab and the exercises."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from webapp.search.conventions import choose
from webapp.search.solvers import SOLVERS, Method
from webapp.search.trace import CUT_SHORT, Trace
from webapp.tutor import mistakes
from webapp.words import translatable

ALL = frozenset(SOLVERS)
STACKS = frozenset({"dfs", "footprint"})
RECURSION = frozenset({"all-paths"})
FRONTIERS = ALL - STACKS - RECURSION


@dataclass(frozen=True)
class Fault:
    name: str
    label: str
    explanation: str
    line: str  # the tag of the listing line concerned
    solvers: frozenset[str]
    shapes: tuple[
        mistakes.Mistake, ...
    ]  # the common ways of writing it; the first is the one played
    in_path: frozenset[str] = ALL  # the solvers whose printed path can show it
    in_log: bool = True
    needs_mark_on_push: bool = False
    runs_away: bool = False
    runs_as: str | None = None  # another solver, if that is what the mistake amounts to

    def applies(self, method: Method) -> bool:
        return method.solver.name in self.solvers and not (
            self.needs_mark_on_push and method.rules.mark == "pop"
        )

    def shows_in(self, form: str, method: Method) -> bool:
        return self.in_log if form == "log" else method.solver.name in self.in_path

    def planted(self, method: Method, shape: int = 0) -> Method:
        solver = method.solver
        actual = SOLVERS[self.runs_as] if self.runs_as else solver
        search = partial(_run, self.shapes[shape], actual.search)
        return replace(
            method,
            solver=replace(solver, container=actual.container, search=search, fault=self.name),
        )


def _run(mistake: mistakes.Mistake, search: mistakes.Search, trace: Trace) -> None:
    """Any faulty search may run away, so every one is held to the limit on events."""
    record, steps_left = trace.record, trace.limit // 2

    def counted(step: int) -> None:
        nonlocal steps_left
        if (steps_left := steps_left - 1) < 0:
            raise mistakes.Stop(CUT_SHORT)
        record(step)

    trace.record = counted
    try:
        mistake(trace, search)
    except mistakes.Stop as stop:
        record(stop.args[0] + trace.start)


FAULTS = {
    fault.name: fault
    for fault in (
        Fault(
            "exit-never-popped",
            translatable("The exit is pushed and never popped"),
            translatable(
                "The call that reaches the exit returns without popping it. Each later pop then takes the wrong cell, and stale cells stay in the paths that follow."
            ),
            "return",
            RECURSION,
            (mistakes.leave_exit_on_path(False), mistakes.leave_exit_on_path(True)),
        ),
        Fault(
            "exit-left-marked",
            translatable("The exit is left marked"),
            translatable(
                "The exit is not unmarked when its call returns, so no later path can reach it."
            ),
            "return.mark",
            RECURSION,
            (mistakes.unmark_only(exit_cell=False),),
        ),
        Fault(
            "never-unmarks",
            translatable("Cells are never unmarked"),
            translatable(
                "A returning call leaves its cell marked, so a path that shares cells with an earlier one is missed."
            ),
            "return.mark",
            RECURSION,
            (mistakes.unmark_only(exit_cell=True),),
        ),
        Fault(
            "stops-at-dead-end",
            translatable("It stops at the first dead end"),
            translatable(
                "With nowhere to go, it gives up. It should pop, and try again from the cell below."
            ),
            "dead-end",
            STACKS,
            (
                mistakes.give_up(prints_stack=False, denies=True),
                mistakes.give_up(prints_stack=True, denies=False),
                mistakes.give_up(prints_stack=True, denies=True),
            ),
        ),
        Fault(
            "dead-ends-in-path",
            translatable("Dead ends are left in the path"),
            translatable(
                "Every cell that was pushed is printed. The path is only the cells that lead from the start to the exit."
            ),
            "found",
            STACKS | FRONTIERS,
            (mistakes.print_every_push,),
            in_log=False,
        ),
        Fault(
            "stack-for-queue",
            translatable("A stack is used for the queue"),
            translatable(
                "It takes the newest entry and not the oldest, so it searches depth first and its path need not be shortest."
            ),
            "pop",
            frozenset({"bfs"}),
            (mistakes.unchanged,),
            runs_as="dfs-frontier",
        ),
        Fault(
            "marks-on-dequeue",
            translatable("Cells are marked as they leave"),
            translatable(
                "A cell that is waiting is not yet marked, so it is enqueued again. Mark it as it enters."
            ),
            "push.mark",
            frozenset({"bfs"}),
            (mistakes.mark_on_pop, mistakes.mark_on_pop_and_expand_copies),
            in_path=frozenset(),
            runs_away=True,
            needs_mark_on_push=True,
        ),
        Fault(
            "start-not-marked",
            translatable("The start is not marked"),
            translatable("The start is pushed but not marked, so the search walks back into it."),
            "start.mark",
            STACKS | RECURSION | {"bfs", "dfs-frontier"},
            (mistakes.skip_first_mark,),
            in_path=STACKS | RECURSION,
            needs_mark_on_push=True,
        ),
        Fault(
            "no-visited-mark",
            translatable("Visited cells are not marked"),
            translatable(
                "Nothing stops a cell from being pushed again and again, so the search repeats itself and may never end."
            ),
            "push.mark",
            ALL,
            (mistakes.never_mark, mistakes.mark_only_the_start),
            runs_away=True,
            in_path=STACKS | RECURSION,
        ),
        Fault(
            "goes-on-after-success",
            translatable("It goes on after finding the exit"),
            translatable(
                "Reaching the exit does not stop the search, which runs until the container is empty and then reports no route."
            ),
            "found",
            STACKS | FRONTIERS,
            (mistakes.go_on,),
        ),
        Fault(
            "lost-predecessor",
            translatable("A cell is lost in the walk back"),
            translatable(
                "The walk back moves on before it records a cell, so the exit's predecessor is missing from the path."
            ),
            "walk",
            FRONTIERS,
            (mistakes.lose_a_cell,),
            in_log=False,
        ),
        Fault(
            "rows-columns-swapped",
            translatable("Rows and columns are swapped"),
            translatable(
                "Walls are looked up at [column][row], so it searches the mirror image of the maze."
            ),
            "push",
            ALL,
            (mistakes.swap_axes,),
        ),
        Fault(
            "walls-open-swapped",
            translatable("Walls and open cells are swapped"),
            translatable(
                "The test for an open cell is the wrong way round, so it walks only on walls."
            ),
            "push",
            ALL,
            (mistakes.swap_walls,),
        ),
    )
}

# Causes that are no fault of the program's logic, or that are only what can be seen of one.
OTHER_CAUSES = {
    "direction-order": translatable("The directions are tried in another order"),
    "not-shortest": translatable("The path is not a shortest one"),
    "through-wall": translatable("The path goes through a wall"),
}


def faults_of(method: Method, form: str | None = None) -> list[Fault]:
    """Those that this solver can have and, given a form of answer, that can show in it."""
    return [
        f for f in FAULTS.values() if f.applies(method) and (not form or f.shows_in(form, method))
    ]


def parse_method(options: Mapping[str, str | None]) -> Method:
    """A link may plant a fault. One that this solver cannot have is left out."""
    method, name = Method.parse(options), choose(options, "fault", FAULTS)
    return FAULTS[name].planted(method) if name and FAULTS[name].applies(method) else method


def cause_label(name: str) -> str:
    return FAULTS[name].label if name in FAULTS else OTHER_CAUSES[name]
