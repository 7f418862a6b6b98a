"""A watched run beside the textbook's that is most like it.

Programs push and pop at many different moments and are still right. What they are compared on is
the order in which they come to cells.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search.conventions import MOMENTS, Conventions, parse_order
from webapp.search.method import Method
from webapp.search.recorder import NOWHERE, Recorder
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.tutor.checking import trial
from webapp.tutor.checking.outputs import agreement
from webapp.tutor.checking.scope import in_eight
from webapp.tutor.faults import mended
from webapp.tutor.programs.watched import Watched
from webapp.words import InputError, _

_MOST_CELLS = 20_000
_TELLING = 5  # arrivals; fewer fit many a fault in some order
_OPENING = 60  # steps, within which most runs part from the program's


class Arrival(NamedTuple):
    step: int  # counted from 0: of the program's events, or of the textbook's trace
    cell: Cell


class Comparison(NamedTuple):
    method: Method
    trace: Trace
    given: list[Arrival]
    expected: list[Arrival]
    first_wrong: int | None  # among the arrivals
    faults: list[str]  # that give just the program's


def compare(run: Watched, options: Mapping[str, str]) -> Comparison:
    """`options` may choose the solver and the order."""
    if len(run.maze.cells) > _MOST_CELLS:
        raise InputError(_("To be compared, a maze has at most {count} cells.", count=_MOST_CELLS))
    given = list(arrivals(run))
    cells = [cell for _step, cell in given]
    methods = list(_candidates(run, options))
    methods = _leading(run, cells, _leading(run, cells, methods, _OPENING), _room(cells))
    results = (_against(run, given, method) for method in methods)
    first = next(results)
    best = next((each for each in chain([first], results) if each.first_wrong is None), first)
    if best.first_wrong is None or not run.has_exit or len(cells) < _TELLING:
        return best
    if run.ended != "finished" and best.first_wrong == len(cells):
        return best  # it was right as far as it went
    return _with_faults(run, given, _candidates(run, options)) or best


def arrivals(run: Watched) -> Iterator[Arrival]:
    """A cell is come to as it is pushed or, by a program that pushes it later or never, as it is marked."""
    pushes, held, marked_first = iter(run.history.pushes), Counter[Cell](), set[Cell]()
    popped = None
    if all(event.cell != run.maze.start for event in run.events[:3]):
        yield Arrival(0, run.maze.start)
    for step, (_moment, op, cell) in enumerate(run.events):
        if op == "push":
            held[cell] += 1
            if not next(pushes).is_turn and cell not in marked_first:
                yield Arrival(step, cell)
            marked_first.discard(cell)
        elif op == "pop":
            held[popped := cell] -= 1
        elif op == "mark" and not held[cell] and cell != popped and cell not in marked_first:
            marked_first.add(cell)
            yield Arrival(step, cell)
        elif op == "unmark":
            marked_first.discard(cell)


def _candidates(run: Watched, options: Mapping[str, str]) -> Iterator[Method]:
    names = ["bfs"] if run.container == "queue" else ["dfs-frontier", "dfs"]
    if run.history.hand == "top":
        turns = run.container == "stack" and any(push.is_turn for push in run.history.pushes)
        names = ["footprint" if turns else "dfs", "all-paths"]
    chosen = Method.parse({"solver": options.get("solver")}).solver
    solvers = [chosen] if options.get("solver") else [SOLVERS[name] for name in names]
    for solver in solvers:
        for mark, stop in product(MOMENTS, MOMENTS) if solver.moment else [(None, None)]:
            method = Method(solver, Conventions(mark=mark, stop=stop))
            if order := options.get("order"):
                yield Method(solver, replace(method.conventions, order=parse_order(order)))
            else:
                method = in_eight(method) if run.history.has_diagonals else method
                yield from chain([method], trial.reordered(method))


def _room(cells: list[Cell]) -> int:
    """Steps enough to come to one cell more than the program does, and to finish a small maze."""
    return 10 * len(cells) + 5000


def _leading(run: Watched, cells: list[Cell], methods: list[Method], steps: int) -> list[Method]:
    """Those that agree with it for longest, or for as long as they have been run."""
    scores = []
    for method in methods:
        trace = _trace(run, method, steps)
        expected = [arrival.cell for arrival in _expected(trace)]
        score = agreement(cells, expected)
        scores.append(len(cells) + 1 if trace.truncated and score == len(expected) else score)
    best = max((score for score in scores if score <= len(cells)), default=0)
    return [method for method, score in zip(methods, scores, strict=True) if score >= best]


def _trace(run: Watched, method: Method, steps: int) -> Trace:
    """With no exit known, it searches the whole maze."""
    recorder = Recorder(run.maze, method.rules, 4 * steps)
    recorder.exit = recorder.exit if run.has_exit else NOWHERE
    with recorder.stopping(steps):
        method.solver.search(recorder)
    return recorder.result()


def _expected(trace: Trace) -> list[Arrival]:
    steps = enumerate(trace)
    return [Arrival(at, step.cell) for at, step in steps if step.action.name in ("start", "push")]


def _against(run: Watched, given: list[Arrival], method: Method) -> Comparison:
    cells = [cell for _step, cell in given]
    trace = _trace(run, method, _room(cells))
    expected = _expected(trace)
    at = agreement(cells, [cell for _step, cell in expected])
    rest = [cell for _step, cell in expected[at:]]
    # A program may see the exit without pushing it, or stop at the first of many paths.
    has_arrived = run.exit in (*cells[-1:], *rest[:1]) or not run.has_exit
    is_done = not rest or run.ended == "cut-short" or (run.ended == "finished" and has_arrived)
    return Comparison(
        method, trace, given, expected, None if at == len(cells) and is_done else at, []
    )


def _with_faults(
    run: Watched, given: list[Arrival], methods: Iterable[Method]
) -> Comparison | None:
    """A fault is named only if it comes to the very cells that the program does."""
    cells = [cell for _step, cell in given]
    fitting: dict[str, Method] = {}
    for method in trial.planted(methods, "log"):
        if (name := method.options()["fault"]) not in fitting and _gives(method, run, cells):
            fitting[name] = method
    if not fitting:
        return None
    first = next(iter(fitting.values()))
    return _against(run, given, mended(first))._replace(faults=list(fitting)[:3])


def _gives(method: Method, run: Watched, cells: list[Cell]) -> bool:
    """In ever longer runs, since most part from the program's early."""
    steps = _OPENING
    while True:
        trace = _trace(run, method, steps)
        expected = [cell for _step, cell in _expected(trace)]
        if agreement(cells, expected) < min(len(cells), len(expected)):
            return False
        if len(expected) > len(cells):
            return run.ended != "finished"
        if not trace.truncated or steps >= _room(cells):
            return len(expected) == len(cells)
        steps = min(4 * steps, _room(cells))
