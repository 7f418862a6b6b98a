"""The catalogue of known mistakes.

A row here, with its edit in search/listings/faults/, puts one in the diagnosis, the lab and the
exercises of each solver that names it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from webapp.search.conventions import choose
from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.search.recorder import Recorder
from webapp.search.solvers import SOLVERS, PlantedFault
from webapp.search.trace import Trace
from webapp.tutor import mistakes
from webapp.words import translatable


@dataclass(frozen=True)
class Fault:
    name: str
    label: str
    explanation: str
    shapes: tuple[
        mistakes.Mistake, ...
    ]  # the common ways of writing it; the first is the one played
    in_path: Literal["always", "if held", "never"] = "always"  # when a printed path can show it
    in_log: bool = True
    needs_mark_on_push: bool = False
    runs_away: bool = False
    misreads_maze: bool = False
    discipline: Literal["stack"] | None = None  # of the container, if it changes that

    def applies(self, method: Method) -> bool:
        is_moot = self.needs_mark_on_push and method.rules.mark == "pop"
        return self.name in method.solver.faults and not is_moot

    def shows_in(self, form: str, method: Method) -> bool:
        if form == "log":
            return self.in_log
        return method.solver.holds_path if self.in_path == "if held" else self.in_path == "always"

    def planted(self, method: Method, shape: int = 0) -> Method:
        solver, container = method.solver, method.solver.container
        faulty = replace(
            solver,
            search=partial(_run, self.shapes[shape], solver.search),
            container=replace(container, discipline=self.discipline)
            if self.discipline
            else container,
            fault=PlantedFault(self.name, self.label, self.explanation),
        )
        return replace(method, solver=faulty)

    def lines_concerned(self, method: Method) -> list[tuple[str, bool]]:
        """Each line of the right pseudocode, and whether this fault breaks it."""
        edited = listing(self.planted(method))
        lines = enumerate(edited.lines, 1)
        return [(line, at in edited.removed) for at, line in lines if at not in edited.added]


def _run(mistake: mistakes.Mistake, search: mistakes.Search, recorder: Recorder) -> None:
    """Any faulty search may run away, so every one is held to the limit on events."""
    with recorder.stopping(recorder.limit // 2):
        mistake(recorder, search)


FAULTS = {
    fault.name: fault
    for fault in (
        Fault(
            "exit-never-popped",
            translatable("The exit is pushed and never popped"),
            translatable(
                "The call that reaches the exit returns without popping it. Each later pop then takes the wrong cell, and stale cells stay in the paths that follow."
            ),
            (
                mistakes.leave_exit_on_path(pushes_in_loop=False),
                mistakes.leave_exit_on_path(pushes_in_loop=True),
            ),
        ),
        Fault(
            "exit-left-marked",
            translatable("The exit is left marked"),
            translatable(
                "The exit is not unmarked when its call returns, so no later path can reach it."
            ),
            (mistakes.unmark_only(exit_cell=False),),
        ),
        Fault(
            "never-unmarks",
            translatable("Marks are not taken off on the way back"),
            translatable(
                "A returning call leaves its cell marked, so a path that shares cells with an earlier one is missed."
            ),
            (mistakes.unmark_only(exit_cell=True),),
        ),
        Fault(
            "stops-at-dead-end",
            translatable("It stops at the first dead end"),
            translatable(
                "With nowhere to go, it gives up. It should pop, and try again from the cell below."
            ),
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
            (mistakes.print_every_push,),
            in_log=False,
        ),
        Fault(
            "stack-for-queue",
            translatable("A stack is used for the queue"),
            translatable(
                "It takes the newest entry and not the oldest, so it searches depth first and its path need not be shortest."
            ),
            (mistakes.take_newest,),
            discipline="stack",
        ),
        Fault(
            "marks-on-dequeue",
            translatable("Cells are marked as they leave"),
            translatable(
                "A cell that is waiting is not yet marked, so it is enqueued again. Mark it as it enters."
            ),
            (mistakes.mark_on_pop, mistakes.mark_on_pop_and_expand_copies),
            in_path="never",
            runs_away=True,
            needs_mark_on_push=True,
        ),
        Fault(
            "start-not-marked",
            translatable("The start is not marked"),
            translatable("The start is pushed but not marked, so the search walks back into it."),
            (mistakes.skip_first_mark,),
            in_path="if held",
            needs_mark_on_push=True,
        ),
        Fault(
            "no-visited-mark",
            translatable("Visited cells are not marked"),
            translatable(
                "Nothing stops a cell from being pushed again and again, so the search repeats itself and may never end."
            ),
            (mistakes.never_mark, mistakes.mark_only_the_start),
            runs_away=True,
            in_path="if held",
        ),
        Fault(
            "goes-on-after-success",
            translatable("It goes on after finding the exit"),
            translatable(
                "Reaching the exit does not stop the search, which runs until the container is empty and then reports no route."
            ),
            (mistakes.go_on,),
        ),
        Fault(
            "lost-predecessor",
            translatable("A cell is lost in the walk back"),
            translatable(
                "The walk back moves on before it records a cell, so the exit's predecessor is missing from the path."
            ),
            (mistakes.lose_a_cell,),
            in_log=False,
        ),
        Fault(
            "rows-columns-swapped",
            translatable("Rows and columns are swapped"),
            translatable(
                "Walls are looked up at [column][row], so it searches the mirror image of the maze."
            ),
            (mistakes.swap_axes,),
            misreads_maze=True,
        ),
        Fault(
            "walls-open-swapped",
            translatable("Walls and open cells are swapped"),
            translatable(
                "The test for an open cell is the wrong way round, so it walks only on walls."
            ),
            (mistakes.swap_walls,),
            misreads_maze=True,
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


def is_harmless(method: Method, trace: Trace) -> bool:
    """Whether a faulty run pushes, pops and prints just as the right solver would on its maze."""
    solver = SOLVERS[method.solver.name]
    right = replace(method, solver=solver).run(trace.maze, 2 * len(trace) + 10)
    if (len(right), right.found, right.denies) != (len(trace), trace.found, trace.denies):
        return False
    return right.changes() == trace.changes()


def cause_label(name: str) -> str:
    return FAULTS[name].label if name in FAULTS else OTHER_CAUSES[name]
