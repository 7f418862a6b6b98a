"""What a question can ask, and the keys that are a choice, a number or a cell."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from webapp.maze.grid import Cell, parse_cell
from webapp.tutor.faults import faults_of
from webapp.tutor.lessons.drawing import Drawing
from webapp.tutor.lessons.key import Key
from webapp.tutor.lessons.lesson import Option, Scene
from webapp.tutor.lessons.runs import FIGURES, Change, Run
from webapp.tutor.lessons.setup import SECOND
from webapp.tutor.practice import MOST_MOVES, Position
from webapp.words import InputError, _, translatable

_MOST_CELLS_FOR_FAULTS = 31 * 31  # each fault is a run of its own
_NUMBER = re.compile(
    r"""(-? (?:\d{1,30} | \d{1,3}(?:[,\ ]\d{3}){1,9}) (?:\.\d{1,9})?)  # 1,234.5
    (?:\s* (?:steps?|cells?|paths?|times?|[步个個条條次]))? [.。]?    # 12 steps""",
    re.VERBOSE | re.IGNORECASE,
)


class Choice(Key):
    """An answer is a choice's place, from 0."""

    kind = "choice"

    def read(self, text: str) -> str:
        if text not in map(str, range(len(self.options))):
            raise InputError(_("Choose an answer first."))
        return text

    def answer_in(self, option: Option) -> str:
        return str(self.options.index(option))

    def label(self, answer: str) -> str:
        return self.options[int(answer)].text

    def check(self) -> None:
        if len(set(self.scene.choices)) < max(2, len(self.options)):
            raise InputError(_("A choice needs two options or more, all different."))
        super().check()


class Number(Key):
    kind = "number"

    def read(self, text: str) -> str:
        found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
        if not found:
            raise InputError(_("Give just a number, like 12."))
        digits = format(Decimal(re.sub("[, ]", "", found[1])), "f")
        return digits.rstrip("0").rstrip(".") if "." in digits else digits

    def label(self, answer: str) -> str:
        return format(Decimal(answer), ",f")

    def advice(self, answer: str) -> str:
        given, right = Decimal(answer), sorted(map(Decimal, self.right))
        if given > right[-1]:
            return _("That is too high.")
        return _("That is too low.") if given < right[0] else ""


class RunFigure(Number):
    @property
    def name(self) -> str:
        return self.question.key.removeprefix(SECOND)

    def from_trace(self) -> str:
        value = self.run.figure(self.name)
        if value is None:
            raise InputError(
                _(
                    "The run does not settle “{figure}”: it finds no path, or is cut short.",
                    figure=_(FIGURES[self.name].label),
                )
            )
        return str(value)

    def check(self) -> None:
        if self._is_on_screen():
            raise InputError(
                _(
                    "At the step where this is asked, the screen shows its answer. Ask it at an earlier step."
                )
            )

    def _is_on_screen(self) -> bool:
        if self.name == "size":
            return self.run.first == self.run.last
        ended = [run.trace for run in self.runs if run.first == len(run.trace)]
        drawn = {str(figure) for trace in ended for figure in (trace.path_length, trace.cost)}
        return self.name in ("steps", "cost", "shortest", "cheapest") and self.right[0] in drawn

    def advice(self, answer: str) -> str:
        known = (words for value, words in self._near_misses() if str(value) == answer)
        return next(known, super().advice(answer))

    def _near_misses(self) -> Iterator[tuple[float | None, str]]:
        run, name, right = self.run, self.name, int(self.right[0])
        if name in ("steps", "shortest"):
            yield right + 1, _("That is the path's cells. Its steps, between them, are one fewer.")
        if name in ("cost", "cheapest"):
            with_start = right + run.maze.cost(run.maze.start)
            yield with_start, _("That would charge for the start, which is never entered.")
        for other in self.runs:
            yield other.figure(name), _("That is the other run's figure.")
        for other_name in FIGURES[name].mistaken_for:
            given, asked = (_(FIGURES[each].label) for each in (other_name, name))
            words = _("That is “{given}”. The question is “{asked}”.", given=given, asked=asked)
            yield run.figure(other_name), words
        is_small = len(run.maze.cells) <= _MOST_CELLS_FOR_FAULTS
        if name in ("steps", "cost", "paths") and is_small and not run.method.solver.fault:
            for label, value in _faulty_figures(run, name):
                yield value, _("A program gets that if it has this fault: {fault}.", fault=_(label))


