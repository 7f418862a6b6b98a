"""The ways in which a printout can be taken. Notation is never an error, so each is tried."""

from collections.abc import Iterator
from itertools import accumulate, islice, product
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search.conventions import DIRECTIONS
from webapp.search.trace import Trace
from webapp.tutor.checking.outputs import OUTSIDE, Answer, Change, is_legal
from webapp.tutor.checking.overlay import is_echo
from webapp.tutor.checking.printout import Printout
from webapp.words import translatable

FROM_ONE = translatable("counting from 1")
X_Y = translatable("(x, y), with the column first")
UPWARDS = translatable("rows counted from the bottom")
EXIT_FIRST = translatable("exit first")
NO_START = translatable("the start left off")
NO_EXIT = translatable("the exit left off")
PICTURE = translatable("a path drawn on the maze")

Paths = tuple[list[list[int]] | None, tuple[str, ...]]


class Axes(NamedTuple):
    base: int
    swapped: bool
    upwards: bool

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            note for note, holds in zip((FROM_ONE, X_Y, UPWARDS), self, strict=True) if holds
        )

    def indexes(self, cells: list[Cell], right: Trace) -> list[int]:
        maze, base = right.maze, self.base
        places = ((b - base, a - base) if self.swapped else (a - base, b - base) for a, b in cells)
        if self.upwards:
            places = ((maze.rows - 1 - row, col) for row, col in places)
        rows, cols, stride = maze.rows, maze.cols, maze.stride
        return [
            (r + 1) * stride + c + 1 if 0 <= r < rows and 0 <= c < cols else OUTSIDE
            for r, c in places
        ]


_AXES = [
    Axes(base, *way) for way in ((False, False), (True, False), (True, True)) for base in (0, 1)
]


def answers(printout: Printout, right: Trace) -> list[Answer]:
    """Those that begin at the start, the course's own notation first; or failing that, just its own."""
    notation = right.conventions.notation
    own = Axes(notation.base, notation.is_xy, notation.is_xy)
    has_cells = printout.paths or printout.log or printout.visits
    every = dict.fromkeys([own, *_AXES]) if has_cells else [_AXES[0]]
    found = [answer for axes in every for answer in _under(axes, printout, right, strict=True)]
    return found or list(islice(_under(own, printout, right, strict=False), 1))


def _under(axes: Axes, printout: Printout, right: Trace, strict: bool) -> Iterator[Answer]:
    firsts = [cell for _op, cell in printout.log if cell][:1] + printout.visits[:1]
    if strict and not all(_near(cell, right.start, right) for cell in axes.indexes(firsts, right)):
        return
    log: list[Change] = [
        (op, axes.indexes([cell], right)[0] if cell else None) for op, cell in printout.log
    ]
    visits = axes.indexes(printout.visits, right)
    # A log often leaves out the push of the start, which comes before the loop.
    if any(op == "push" for op, _cell in log) and log[0] != ("push", right.start):
        log.insert(0, ("push", right.start))
    if visits and visits[0] != right.start:
        visits.insert(0, right.start)
    for paths, notes in _paths(axes, printout, right, strict):
        yield Answer(paths, log or None, visits or None, printout.denies, axes.notes + notes)


def _paths(axes: Axes, printout: Printout, right: Trace, strict: bool) -> Iterator[Paths]:
    if printout.paths:
        yield from _listed(axes, printout.paths, right, strict)
    elif printout.moves:
        yield [_walk(right.maze.start, ways, right) for ways in printout.moves], ()
        backwards = [_walk(right.maze.exit, ways, right)[::-1] for ways in printout.moves]
        if backwards[0][0] == right.start:
            yield backwards, (EXIT_FIRST,)
    elif printout.overlays:
        if is_echo(printout.overlays[0]):
            yield from _pictured(printout.overlays[1:], right)
        yield from _pictured(printout.overlays, right)
    else:
        yield [] if printout.denies else None, ()


def _near(cell: int, other: int, right: Trace) -> bool:
    return cell == other or cell - other in right.conventions.offsets(right.maze.stride)


def _listed(axes: Axes, paths: list[list[Cell]], right: Trace, strict: bool) -> Iterator[Paths]:
    for way, adds_exit in product((1, -1), (False, True)):
        first, last = axes.indexes([paths[0][0], paths[0][-1]], right)[::way]
        if strict and not _near(first, right.start, right):
            continue
        if adds_exit and (last == right.exit or not _near(last, right.exit, right)):
            continue
        adds_start = strict and first != right.start
        before, after = [right.start] if adds_start else [], [right.exit] if adds_exit else []
        notes = {EXIT_FIRST: way < 0, NO_START: adds_start, NO_EXIT: adds_exit}
        whole = [before + axes.indexes(path[::way], right) + after for path in paths]
        yield whole, tuple(note for note, holds in notes.items() if holds)


def _walk(source: Cell, ways: list[int], right: Trace) -> list[int]:
    def step(cell: Cell, way: int) -> Cell:
        return cell[0] + DIRECTIONS[way].rows, cell[1] + DIRECTIONS[way].cols

    return _AXES[0].indexes(list(accumulate(ways, step, initial=source)), right)


def _pictured(pictures: list[dict[str, list[Cell]]], right: Trace) -> Iterator[Paths]:
    """Which symbol is the path? Each is tried, the likeliest first."""
    options = [
        [
            _in_order(set(_AXES[0].indexes(marks.get(symbol, []), right)), right)
            for marks in pictures
        ]
        for symbol in sorted({symbol for marks in pictures for symbol in marks})
    ]
    for paths in sorted(options, key=lambda paths: (not is_legal(paths[0], right), len(paths[0]))):
        yield paths, (PICTURE,)


def _in_order(cells: set[int], right: Trace) -> list[int]:
    """A picture has no order, so it is given the right answer's if it can be, and else is walked."""
    cells |= {right.start, right.exit}
    if known := next(
        (path for path in right.found[:1000] if len(path) == len(cells) and cells == set(path)),
        None,
    ):
        return list(known)
    offsets, path, left = (
        right.conventions.offsets(right.maze.stride),
        [right.start],
        cells - {right.start, right.exit},
    )
    # Going where there are fewest ways on keeps the walk from cutting a corner of its own path.
    while onward := [path[-1] + offset for offset in offsets if path[-1] + offset in left]:
        path.append(
            min(
                onward,
                key=lambda cell: sum(cell + o in left or cell + o == right.exit for o in offsets),
            )
        )
        left.remove(path[-1])
    if left or _near(path[-1], right.exit, right):
        return [*path, *sorted(left), right.exit]
    return path
