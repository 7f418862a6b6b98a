"""Whether cells make a walk from the start to the exit. Cells are `Grid.index` numbers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from webapp.maze.grid import Maze

OUTSIDE = -1
_SPARE_TRIES = 3000


def offsets(maze: Maze, diagonals: bool) -> tuple[int, ...]:
    stride = maze.stride
    straight = 1, stride, -1, -stride
    return (*straight, stride + 1, stride - 1, 1 - stride, -1 - stride) if diagonals else straight


class Fit(NamedTuple):
    """How a list of cells sits on the maze."""

    is_whole: bool  # from the start to the exit
    is_walk: bool  # each beside the one before, and none twice
    is_clear: bool  # of walls

    @classmethod
    def of(cls, path: Sequence[int], maze: Maze, diagonals: bool) -> "Fit":
        steps, cols = set(offsets(maze, diagonals)), maze.cols
        # This is `maze.cost`, without making a pair for each of a million cells.
        places = (index - 2 * (index // maze.stride) - cols - 1 for index in path)
        return cls(
            (path[0], path[-1]) == (maze.index(maze.start), maze.index(maze.exit)),
            all(b - a in steps for a, b in pairwise(path))
            and all(a < b for a, b in pairwise(sorted(path))),  # a set takes ten times the memory
            OUTSIDE not in path and all(map(maze.cells.__getitem__, places)),
        )

    @property
    def is_legal(self) -> bool:
        return all(self)


def diagonal_moves(path: Sequence[int], maze: Maze) -> int:
    diagonals = offsets(maze, True)[4:]
    return sum(b - a in diagonals for a, b in pairwise(path))


def is_corridor(walk: Sequence[int], maze: Maze) -> bool:
    """Whether it never runs beside itself."""
    cells = set(walk)
    return sum((cell + 1 in cells) + (cell + maze.stride in cells) for cell in walk) < len(walk)


def explores(cells: Sequence[int], maze: Maze, diagonals: bool) -> bool:
    """Whether a search could come upon them in this order: each is beside an earlier one."""
    seen, steps = {maze.index(maze.start)}, (0, *offsets(maze, diagonals))
    for cell in cells:
        if cell != OUTSIDE and not any(cell + step in seen for step in steps):
            return False
        seen.add(cell)
    return True


def spread(cells: Iterable[int], maze: Maze, diagonals: bool) -> list[int]:
    """Those that join up with the start, in the order of a depth-first search."""
    left, found, stack = set(cells), [], [maze.index(maze.start)]
    left.discard(stack[0])
    steps = offsets(maze, diagonals)[::-1]
    while stack:
        found.append(cell := stack.pop())
        stack += (onward := [cell + step for step in steps if cell + step in left])
        left.difference_update(onward)
    return found


def through(cells: set[int], maze: Maze, diagonals: bool) -> list[int] | None:
    """A walk from the start to the exit by all these cells."""
    start, end, steps = maze.index(maze.start), maze.index(maze.exit), offsets(maze, diagonals)
    cells = cells | {start, end}
    if not all(any(at + step in cells for step in steps) for at in (start, end)):
        return None
    # Diagonals would make a walk of many a path with dead ends, so they are only for crossing gaps.
    if diagonals and len(spread(cells, maze, False)) == len(cells):
        return None
    return _hamiltonian(cells, start, end, steps)


def _hamiltonian(cells: set[int], start: int, end: int, steps: Sequence[int]) -> list[int] | None:
    """Backtracking, by Warnsdorff's rule: first to the cell with the fewest ways on."""

    def ways_on(cell: int) -> list[int]:
        return [cell + step for step in steps if cell + step in left]

    left = set(cells)
    if any(len(ways_on(cell)) < 2 for cell in cells - {start, end}):
        return None
    path: list[int] = []
    untried = [(0, start)]
    for _try in range(_SPARE_TRIES + 2 * len(cells)):
        if not untried:
            break
        depth, cell = untried.pop()
        left.update(path[depth:])
        path[depth:] = [cell]
        left.remove(cell)
        if cell != end:
            onward = {each: len(ways_on(each)) for each in ways_on(cell)}
            stranded = [each for each in onward if onward[each] < 2 and each != end]
            if len(stranded) < 2:  # one that has a single way on is entered now or never
                order = stranded or sorted(onward, key=onward.__getitem__, reverse=True)
                untried += [(depth + 1, each) for each in order]
        elif not left:
            return path
    return None


def by_numbers(marks: Mapping[str, list[int]], maze: Maze) -> list[int] | None:
    """Steps or distances written on the cells lead back from one end to the other."""
    numbered = {int(s): cells for s, cells in marks.items() if s.isdecimal() and len(s) < 9}
    if len(numbered) < 5:
        return None
    ends = maze.index(maze.start), maze.index(maze.exit)
    numbers = {cell: n for n, cells in numbered.items() for cell in cells if n or cell in ends}
    are_distances = len(set(numbers.values())) < len(numbers) - 1
    for diagonals in False, True:
        for way in 1, -1:
            source, target = ends[::way]
            path = _downhill(numbers, target, source, offsets(maze, diagonals), are_distances)
            if path:
                return path[::-way]
    return None


def _downhill(
    numbers: Mapping[int, int], top: int, foot: int, steps: Sequence[int], are_distances: bool
) -> list[int] | None:
    path = [top]
    while path[-1] != foot:
        here = numbers.get(path[-1])
        beside = [path[-1] + step for step in steps]
        lower = [c for c in beside if c in numbers and (here is None or numbers[c] < here)]
        if lower:
            pick = min if here is None and are_distances else max
            path.append(pick(lower, key=numbers.__getitem__))
        elif foot in beside and foot not in numbers:
            path.append(foot)
        else:
            return None
    return path
