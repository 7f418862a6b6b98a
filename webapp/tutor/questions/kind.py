"""What every kind of question provides.

Settings, tasks, answers and feedback are stored as JSON, so their keys are permanent. A maze in
them is native text. Each kind has a template of the same name in templates/questions/.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from webapp.fields import Form
from webapp.maze import drawing, write
from webapp.maze.grid import OPEN, Maze
from webapp.maze.read import read_text
from webapp.search.method import Method
from webapp.words import InputError, _

Json = dict[str, Any]

LARGEST_SIDE = 31
LONGEST_TEXT = 20_000


@dataclass(frozen=True)
class Result:
    credit: float | None  # from 0 to 1, or None if a person must grade it
    feedback: Json = field(default_factory=dict)


class QuestionKind(ABC):
    name: str
    label: str
    draws = False  # whether the answer has a maze
    live = False  # whether feedback may follow the student's drawing

    @abstractmethod
    def configure(self, form: Form) -> Json:
        """Settings from the instructor's form. They include `method`, the solver's options."""

    def warning(self, settings: Json) -> str | None:
        """A reason to think twice before publishing."""
        return None

    @abstractmethod
    def generate(self, settings: Json, seed: str) -> Json:
        """One student's task. Its `maze` is shown to them."""

    def fits(self, settings: Json, task: Json) -> bool:
        """Whether a task that was given out before the settings changed can stand."""
        return bool(task["size"] == settings["size"])

    def can_regrade(self, settings: Json, task: Json) -> bool:
        """Whether it is fair to hold an answer to that task to the present settings."""
        return True

    @abstractmethod
    def parse(self, task: Json, form: Form) -> Json:
        """The answer, as `maze` and `text`. InputError means unreadable, which costs no attempt."""

    @abstractmethod
    def grade(self, settings: Json, task: Json, answer: Json) -> Result: ...


def maze_in(record: Json, key: str = "maze") -> Maze:
    return read_text(record[key]).maze


def method_in(settings: Json) -> Method:
    return Method.parse(settings["method"])


def blank_task(settings: Json) -> Json:
    rows, cols = settings["size"]
    room = Maze(rows, cols, bytes([OPEN]) * rows * cols, (0, 0), (rows - 1, cols - 1))
    return {"size": settings["size"], "maze": write.native(room)}


def check_side(rows: int, cols: int) -> list[int]:
    if max(rows, cols) > LARGEST_SIDE or rows * cols < 2:
        raise InputError(
            _("A homework maze has at least two cells, and is at most {n} × {n}.", n=LARGEST_SIDE)
        )
    return [rows, cols]


def drawn(form: Form) -> Maze:
    maze = drawing.from_fields(form)
    check_side(maze.rows, maze.cols)
    return maze
