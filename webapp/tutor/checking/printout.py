"""Cut a program's output into blocks, by its shape. Which of them is the answer is decided later."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from webapp.maze.grid import Cell, Maze
from webapp.tutor.checking import pictures, scanning, vocabulary
from webapp.tutor.checking.blocks import Block, Cells, Denial, Log, Moves, Number, Overflow
from webapp.tutor.checking.scanning import Line, is_step
from webapp.words import InputError, _, translatable

MOST_LINES = 1_100_000
ADVICE = translatable(
    "Give cells like (1,1) (1,2) (2,2), moves like RDD, lines like “push (1,1)”, or “no path”."
)
_LONG, _END = 100_000, 15_000  # characters of an output, and of each end of a long one
_FULL_LINE = 5  # cells; a list that wraps has at least so many on a line
_FULL_MOVES = 60
_INVISIBLE = re.compile(
    r"""\x1b\[[\d;?]*[A-Za-z]  # a terminal's colour, such as ESC[31m
    | [\ufeff\ufe0f]           # a byte order mark, or the mark that makes an emoji""",
    re.VERBOSE,
)


def lines_of(text: str) -> list[str]:
    if text.count("\n") > MOST_LINES:
        raise InputError(_("This output has too many lines to check."))
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).splitlines()


def cut(text: str, maze: Maze, chosen: range | None = None) -> list[Block]:
    """The blocks in the order that they end. `chosen` are the numbers of the lines to look at."""
    lines = lines_of(text)
    if chosen:
        lines = [line if number in chosen else "" for number, line in enumerate(lines, 1)]
    drawn = list(pictures.find(lines, maze))
    if not drawn and not chosen and len(text) > _LONG:
        _refuse_if_hopeless(text, maze)
    # On a narrow maze, lines of cells can pass for a picture.
    taken = {n for each in drawn for n in range(each.first, each.last + 1) if maze.cols > 3}
    cutter = _Cutter()
    for line in scanning.scan(lines, taken):
        cutter.add(line)
    return sorted([*drawn, *cutter.finish()], key=lambda block: block.last)


def _refuse_if_hopeless(text: str, maze: Maze) -> None:
    """Reading megabytes to their end takes seconds, so first look for a sign of an answer."""
    if not scanning.BRACKETED.search(text) and not cut(f"{text[:_END]}\n{text[-_END:]}", maze):
        raise InputError(
            _(
                "This output is very long, has no cell in brackets, and neither begins nor ends with a path. {advice}",
                advice=_(ADVICE),
            )
        )


