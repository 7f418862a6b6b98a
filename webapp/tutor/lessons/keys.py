"""What a question can ask. Each kind finds its key, reads an answer and judges it.

An answer is a string. `read` gives its one spelling, which is stored with votes and homework.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from webapp.maze import drawing
from webapp.maze.grid import Cell, Maze, parse_cell
from webapp.search.method import Method
from webapp.tutor.faults import faults_of
from webapp.tutor.lessons.lesson import Option, Question, Scene
from webapp.tutor.lessons.runs import FIGURES, Change, Run, runs_of
from webapp.tutor.lessons.setup import SECOND
from webapp.tutor.measures import MEASURES, Goal, Survey, costs_can_help
from webapp.tutor.practice import MOST_MOVES, Position
from webapp.words import InputError, _, translatable

_LARGEST_DRAWN = 31  # since each stroke has it measured
_MOST_CELLS_FOR_FAULTS = 31 * 31  # each fault is a run of its own
_NUMBER = re.compile(
    r"""(-? (?:\d{1,30} | \d{1,3}(?:[,\ ]\d{3}){1,9}) (?:\.\d{1,9})?)  # 1,234.5
    (?:\s* (?:steps?|cells?|paths?|times?|[步个個条條次]))? [.。]?    # 12 steps""",
    re.VERBOSE | re.IGNORECASE,
)
_GOAL = re.compile(r"(\w+) \s* (>=|<=|=|≥|≤) \s* (\d{1,4}(?:\.\d{1,4})?)  # stack <= 5", re.VERBOSE)


class Feedback(NamedTuple):
    own: str  # the author's, in Markdown
    advice: str  # ours, on a wrong answer for which the author has none


