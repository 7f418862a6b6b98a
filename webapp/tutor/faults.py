"""The catalogue of known mistakes.

A row here, with its edit in search/listings/faults/, puts one in the diagnosis, the lab and the
exercises of each solver that names it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from webapp.search.conventions import choose
from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.search.recorder import Recorder
from webapp.search.solvers import SOLVERS, PlantedFault
from webapp.search.trace import Trace
from webapp.tutor import mistakes
from webapp.words import translatable


def _always(_method: Method) -> bool:
    return True


def _never(_method: Method) -> bool:
    return False


def _marks_on_push(method: Method) -> bool:
    return method.rules.mark != "pop"


def _prints_its_stack(method: Method) -> bool:
    """A bound keeps a path from going round in circles."""
    return method.solver.holds_path and not method.solver.deepens


def _is_guided(method: Method) -> bool:
    """Whether its key has both g and an h that is not 0."""
    return method.solver.takes_weight and method.conventions.greatest_fall > 0


def _may_come_dearer_first(method: Method) -> bool:
    """Whether h can differ enough between a cell's neighbours, two moves apart, to outweigh a cost."""
    return method.solver.takes_weight and 2 * method.conventions.greatest_fall >= 1


def _is_guided_and_optimal(method: Method) -> bool:
    return _is_guided(method) and not method.overestimates


@dataclass(frozen=True)
class Fault:
    name: str
    label: str
    explanation: str
    shapes: tuple[
        mistakes.Mistake, ...
    ]  # the common ways of writing it; the first is the one played
    in_path: Callable[[Method], bool] = _always  # whether a printed path can show it
    in_log: bool = True
    matters: Callable[[Method], bool] = _always  # under these conventions
    runs_away: bool = False
    misreads_maze: bool = False
    of_keys: bool = False  # so that only mazes with costs are chosen to expose it
    can_hide: bool = False  # behind a right path, so that it is looked for in the log beside one
    may_be_right: bool = False  # whether it is only a variant, so long as the path is a cheapest
    container: Mapping[str, Any] = field(
        default_factory=dict, hash=False
    )  # what it changes of that
    moments: tuple[tuple[str, str], ...] = ()  # see PlantedFault

    def applies(self, method: Method) -> bool:
        return self.name in method.solver.faults and self.matters(method)

    def shows_in(self, form: str, method: Method) -> bool:
        return self.in_log if form == "log" else self.in_path(method)

    def planted(self, method: Method, shape: int = 0) -> Method:
        solver = method.solver
        faulty = replace(
            solver,
            search=partial(_run, self.shapes[shape], solver.search),
            container=replace(solver.container, **self.container),
            fault=PlantedFault(self.name, self.label, self.explanation, self.moments),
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


_MARK_ON_POP = (("mark", "pop"),)
_MARK_ON_PUSH = (("mark", "push"),)
_STOP_ON_PUSH = (("stop", "push"),)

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
            # The calls all return. It is the program's own list that goes wrong.
            container={"name": translatable("Path list"), "entry": "{cell}"},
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
            container={"discipline": "stack"},
        ),
        Fault(
            "marks-on-dequeue",
            translatable("Cells are marked as they leave"),
            translatable(
                "A cell that is waiting is not yet marked, so it is enqueued again. Mark it as it enters."
            ),
            (mistakes.at_moments(_MARK_ON_POP), mistakes.mark_on_pop_and_expand_copies),
            moments=_MARK_ON_POP,
            can_hide=True,
            in_path=_never,
            runs_away=True,
            matters=_marks_on_push,
        ),
        Fault(
            "start-not-marked",
            translatable("The start is not marked"),
            translatable("The start is pushed but not marked, so the search walks back into it."),
            (mistakes.skip_first_mark,),
            in_path=_prints_its_stack,
            can_hide=True,
            matters=_marks_on_push,
        ),
        Fault(
            "no-visited-mark",
            translatable("Visited cells are not marked"),
            translatable(
                "Nothing stops a cell from being pushed again and again, so the search repeats itself and may never end."
            ),
            (mistakes.never_mark, mistakes.mark_only_the_start),
            runs_away=True,
            in_path=_prints_its_stack,
            can_hide=True,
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
            "marks-on-enqueue",
            translatable("Cells are marked as they enter"),
            translatable(
                "A waiting cell is never enqueued again, so a cheaper way to it is lost. Mark it as it leaves, or enqueue it again whenever its cost falls."
            ),
            (mistakes.at_moments(_MARK_ON_PUSH),),
            moments=_MARK_ON_PUSH,
            can_hide=True,
            in_path=_is_guided_and_optimal,
            matters=_may_come_dearer_first,
            of_keys=True,
        ),
        Fault(
            "stops-on-enqueue",
            translatable("It stops as the exit enters"),
            translatable(
                "Only an entry that leaves is known to be the best. It seldom shows on a grid, where every way into a cell costs the same, but on a road map it misses the cheapest path."
            ),
            (mistakes.at_moments(_STOP_ON_PUSH),),
            moments=_STOP_ON_PUSH,
            can_hide=True,
            in_path=_never,
            of_keys=True,
            may_be_right=True,
        ),
        Fault(
            "forgets-g",
            translatable("The key leaves out g"),
            translatable(
                "The key is h alone, so this is greedy search: it heads for the exit whatever that has cost."
            ),
            (mistakes.key_on_h,),
            matters=_is_guided_and_optimal,
            of_keys=True,
        ),
        Fault(
            "ignores-costs",
            translatable("Every move is counted as 1"),
            translatable(
                "g goes up by 1 and not by the cell's cost, so it finds the fewest steps and not the least cost."
            ),
            (mistakes.count_moves,),
            in_path=lambda method: not method.overestimates,
            of_keys=True,
        ),
        Fault(
            "overestimates",
            translatable("The heuristic overestimates"),
            translatable(
                "h says that more is left than really is, so a cell on the cheapest path looks worse than the exit by a dearer way."
            ),
            (mistakes.inflate_h(3), mistakes.use_manhattan, mistakes.inflate_h(10)),
            matters=_is_guided_and_optimal,
            of_keys=True,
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
    "not-shortest": translatable("The path is longer, or costs more, than need be"),
    "through-wall": translatable("The path goes through a wall"),
}


def faults_of(method: Method, form: str | None = None, with_costs: bool = True) -> list[Fault]:
    """Those that this solver can have and, given a form of answer, that can show in it."""
    possible = (f for f in FAULTS.values() if f.applies(method) and (with_costs or not f.of_keys))
    return [fault for fault in possible if not form or fault.shows_in(form, method)]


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


def mended(method: Method) -> Method:
    """Without its fault."""
    return replace(method, solver=SOLVERS[method.solver.name])
