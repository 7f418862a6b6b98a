"""Mazes on which faults show: made to expose them all, or shrunk to show just one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from webapp.maze.generate import Recipe
from webapp.maze.grid import OPEN, WALL, Cell, Maze
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.checking import notations
from webapp.tutor.checking.outputs import excess, is_legal
from webapp.tutor.checking.printout import Printout
from webapp.tutor.faults import Fault, faults_of
from webapp.words import InputError, _

LARGEST_SIDE = 31
_SEARCH_WORK = 1_500_000  # cells tried
_LARGEST_TO_SHRINK = 64 * 64


def band(rows: int, cols: int, method: Method) -> tuple[int, int]:
    """The fewest and the most steps in the trace of an exposing maze."""
    solver = method.solver
    steps_a_cell = 6 if solver.finds_all else 4 if solver.container.turns else 2
    most = steps_a_cell * len(method.conventions.order) // 4
    return rows + cols, most * rows * cols


def exposing_maze(seed: str, rows: int, cols: int, method: Method, form: str) -> Maze:
    """A solvable maze on which every fault that can show in a path, or in a log, does."""
    if max(rows, cols) > LARGEST_SIDE:
        raise InputError(_("A maze that exposes faults is at most {n} × {n}.", n=LARGEST_SIDE))
    (fewest, most), faults = band(rows, cols, method), faults_of(method, form)
    for maze in _candidates(seed, rows, cols):
        right = method.run(maze, 2 * most + 10)
        if fewest <= len(right) <= most and all(
            exposes(right, fault, method, form) for fault in faults
        ):
            return maze
    raise InputError(
        _("No maze of this size was found that exposes every fault. Try another size, such as 6x6.")
    )


def exposes(right: Trace, fault: Fault, method: Method, form: str) -> bool:
    """Whether the maze has a route, and the fault gives an answer that is wrong in any notation."""
    if not right.found or right.truncated:
        return False
    faulty = _run(fault, method, right)
    if form == "log":
        return faulty.changes() != right.changes()
    if faulty.truncated or faulty.denies or len(faulty.found) != len(right.found):
        return True
    readings = notations.answers(Printout(paths=faulty.paths), right)
    return all(
        any(
            not is_legal(path, right) or excess(path, method, right) for path in reading.paths or []
        )
        for reading in readings
    )


def counterexample(maze: Maze, fault: Fault, method: Method, form: str) -> Maze | None:
    """The maze, shrunk until no row, column or wall can go without hiding the fault."""
    return _smallest(maze, lambda smaller: exposes(_right(method, smaller), fault, method, form))


def telling_apart(maze: Maze, faults: Sequence[Fault], method: Method, form: str) -> Maze | None:
    def differ(candidate: Maze) -> bool:
        right = _right(method, candidate)
        if not all(exposes(right, fault, method, form) for fault in faults):
            return False
        runs = [_run(fault, method, right) for fault in faults]
        printed = [
            run.changes() if form == "log" else (run.found, run.denies, run.truncated)
            for run in runs
        ]
        return all(a != b for a, b in combinations(printed, 2))

    return _smallest(maze, differ)


def _right(method: Method, maze: Maze) -> Trace:
    return method.run(maze, 20_000)


def _run(fault: Fault, method: Method, right: Trace) -> Trace:
    return fault.planted(method).run(right.maze, 2 * len(right) + 20 * right.maze.open_cells + 100)


def _candidates(seed: str, rows: int, cols: int, work: int = _SEARCH_WORK) -> Iterator[Maze]:
    """Scattered walls and braided corridors, with the ends anywhere."""
    seeded = Seeded(seed)
    for turn in range(work // (rows * cols + 40)):
        is_braid = min(rows, cols) >= 7 and turn % 2
        amount = seeded.below(1500 // (rows * cols) + 2) if is_braid else 22 + seeded.below(25)
        maze = Recipe(
            "braid" if is_braid else "scatter", rows, cols, f"{seed} {turn}", amount
        ).make()
        start, end = (divmod(seeded.below(rows * cols), cols) for _end in "SE")
        if start != end and maze.cost(start) and maze.cost(end):
            yield replace(maze, start=start, exit=end)


def _smallest(maze: Maze, holds: Callable[[Maze], bool]) -> Maze | None:
    """From this maze if it qualifies, and otherwise from the first small one that does."""
    if len(maze.cells) > _LARGEST_TO_SHRINK or not holds(maze):
        found = next(filter(holds, _candidates("small", 5, 5, _SEARCH_WORK // 6)), None)
        if not found:
            return None
        maze = found
    while smaller := next(filter(holds, reductions(maze)), None):
        maze = smaller
    return maze


def reductions(maze: Maze) -> Iterator[Maze]:
    """Each way to remove something, the boldest first."""
    for count in 32, 16, 8, 4, 2, 1:
        for turned, source in (False, maze), (True, _transposed(maze)):
            for first in range(0, source.rows - count + 1, count):
                if smaller := _without_rows(source, first, count):
                    yield _transposed(smaller) if turned else smaller
    for at, cost in enumerate(maze.cells):
        if cost != OPEN:
            yield replace(maze, cells=maze.cells[:at] + bytes([OPEN]) + maze.cells[at + 1 :])


def _without_rows(maze: Maze, first: int, count: int) -> Maze | None:
    """An end in a row that goes moves to the nearest row that stays."""
    rows = maze.rows - count

    def moved(cell: Cell) -> Cell:
        return min(rows - 1, cell[0] if cell[0] < first else max(first, cell[0] - count)), cell[1]

    start, end = moved(maze.start), moved(maze.exit)
    if not rows or start == end:
        return None
    cells = bytearray(maze.cells[: first * maze.cols] + maze.cells[(first + count) * maze.cols :])
    for at in map(maze.place, (start, end)):
        if cells[at] == WALL:
            cells[at] = OPEN
    return Maze(rows, maze.cols, bytes(cells), start, end)


def _transposed(maze: Maze) -> Maze:
    cells = b"".join(maze.columns())
    return Maze(maze.cols, maze.rows, cells, maze.start[::-1], maze.exit[::-1])