class Key(ABC):
    kind: str  # how it is answered

    def __init__(self, scene: Scene, question: Question) -> None:
        self.scene, self.question, self.options = scene, question, question.options

    @cached_property
    def run(self) -> Run:
        if not self.scene.setup:
            raise InputError(_("This kind of question needs a maze."))
        runs, is_second = runs_of(self.scene.setup), self.question.key.startswith(SECOND)
        if is_second and len(runs) < 2:
            raise InputError(_("A comparison needs its second solver, as b.solver."))
        return runs[is_second]

    @abstractmethod
    def read(self, text: str) -> str:
        """InputError means that it is no answer, which costs nothing."""

    def read_attempt(self, text: str) -> str:
        """One that is handed in, and not just under way."""
        return self.read(text)

    def answer_in(self, option: Option) -> str:
        return self.read(option.text)

    def label(self, answer: str) -> str:
        return answer

    def group(self, answer: str) -> str:
        """What it is counted under, among a class's answers."""
        return answer

    def from_trace(self) -> str | None:
        """The right answer, unless it is for the author to tick."""
        return None

    def advice(self, answer: str) -> str:
        """On a wrong one."""
        return ""

    @cached_property
    def right(self) -> list[str]:
        traced = self.from_trace()
        return [traced] if traced else [self.answer_in(o) for o in self.options if o.is_right]

    @property
    def shown_by(self) -> int:
        """The step that shows the answer, if one does."""
        return 0

    def is_right(self, answer: str) -> bool:
        return answer in self.right

    def feedback(self, answer: str) -> Feedback:
        own = next((o.feedback for o in self.options if self.answer_in(o) == answer), "")
        return Feedback(own, "" if own or self.is_right(answer) else self.advice(answer))

    def check(self) -> None:
        if not self.right:
            raise InputError(_("Tick the right answer, as in “- [x] …”."))

    def check_option(self, option: Option) -> None:
        answer, traced = self.answer_in(option), self.from_trace()
        if traced and option.is_right != (answer == traced):
            raise InputError(
                _(
                    "The trace's answer is {right}, so only that one is ticked.",
                    right=self.label(traced),
                )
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

    def advice(self, answer: str) -> str:
        known = (words for value, words in self._near_misses() if str(value) == answer)
        is_high = Decimal(answer) > Decimal(self.right[0])
        return next(known, _("That is too high.") if is_high else _("That is too low."))

    def _near_misses(self) -> Iterator[tuple[int | None, str]]:
        run, name, right = self.run, self.name, int(self.right[0])
        if name in ("steps", "shortest"):
            yield right + 1, _("That is the path's cells. Its steps, between them, are one fewer.")
        if name in ("cost", "cheapest"):
            with_start = right + run.maze.cost(run.maze.start)
            yield with_start, _("That would charge for the start, which is never entered.")
        for other in runs_of(self.scene.setup) if self.scene.setup else ():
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
def _faulty_figures(run: Run, name: str) -> list[tuple[str, int | None]]:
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


class NextCell(OneCell):
    @cached_property
    def due(self) -> Change:
        change = self.run.next_change(self.question.key.partition("-")[2])
        if not change:
            raise InputError(
                _(
                    "The search is over at that step, so there is nothing to ask. Go back a few steps."
                )
            )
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
        step = next((c.step for c in self.run.to_come if (c.op, c.cell) == (self.due.op, cell)), 0)
        if step and is_push:
            return _("{cell} does enter, but not until step {step}.", cell=shown, step=step)
        if step:
            return _("{cell} does leave, but not until step {step}.", cell=shown, step=step)
        if is_push:
            return _("From here on, {cell} is never put into the container.", cell=shown)
        return _("From here on, {cell} is never taken out of the container.", cell=shown)


class Attainment(NamedTuple):
    goal: Goal
    value: float | None
    hint: str  # the author's, for a maze that misses it

    @property
    def is_met(self) -> bool:
        return not self.goal.miss(self.value)


class Drawing(Key):
    """An answer is a maze of the scene's size: its size, cells, start and exit. Options are goals."""

    kind = "draw"

    @cached_property
    def goals(self) -> list[Goal]:
        return [goal_in(option.text) for option in self.options]

    @property
    def method(self) -> Method:
        return self.run.method

    @property
    def takes_costs(self) -> bool:
        return self.run.maze.weighted or costs_can_help(self.goals, self.method)

    @property
    def untouched(self) -> str:
        return spelt(self.run.maze)

    def read_attempt(self, text: str) -> str:
        if (answer := self.read(text)) == self.untouched:
            raise InputError(_("Nothing has been added to what you were given."))
        return answer

    def read(self, text: str) -> str:
        maze, given = maze_in_answer(text), self.run.maze
        if (maze.rows, maze.cols) != (given.rows, given.cols):
            raise InputError(_("The size is fixed."))
        return spelt(maze)

    def attainments(self, answer: str) -> list[Attainment]:
        survey = Survey(maze_in_answer(answer), self.method)
        return [
            Attainment(goal, MEASURES[goal.measure].take(survey), option.feedback)
            for goal, option in zip(self.goals, self.options, strict=True)
        ]

    def group(self, answer: str) -> str:
        return "".join(f"{each.is_met:d}" for each in self.attainments(answer))

    def label(self, answer: str) -> str:
        missed = [each.goal.describe() for each in self.attainments(answer) if not each.is_met]
        return _("Not met:") + " " + _(", ").join(missed) if missed else _("Meets every goal")

    @property
    def right(self) -> list[str]:
        return []  # there are too many to list

    def is_right(self, answer: str) -> bool:
        return all(each.is_met for each in self.attainments(answer))

    def feedback(self, answer: str) -> Feedback:
        return Feedback("", "")  # each goal has its own

    def check(self) -> None:
        if max(self.run.maze.rows, self.run.maze.cols) > _LARGEST_DRAWN:
            raise InputError(_("A maze to be drawn is at most {n} × {n}.", n=_LARGEST_DRAWN))
        if not self.goals:
            raise InputError(_("Set at least one goal."))
        if self.is_right(self.untouched):
            raise InputError(_("The grid meets every goal with nothing drawn."))

    def check_option(self, option: Option) -> None:
        goal_in(option.text)


def spelt(maze: Maze) -> str:
    return " ".join(drawing.to_fields(maze).values())


def maze_in_answer(text: str) -> Maze:
    names = "size", "cells", "start", "exit"
    return drawing.from_fields(dict(zip(names, text.split(), strict=False)))


def goal_parts(text: str) -> tuple[str, str, str]:
    """Its measure, its sign and its number."""
    found = _GOAL.fullmatch(text.lower())
    if not found or found[1] not in MEASURES:
        raise InputError(
            _(
                "“{text}” is not a goal. Write one like “stack >= 5”, with >=, <= or = after one of: {all}.",
                text=text[:40],
                all=", ".join(MEASURES),
            )
        )
    return found[1], {"≥": ">=", "≤": "<="}.get(found[2], found[2]), found[3]


def goal_in(text: str) -> Goal:
    measure, sign, number = goal_parts(text)
    value = float(number)
    return Goal(measure, None if sign == "<=" else value, None if sign == ">=" else value, 1)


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
