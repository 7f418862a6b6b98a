"""The ways in which a block can be taken. Notation is never an error, so each is tried."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product, takewhile
from typing import NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.conventions import DIRECTIONS, Conventions
from webapp.tutor import borders
from webapp.tutor.checking import walks
from webapp.tutor.checking.blocks import Block, Cells, Log, Moves, Picture
from webapp.tutor.checking.outputs import Answer, Change
from webapp.tutor.checking.walks import OUTSIDE, Fit
from webapp.words import translatable

FROM_ONE = translatable("counting from 1")
INSIDE = translatable("counting from inside the border")
X_Y = translatable("(x, y), with the column first")
UPWARDS = translatable("rows counted from the bottom")
EXIT_FIRST = translatable("exit first")
NO_START = translatable("the start left off")
NO_EXIT = translatable("the exit left off")
PICTURE = translatable("a path drawn on the maze")
EXIT_SEEN = translatable("it stops on seeing the exit")
UNWOUND = translatable("the stack is emptied at the end")

_ENDS = 4  # cells at either end of a list, among which the path's own end is looked for


class Axes(NamedTuple):
    base: int = 0
    swapped: bool = False
    upwards: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        notes = {FROM_ONE: self.base > 0, INSIDE: self.base < 0, X_Y: self.swapped}
        return _holding(notes | {UPWARDS: self.upwards})

    def indexes(self, cells: Sequence[Cell], maze: Maze) -> list[int]:
        base, rows, cols, stride = self.base, maze.rows, maze.cols, maze.stride
        places = ((b - base, a - base) if self.swapped else (a - base, b - base) for a, b in cells)
        if self.upwards:
            places = ((rows - 1 - row, col) for row, col in places)
        return [
            (r + 1) * stride + c + 1 if 0 <= r < rows and 0 <= c < cols else OUTSIDE
            for r, c in places
        ]


TURNS = (False, False), (True, False), (True, True)  # whether swapped, and whether upwards


def _holding(notes: dict[str, bool]) -> tuple[str, ...]:
    return tuple(note for note, holds in notes.items() if holds)


class Reader:
    """Takes blocks under every notation, the course's own first, and keeps those that fit best."""

    def __init__(self, maze: Maze, conventions: Conventions, may_be_diagonal: bool = False) -> None:
        self.maze, self.start, self.exit = maze, maze.index(maze.start), maze.index(maze.exit)
        self.is_diagonal = conventions.has_diagonals
        self.diagonals = may_be_diagonal or self.is_diagonal
        notation, bases = conventions.notation, (0, 1, -1) if borders.is_walled_in(maze) else (0, 1)
        own = Axes(notation.base, notation.is_xy, notation.is_xy)
        self.axes = list(dict.fromkeys([own, *(Axes(b, *turn) for turn in TURNS for b in bases)]))

    def paths(self, block: Block) -> tuple[list[Answer], Fit | None]:
        """A legal reading beats any other. Then come those with the right ends, clear of walls."""
        ranked = []
        for path, notes in self.each_path(block):
            fit, added = (
                Fit.of(path, self.maze, self.diagonals),
                len({NO_START, NO_EXIT} & set(notes)),
            )
            ends = (path[0] == self.start) + (path[-1] == self.exit) - added
            is_plain = notes == self.axes[0].notes and path[0] == self.start and fit.is_clear
            rank = (2, 0, False) if fit.is_legal else (is_plain, ends, fit.is_clear)
            ranked.append(
                (rank, (not fit.is_whole, added), fit, Answer(block, [path], notes=notes))
            )
        top = max((rank for rank, *_rest in ranked), default=None)
        best = sorted((each[1:] for each in ranked if each[0] == top), key=lambda each: each[0])
        return [answer for *_rest, answer in best], best[0][1] if best else None

    def each_path(self, block: Block) -> Iterator[tuple[list[int], tuple[str, ...]]]:
        if isinstance(block, Cells):
            for axes, way in product(self.axes, (1, -1)):
                yield from self._listed(block.cells, axes, way)
        elif isinstance(block, Log) and all(op == "pop" for op, _cell in block.changes):
            cells = [cell for _op, cell in block.changes if cell]  # a path may be popped off
            each = self.each_path(Cells(block.first, block.last, cells=cells))
            yield from ((path, notes) for path, notes in each if NO_EXIT not in notes)
        elif isinstance(block, Moves):
            yield self.walked(self.maze.start, block.ways), ()
            if (back := self.walked(self.maze.exit, block.ways))[-1] == self.start:
                yield back[::-1], (EXIT_FIRST,)
        elif isinstance(block, Picture) and (block.walk or not block.is_echo):
            yield block.walk or self._in_search_order(block.marked), (PICTURE,)

    def _listed(
        self, written: list[Cell], axes: Axes, way: int
    ) -> Iterator[tuple[list[int], tuple[str, ...]]]:
        cells = written[::way]
        near = (0, *walks.offsets(self.maze, True))
        firsts, lasts = (
            axes.indexes(cells[:_ENDS], self.maze),
            axes.indexes(cells[-_ENDS:], self.maze),
        )
        if self.exit not in lasts and not any(cell - self.start in near for cell in firsts):
            return  # before a long list is converted in vain
        path = axes.indexes(cells, self.maze)
        kept = self._without_strays(self._without_strays(path, self.start)[::-1], self.exit)[::-1]
        if (
            len(path) > len(kept) > 2
            and path.count(OUTSIDE) < 2
            and Fit.of(kept, self.maze, True).is_walk
        ):
            path = kept
        is_diagonal = self.is_diagonal or (self.diagonals and walks.diagonal_moves(path, self.maze))
        steps = walks.offsets(self.maze, bool(is_diagonal))
        both = path[0] - self.start in steps, path[-1] - self.exit in steps
        if path[0] == self.start or path[-1] == self.exit or all(both):
            for adds in dict.fromkeys([(False, False), both]):
                notes = _holding({EXIT_FIRST: way < 0, NO_START: adds[0], NO_EXIT: adds[1]})
                yield [self.start] * adds[0] + path + [self.exit] * adds[1], axes.notes + notes

    def _without_strays(self, path: list[int], end: int) -> list[int]:
        """Before this end may stand the maze's size and its ends, printed just like the path."""
        strays = takewhile({OUTSIDE, self.start, self.exit}.__contains__, path[:_ENDS])
        at = max((at for at, cell in enumerate(strays) if cell == end), default=0)
        return path if set(path[:at]) == {end} else path[at:]  # pushing it twice is a fault

    def walked(self, source: Cell, ways: list[int]) -> list[int]:
        def step(cell: Cell, way: int) -> Cell:
            return cell[0] + DIRECTIONS[way].rows, cell[1] + DIRECTIONS[way].cols

        return Axes().indexes(list(accumulate(ways, step, initial=source)), self.maze)

    def _in_search_order(self, marked: list[int]) -> list[int]:
        cells = {*marked, self.exit}
        joined = walks.spread(cells, self.maze, self.is_diagonal)
        path = [cell for cell in joined + sorted(cells - set(joined)) if cell != self.exit]
        is_at_exit = not cells.isdisjoint(
            self.exit + step for step in walks.offsets(self.maze, True)
        )
        return [*path, self.exit] if is_at_exit or not path else path

    def visits(self, block: Cells) -> list[Answer]:
        found = []
        for axes in self._searching(block.cells):
            visits = axes.indexes(block.cells, self.maze)
            visits[:0] = [self.start] * (visits[0] != self.start)
            found.append(Answer(block, visits=visits, notes=axes.notes))
        return found

    def logs(self, block: Log) -> list[Answer]:
        """A log often leaves out the push of the start, which comes before the loop."""
        found, cells = [], [cell for _op, cell in block.changes if cell]
        for axes in self._searching(cells):
            indexes = iter(axes.indexes(cells, self.maze))
            log: list[Change] = [(op, cell and next(indexes)) for op, cell in block.changes]
            lacks_start = log[0] != ("push", self.start) and any(op == "push" for op, _cell in log)
            log[:0] = [("push", self.start)] * lacks_start
            found.append(Answer(block, log=log, notes=axes.notes))
        return found

    def endings(self, answer: Answer) -> Iterator[Answer]:
        """The same log, as it would be if it ended where the textbook's does."""
        log = answer.log or []
        for op in {op for op, _cell in log}:
            if (op, self.exit) not in log:
                yield Answer(
                    answer.block, log=[*log, (op, self.exit)], notes=(*answer.notes, EXIT_SEEN)
                )
        if ("push", self.exit) in log[:-1]:
            end = log.index(("push", self.exit)) + 1
            if log[end] == ("pop", self.exit) and all(op == "pop" for op, _cell in log[end:]):
                yield Answer(answer.block, log=log[:end], notes=(*answer.notes, UNWOUND))

    def _searching(self, cells: list[Cell]) -> list[Axes]:
        """Under which notations a search could begin so: at the start, and off the walls if it can."""
        sample, near = cells[:200], (0, *walks.offsets(self.maze, self.diagonals))
        begun = {axes: axes.indexes(sample, self.maze) for axes in self.axes}
        begun = {axes: found for axes, found in begun.items() if found[0] - self.start in near}
        clear = [axes for axes in begun if Fit.of(begun[axes], self.maze, True).is_clear]
        at_start = [axes for axes in begun if begun[axes][0] == self.start]
        return list(dict.fromkeys(at_start + clear)) or list(begun) or self.axes[:1]
