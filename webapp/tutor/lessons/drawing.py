"""The question that is answered with a maze."""

import re
from functools import cached_property
from typing import NamedTuple

from webapp.maze import drawing
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.tutor.lessons.key import Feedback, Key
from webapp.tutor.lessons.lesson import Option
from webapp.tutor.measures import MEASURES, Goal, Survey, costs_can_help
from webapp.words import InputError, _

# A drawing keeps the size that it is given.
GOAL_MEASURES = {name: each for name, each in MEASURES.items() if name not in ("rows", "cols")}

_LARGEST_DRAWN = 31  # since each stroke has it measured
_GOAL = re.compile(r"(\w+) \s* (>=|<=|=|≥|≤) \s* (\d{1,4}(?:\.\d{1,4})?)  # stack <= 5", re.VERBOSE)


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
            raise InputError(_("Nothing was sent: draw something first."))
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
    if not found or found[1] not in GOAL_MEASURES:
        raise InputError(
            _(
                "“{text}” is not a goal. Write one like “stack >= 5”, with >=, <= or = after one of: {all}.",
                text=text[:40],
                all=", ".join(GOAL_MEASURES),
            )
        )
    return found[1], {"≥": ">=", "≤": "<="}.get(found[2], found[2]), found[3]


def goal_in(text: str) -> Goal:
    measure, sign, number = goal_parts(text)
    value = float(number)
    return Goal(measure, None if sign == "<=" else value, None if sign == ">=" else value, 1)
