"""The catalogue of known mistakes. A row here puts one in the diagnosis, the lab and the exercises."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from webapp.search.conventions import choose
from webapp.search.solvers import SOLVERS, Method
from webapp.search.trace import CUT_SHORT, Trace
from webapp.tutor import variations as vary
from webapp.words import later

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
    shapes: tuple[vary.Variation, ...]  # the common ways of writing it; the first is the one played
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


def _run(variation: vary.Variation, search: vary.Search, trace: Trace) -> None:
    """Any faulty search may run away, so every one is held to the limit on events."""
    record, steps_left = trace.record, trace.limit // 2

    def counted(step: int) -> None:
        nonlocal steps_left
        if (steps_left := steps_left - 1) < 0:
            raise vary.Stop(CUT_SHORT)
        record(step)

    trace.record = counted
    try:
        variation(trace, search)
    except vary.Stop as stop:
        record(stop.args[0] + trace.start)


FAULTS = {
    fault.name: fault
    for fault in (
        Fault(
            "exit-never-popped",
            later("The exit is pushed and never popped"),
            later(
                "The call that reaches the exit returns without popping it. Each later pop then takes the wrong cell, and stale cells stay in the paths that follow."
            ),
            "return",
            RECURSION,
            (vary.leave_exit_on_path(False), vary.leave_exit_on_path(True)),
        ),
        Fault(
            "exit-left-marked",
            later("The exit is left marked"),
            later("The exit is not unmarked when its call returns, so no later path can reach it."),
            "return.mark",
            RECURSION,
            (vary.unmark_only(exit_cell=False),),
        ),
        Fault(
            "never-unmarks",
            later("Cells are never unmarked"),
            later(
                "A returning call leaves its cell marked, so a path that shares cells with an earlier one is missed."
            ),
            "return.mark",
            RECURSION,
            (vary.unmark_only(exit_cell=True),),
        ),
        Fault(
            "stops-at-dead-end",
            later("It stops at the first dead end"),
            later(
                "With nowhere to go, it gives up. It should pop, and try again from the cell below."
            ),
            "dead-end",
            STACKS,
            (
                vary.give_up(prints_stack=False, denies=True),
                vary.give_up(prints_stack=True, denies=False),
                vary.give_up(prints_stack=True, denies=True),
            ),
        ),
        Fault(
            "dead-ends-in-path",
            later("Dead ends are left in the path"),
            later(
                "Every cell that was pushed is printed. The path is only the cells that lead from the start to the exit."
            ),
            "found",
            STACKS | FRONTIERS,
            (vary.print_every_push,),
            in_log=False,
        ),
        Fault(
            "stack-for-queue",
            later("A stack is used for the queue"),
            later(
                "It takes the newest entry and not the oldest, so it searches depth first and its path need not be shortest."
            ),
            "pop",
            frozenset({"bfs"}),
            (vary.unchanged,),
            runs_as="dfs-frontier",
        ),
        Fault(
            "marks-on-dequeue",
            later("Cells are marked as they leave"),
            later(
                "A cell that is waiting is not yet marked, so it is enqueued again. Mark it as it enters."
            ),
            "push.mark",
            frozenset({"bfs"}),
            (vary.mark_on_pop, vary.mark_on_pop_and_expand_copies),
            in_path=frozenset(),
            runs_away=True,
            needs_mark_on_push=True,
        ),
        Fault(
            "start-not-marked",
            later("The start is not marked"),
            later("The start is pushed but not marked, so the search walks back into it."),
            "start.mark",
            STACKS | RECURSION | {"bfs", "dfs-frontier"},
            (vary.skip_first_mark,),
            in_path=STACKS | RECURSION,
            needs_mark_on_push=True,
        ),
        Fault(
            "no-visited-mark",
            later("Visited cells are not marked"),
            later(
                "Nothing stops a cell from being pushed again and again, so the search repeats itself and may never end."
            ),
            "push.mark",
            ALL,
            (vary.never_mark, vary.mark_only_the_start),
            runs_away=True,
            in_path=STACKS | RECURSION,
        ),
        Fault(
            "goes-on-after-success",
            later("It goes on after finding the exit"),
            later(
                "Reaching the exit does not stop the search, which runs until the container is empty and then reports no route."
            ),
            "found",
            STACKS | FRONTIERS,
            (vary.go_on,),
        ),
        Fault(
            "lost-predecessor",
            later("A cell is lost in the walk back"),
            later(
                "The walk back moves on before it records a cell, so the exit's predecessor is missing from the path."
            ),
            "walk",
            FRONTIERS,
            (vary.lose_a_cell,),
            in_log=False,
        ),
        Fault(
            "rows-columns-swapped",
            later("Rows and columns are swapped"),
            later(
                "Walls are looked up at [column][row], so it searches the mirror image of the maze."
            ),
            "push",
            ALL,
            (vary.swap_axes,),
        ),
        Fault(
            "walls-open-swapped",
            later("Walls and open cells are swapped"),
            later("The test for an open cell is the wrong way round, so it walks only on walls."),
            "push",
            ALL,
            (vary.swap_walls,),
        ),
    )
}

# Causes that are no fault of the program's logic, or that are only what can be seen of one.
OTHER_CAUSES = {
    "direction-order": later("The directions are tried in another order"),
    "not-shortest": later("The path is not a shortest one"),
    "through-wall": later("The path goes through a wall"),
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