@lru_cache(32)
def _faulty_figures(run: Run, name: str) -> list[tuple[str, float | None]]:
    faults = (fault for fault in faults_of(run.method, "path") if not fault.misreads_maze)
    return [(f.label, Run(f.planted(run.method), run.maze, (0, 0)).figure(name)) for f in faults]


class OneCell(Key):
    """An answer is `row,column`, from 0. An option is written as the scene's board numbers it."""

    kind = "cell"

    def read(self, text: str) -> str:
        if not text:
            raise InputError(_("Choose a cell first."))
        return self._spelt(parse_cell(text), text)

    def answer_in(self, option: Option) -> str:
        notation, written = self.run.method.conventions.notation, option.text
        cell = parse_cell(unicodedata.normalize("NFKC", written))
        return self._spelt(notation.meant(cell, self.run.maze.rows), written)

    def _spelt(self, cell: Cell, written: str) -> str:
        if cell not in self.run.maze:
            raise InputError(_("{cell} is outside the maze.", cell=written[:40]))
        return "{},{}".format(*cell)

    def label(self, answer: str) -> str:
        return self.run.method.conventions.notation.show(parse_cell(answer), self.run.maze.rows)

    def read_attempt(self, text: str) -> str:
        """A wall is taken for a slip of the finger, unless the author has thought of it."""
        answer = self.read(text)
        is_listed = answer in (*self.right, *map(self.answer_in, self.options))
        if not (self.run.maze.cost(parse_cell(answer)) or is_listed):
            raise InputError(_("{cell} is a wall.", cell=self.label(answer)))
        return answer


def nothing_to_ask() -> InputError:
    return InputError(
        _("The search is over at that step, so there is nothing to ask. Go back a few steps.")
    )


class NextCell(OneCell):
    @cached_property
    def due(self) -> Change:
        change = self.run.next_change(self.question.key.partition("-")[2])
        if not change:
            raise nothing_to_ask()
        return change

    @property
    def shown_by(self) -> int:
        return self.due.step

    def from_trace(self) -> str:
        return "{},{}".format(*self.due.cell)

    @cached_property
    def _position(self) -> Position | None:
        """Practice knows the rules of a right solver's very next move."""
        run = self.run
        done = run.trace.prefix(run.first).pushes_and_pops
        is_known = self.due == run.next_change() and not run.method.solver.fault
        return (
            Position(run.method, run.maze, done) if is_known and 1 <= done <= MOST_MOVES else None
        )

    def advice(self, answer: str) -> str:
        if self._position:
            return self._position.advice_on_vote(parse_cell(answer))
        return self._fate(parse_cell(answer), self.label(answer))

    def _fate(self, cell: Cell, shown: str) -> str:
        is_push = self.due.op == "push"
        step = next(
            (c.step for c in self.run.to_come() if (c.op, c.cell) == (self.due.op, cell)), 0
        )
        if step and is_push:
            return _("{cell} does enter, but not until step {step}.", cell=shown, step=step)
        if step:
            return _("{cell} does leave, but not until step {step}.", cell=shown, step=step)
        if is_push:
            return _("From here on, {cell} is never put into the container.", cell=shown)
        return _("From here on, {cell} is never taken out of the container.", cell=shown)


class Asking(NamedTuple):
    label: str
    key: type[Key]


# These names are in lessons' files, so they are permanent.
KEYS = {
    "next": Asking(translatable("The next cell to enter or leave"), NextCell),
    "next-push": Asking(translatable("The next cell to enter"), NextCell),
    "next-pop": Asking(translatable("The next cell to leave"), NextCell),
    **{
        prefix + name: Asking(figure.label, RunFigure)
        for prefix in ("", SECOND)
        for name, figure in FIGURES.items()
    },
    "choice": Asking(translatable("A choice"), Choice),
    "cell": Asking(translatable("A cell that you give"), OneCell),
    "number": Asking(translatable("A number that you give"), Number),
    "draw": Asking(translatable("Draw a maze that meets goals"), Drawing),
}


@lru_cache(32)
def key_of(scene: Scene) -> Key:
    if not scene.question:
        raise InputError(_("This scene has no question."))
    return KEYS[scene.question.key].key(scene, scene.question)
