"""What every kind of question provides: its key, and how an answer is read and judged.

An answer is a string. `read` gives its one spelling, which is stored with votes and homework.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from webapp.tutor.lessons.lesson import Option, Question, Scene
from webapp.tutor.lessons.runs import Run, runs_of
from webapp.tutor.lessons.setup import SECOND
from webapp.words import InputError, _


class Feedback(NamedTuple):
    own: str  # the author's, in Markdown
    advice: str  # ours, on a wrong answer for which the author has none


class Key(ABC):
    kind: str  # how it is answered

    def __init__(self, scene: Scene, question: Question) -> None:
        self.scene, self.question, self.options = scene, question, question.options

    @property
    def runs(self) -> list[Run]:
        if not self.scene.setup:
            raise InputError(_("This kind of question needs a maze."))
        return runs_of(self.scene.setup)

    @cached_property
    def run(self) -> Run:
        runs, is_second = self.runs, self.question.key.startswith(SECOND)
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
            raise InputError(_("Mark the correct answer. In a file, that is “- [x]”."))

    def check_option(self, option: Option) -> None:
        answer, traced = self.answer_in(option), self.from_trace()
        if traced and option.is_right != (answer == traced):
            raise InputError(
                _(
                    "The trace's answer is {right}, so only that one is ticked.",
                    right=self.label(traced),
                )
            )