class _Cutter:
    """Takes line after line, and lets each go on with the latest block of its kind or begin one."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.log = Log(0, 0)
        self.lists: list[Cells] = []
        self.visits: dict[str, Cells] = {}  # by their words, whatever lines come between
        self.previous = Cells(0, 0)  # the last run of cells, as it stood on its line
        self.moves, self.moves_width = Moves(0, 0), 0

    def add(self, line: Line) -> None:
        changes = scanning.changes(line)
        if changes:
            self.log.first, self.log.last = self.log.first or line.number, line.number
            self.log.changes += changes
        for run in scanning.runs(line):
            if len(line.cells) == 1 and vocabulary.VISIT.search(run.label):
                self._add_visit(run)
            elif not changes or len(run.cells) > 2:  # beside a push, the container may be shown
                self._add_cells(run, line)
        if not changes:
            self._add_moves(scanning.moves(line), line)
            self.blocks += _statements(line)

    def finish(self) -> list[Block]:
        logs = [self.log] if any(cell for _op, cell in self.log.changes) else []
        paths = [path for cells in self.lists for path in _paths(cells)]
        return [*logs, *self.visits.values(), *paths, *self.blocks]

    def _add_visit(self, run: Cells) -> None:
        block = self.visits.setdefault(run.label, Cells(run.first, run.last, run.label))
        block.cells += run.cells
        block.last, block.narrated = run.last, block.narrated + 1

    def _add_cells(self, run: Cells, line: Line) -> None:
        block = self.lists[-1] if self.lists else None
        if block and (more := _continuation(block, self.previous, run, line)):
            block.cells += more
            block.last, block.narrated = run.last, block.narrated + bool(run.label)
        else:
            is_headed = not run.label or (len(run.cells) == 1 and line.heading.endswith(":"))
            label = scanning.words_in(f"{line.heading * is_headed} {run.label}")
            self.lists.append(replace(run, label=label, cells=run.cells.copy()))
        self.previous = run

    def _add_moves(self, paths: list[list[int]], line: Line) -> None:
        for ways in paths:
            width = self.moves_width
            goes_on = len(ways) == width == 1 or (width >= _FULL_MOVES and len(ways) <= width)
            if goes_on and self.moves.last == line.follows and len(paths) == 1:
                self.moves.ways += ways
                self.moves.last = line.number
            else:
                heading = "" if self.moves.last == line.follows else line.heading
                label = scanning.words_in(line.text.rpartition(":")[0] or heading)
                self.moves = Moves(line.number, line.number, label, ways)
                self.blocks.append(self.moves)
            self.moves_width = len(ways) if len(paths) == 1 else 0


def _continuation(block: Cells, previous: Cells, run: Cells, line: Line) -> list[Cell]:
    """The cells with which a run goes on with a block. None do, if it begins something else."""
    cells, before = run.cells, previous.cells
    if len(cells) == len(before) == 2 and cells[0] == before[1]:
        return cells[1:]  # "from A to B", then "from B to C"
    restarts, is_below = cells[0] == block.cells[0], run.first == previous.last + 1
    steps_on = is_step(before[-1], cells[0]) and not restarts
    if run.first == previous.last:
        return []
    if len(cells) == len(before) == 1:
        is_alike = (
            previous.label.endswith(run.label)
            if run.label
            else not (line.heading or previous.label)
        )
        is_told_on = steps_on and run.first <= previous.last + 2 and not line.heading.endswith(":")
        return cells if is_told_on or (is_alike and (is_below or not restarts)) else []
    could_wrap = previous.last == line.follows and not run.label and len(before) > 1
    is_named = vocabulary.PATH.search(block.label) and block.narrated == 0
    is_full = (is_named or len(cells) <= len(before) >= _FULL_LINE) and not restarts
    return cells if could_wrap and (steps_on or is_full) and set(before).isdisjoint(cells) else []


def _paths(block: Cells) -> Iterator[Cells]:
    """One list may hold several paths: the first cell then follows the last, again and again."""
    cells = block.cells
    seam = cells[-1], cells[0]
    cuts = [at for at, pair in enumerate(pairwise(cells), 1) if pair == seam]
    if not cuts:
        yield block
        return
    for begin, end in pairwise([0, *cuts, len(cells)]):
        yield replace(block, cells=cells[begin:end])


def _statements(line: Line) -> Iterator[Block]:
    number, text = line.number, line.text
    if vocabulary.OVERFLOW.search(text):
        yield Overflow(number, number)
    elif vocabulary.CONDITION.search(text):
        return
    elif vocabulary.DENIAL.search(text):
        is_headed = line.heading.endswith((":", "=", "-")) or vocabulary.RUN.search(
            f"{line.heading[:80]} {text[:80]}"
        )
        yield Denial(number, number, scanning.words_in(text), True, line.follows, bool(is_headed))
    elif vocabulary.NOTHING.fullmatch(text):
        yield Denial(number, number, scanning.words_in(text))
    else:
        yield from (_number(number, value, label) for value, label in scanning.counts(line))


def _number(line: int, value: int, label: str) -> Number:
    unit, is_least = vocabulary.LENGTH.search(label), vocabulary.LEAST.search(label)
    is_bare = not vocabulary.FILLER.sub("", vocabulary.LENGTH.sub("", label)).strip()
    is_named = is_least or is_bare or vocabulary.PATH.search(label)
    is_of_path = bool(unit and is_named and not vocabulary.VISIT.search(label))
    is_exact = bool(is_of_path and unit and (unit["exact"] or is_least))
    is_cost = bool(is_of_path and unit and unit["cost"])
    return Number(line, line, label, value, is_of_path, is_exact, is_cost)
