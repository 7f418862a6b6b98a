"""Mazes on which faults show: made to expose them all, or shrunk to show just one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, islice, pairwise, product
from operator import itemgetter

from webapp.maze.generate import Recipe
from webapp.maze.grid import OPEN, WALL, Cell, Maze
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.search.trace import Trace
from webapp.tutor import borders
from webapp.tutor.checking.keyed_logs import is_best_first
from webapp.tutor.checking.notations import TURNS, Axes
from webapp.tutor.checking.outputs import excess
from webapp.tutor.checking.walks import Fit, offsets
from webapp.tutor.faults import Fault, faults_of
from webapp.words import InputError, _

LARGEST_SIDE = 31
_SEARCH_WORK = 1_500_000  # cells tried
_LARGEST_TO_SHRINK = 64 * 64
_KEY_WORK = {"path": 30_000, "log": 2500}  # a log shows more, and worksheets need hundreds
_TURNS_A_START = 15
_PROBE_WORK = 25_000
_WINDING = 3  # one in so many candidates for a probe has passages, and is also made a corridor
_COSTS = 1, 1, 1, 2, 2, 3, 3, 4
MOST_PROBES = 3


def band(rows: int, cols: int, method: Method) -> tuple[int, int]:
    """The fewest and the most steps in the trace of an exposing maze."""
    solver = method.solver
    steps_a_cell = 6 if solver.is_exponential else 4 if solver.container.turns else 2
    most = steps_a_cell * len(method.conventions.order) // 4
    return rows + cols, most * rows * cols


def exposing_maze(
    seed: str, rows: int, cols: int, method: Method, form: str, with_costs: bool = False
) -> Maze:
    """A solvable maze on which every fault that can show in a path, or in a log, does.

    Faults of keys are left out. With costs, which need a solver that sums them, the maze is the best
    that a short search finds for showing those too, and for telling them apart.
    """
    if max(rows, cols) > LARGEST_SIDE:
        raise InputError(_("A maze that exposes faults is at most {n} × {n}.", n=LARGEST_SIDE))
    with_costs = with_costs and method.solver.sums_costs
    runs = (_bounded_run(maze, method) for maze in _candidates(seed, rows, cols, with_costs))
    rights = (right for right in runs if _is_exposing(right, method, form))
    if with_costs:
        turns = _KEY_WORK[form] // (rows * cols + 40)
        best = _best_for_keys(rights, turns, Seeded(f"{seed} keys"), method, form)
    else:
        best = next(rights, None)
    if best is None:
        raise InputError(
            _(
                "No maze of this size was found that exposes every fault. Try another size, such as 6x6."
            )
        )
    return best.maze


def _bounded_run(maze: Maze, method: Method) -> Trace:
    return method.run(maze, 2 * band(maze.rows, maze.cols, method)[1] + 10)


def _is_exposing(right: Trace, method: Method, form: str) -> bool:
    fewest, most = band(right.maze.rows, right.maze.cols, method)
    faults = faults_of(method, form, with_costs=False)
    return fewest <= len(right) <= most and all(exposes(right, f, method, form) for f in faults)


def _best_for_keys(
    rights: Iterator[Trace], turns: int, seeded: Seeded, method: Method, form: str
) -> Trace | None:
    """Hill climbing from several starts, since a path seldom shows marking on push by chance."""
    faults, peaks = [fault for fault in faults_of(method, form) if fault.of_keys], []
    for right in islice(rights, 1 + turns // _TURNS_A_START):
        score = _told_apart(right, faults, method, form)
        for _turn in range(_TURNS_A_START):
            if score == len(faults):
                return right
            other = _bounded_run(_redrawn(right, seeded), method)
            other_score = _told_apart(other, faults, method, form)
            if other_score >= score and _is_exposing(other, method, form):
                right, score = other, other_score
        peaks.append((score, right))
    return max(peaks, key=itemgetter(0))[1] if peaks else None


def _told_apart(right: Trace, faults: Sequence[Fault], method: Method, form: str) -> int:
    """How many of the faults show, counting at most two that print the same."""
    shown = [fault for fault in faults if exposes(right, fault, method, form)]
    outputs = Counter(_printed(_run(fault, method, right), form) for fault in shown)
    return sum(min(2, count) for count in outputs.values())


def _redrawn(right: Trace, seeded: Seeded) -> Maze:
    """The maze with new costs and walls within two cells of somewhere on its path."""
    maze, middle = right.maze, seeded.choice(right.paths[0])
    cells = bytearray(maze.cells)
    for row, col in product(*(range(at - 2, at + 3) for at in middle)):
        if (cell := (row, col)) in maze and cell not in (maze.start, maze.exit):
            cells[maze.place(cell)] = seeded.choice((WALL, *_COSTS))
    return replace(maze, cells=bytes(cells))


def exposes(right: Trace, fault: Fault, method: Method, form: str) -> bool:
    """Whether the maze has a route, and the fault gives an answer that is wrong in any notation."""
    if not right.found or right.truncated:
        return False
    faulty = _run(fault, method, right)
    if form == "log":
        log = faulty.changes()
        is_strict = fault.of_keys or right.maze.weighted  # seeds without costs keep their mazes
        return log != right.changes() and not (is_strict and is_best_first(log, method, right.maze))
    if faulty.truncated or faulty.denies or len(faulty.found) != len(right.found):
        return True
    diagonals = method.conventions.has_diagonals
    return not any(
        all(
            Fit.of(p, right.maze, diagonals).is_legal and not excess(p, method, right)
            for p in paths
        )
        for paths in _misreadings(faulty.paths, right)
    )


def _misreadings(paths: list[list[Cell]], right: Trace) -> Iterator[list[list[int]]]:
    """The notations in which a faulty path could pass. Seeds depend on these, so they cannot change."""
    steps = offsets(right.maze, right.conventions.has_diagonals)
    for base, turn, way in product((0, 1), TURNS, (1, -1)):
        read = [Axes(base, *turn).indexes(path[::way], right.maze) for path in paths]
        before = [right.start] * (read[0][0] - right.start in steps)
        after = [right.exit] * (read[0][-1] - right.exit in steps)
        yield [before + path + after for path in read]


def counterexample(maze: Maze, faults: Sequence[Fault], method: Method, form: str) -> Maze | None:
    """The maze, shrunk until no row, column or wall can go without hiding a fault."""
    holds = partial(_shows, faults, method, form)
    return smallest(maze, holds, any(fault.of_keys for fault in faults))


def at_size_of(maze: Maze, faults: Sequence[Fault], method: Method, form: str) -> Maze | None:
    """For a program with a fixed size and ends: a maze with those, and as much wall as can be."""
    holds = partial(_shows, faults, method, form)
    found = next(filter(holds, chain([maze], alike(maze))), None) if _is_modest(maze) else None
    return found and walled_up(found, holds, _right(method, found).paths[0])


def walled_up(found: Maze, holds: Callable[[Maze], bool], keeping: Sequence[Cell]) -> Maze:
    """With as much wall as can be."""
    kept = set(map(found.place, keeping))
    spare = [at for at, cost in enumerate(found.cells) if cost and at not in kept]
    pending = [spare] if spare else []
    while pending:
        group = pending.pop()
        cells = bytearray(found.cells)
        for at in group:
            cells[at] = WALL
        if holds(filled := replace(found, cells=bytes(cells))):
            found = filled
        elif half := len(group) // 2:
            pending += group[:half], group[half:]
    return found


def _shows(faults: Sequence[Fault], method: Method, form: str, maze: Maze) -> bool:
    """Whether each fault gives a wrong answer, and no two the same."""
    right = _right(method, maze)
    if not all(exposes(right, fault, method, form) for fault in faults):
        return False
    printed = (_printed(_run(fault, method, right), form) for fault in faults)
    return len(faults) == 1 or len(set(printed)) == len(faults)


def _is_modest(maze: Maze) -> bool:
    return 12 <= len(maze.cells) <= LARGEST_SIDE**2


def probes(maze: Maze, faults: Sequence[Fault], method: Method) -> list[Maze]:
    """A few mazes on which these faults print different things, and each a path if it ever does."""

    def settled_by(candidate: Maze) -> set[tuple[str, ...]]:
        right = _right(method, candidate)
        if not right.found or right.truncated:
            return set()
        printed = {fault.name: _printed(_run(fault, method, right), "path") for fault in faults}
        pairs = {(a, b) for a, b in combinations(printed, 2) if printed[a] != printed[b]}
        own = {name: run for name, run in printed.items() if run[0]}
        telling = {(name, "") for name, run in own.items() if run != _printed(right, "path")}
        # A corridor is the same in any order, and its turns rule out a missing direction.
        turns = pairwise(right.found[0]) if len(right.found[0]) == candidate.open_cells else []
        ways = {(name, str(b - a)) for a, b in turns for name in own}
        return pairs | {(name,) for name in own} | ways | telling

    walled = list(alike(maze))
    settled = {each: settled_by(each) for each in [*map(corridor, walled[::_WINDING]), *walled]}
    chosen: list[Maze] = []
    while len(chosen) < MOST_PROBES and any(settled.values()):
        chosen.append(best := max(settled, key=lambda candidate: len(settled[candidate])))
        settled = {candidate: left - settled[best] for candidate, left in settled.items()}
    return chosen


def corridor(maze: Maze) -> Maze:
    """With every cell walled up but those of a shortest path."""
    cells = bytearray(len(maze.cells))
    for cell in chain([maze.start, maze.exit], *Method(SOLVERS["bfs"]).run(maze).paths):
        cells[maze.place(cell)] = OPEN
    return replace(maze, cells=bytes(cells))


def alike(maze: Maze) -> Iterator[Maze]:
    """Other walls, with the same size, border and ends: only the array need be changed."""
    is_walled_in = borders.is_walled_in(maze)
    if not _is_modest(maze):
        room = Maze(5, 5, bytes([OPEN]) * 25, (0, 0), (4, 4))
        maze = borders.with_border(room) if is_walled_in else room
    rows, cols = (side - 2 * is_walled_in for side in (maze.rows, maze.cols))
    for turn in range(_PROBE_WORK // (len(maze.cells) + 40)):
        seed = f"probe {turn}"
        walls = (
            Recipe("scatter", rows, cols, seed, turn % 10 * 10).make()
            if turn % _WINDING
            else borders.inside(Recipe("backtracker", rows + 2, cols + 2, seed).make())
        )
        cells = bytearray(walls.walled() if is_walled_in else walls.cells)
        for end in maze.start, maze.exit:
            cells[maze.place(end)] = OPEN
        yield replace(maze, cells=bytes(cells))


def _printed(run: Trace, form: str) -> tuple[object, ...]:
    return tuple(run.changes()) if form == "log" else (run.found, run.denies, run.truncated)


def _right(method: Method, maze: Maze) -> Trace:
    return method.run(maze, 20_000)


def _run(fault: Fault, method: Method, right: Trace) -> Trace:
    return fault.planted(method).run(right.maze, 2 * len(right) + 20 * right.maze.open_cells + 100)


def _candidates(
    seed: str, rows: int, cols: int, with_costs: bool, work: int = _SEARCH_WORK
) -> Iterator[Maze]:
    """Scattered walls and braided corridors, with the ends anywhere."""
    seeded = Seeded(seed)
    for turn in range(work // (rows * cols + 40)):
        is_braid = min(rows, cols) >= 7 and turn % 2 and not with_costs
        amount = seeded.below(1500 // (rows * cols) + 2) if is_braid else 22 + seeded.below(25)
        if with_costs:  # a choice of routes matters more than walls
            amount //= 2
        maze = Recipe(
            "braid" if is_braid else "scatter", rows, cols, f"{seed} {turn}", amount
        ).make()
        start, end = (divmod(seeded.below(rows * cols), cols) for _end in "SE")
        if start != end and maze.cost(start) and maze.cost(end):
            maze = replace(maze, start=start, exit=end)
            yield given_costs(maze, seeded) if with_costs else maze


def given_costs(maze: Maze, seeded: Seeded) -> Maze:
    cells = bytearray(cost and seeded.choice(_COSTS) for cost in maze.cells)
    for end in maze.start, maze.exit:
        cells[maze.place(end)] = OPEN
    return replace(maze, cells=bytes(cells))


def smallest(maze: Maze, holds: Callable[[Maze], bool], with_costs: bool) -> Maze | None:
    """A wall border is kept, since a program that has one need not check its bounds."""
    if not borders.is_walled_in(maze):
        return _shrunk(maze, holds, with_costs)
    room = _shrunk(
        borders.without_border(maze), lambda room: holds(borders.with_border(room)), with_costs
    )
    return room and borders.with_border(room)


def _shrunk(maze: Maze | None, holds: Callable[[Maze], bool], with_costs: bool) -> Maze | None:
    """From this maze if it qualifies, and otherwise from the first small one that does."""
    if not maze or len(maze.cells) > _LARGEST_TO_SHRINK or not holds(maze):
        maze = next(filter(holds, _candidates("small", 5, 5, with_costs, _SEARCH_WORK // 6)), None)
    while maze and (smaller := next(filter(holds, reductions(maze)), None)):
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
