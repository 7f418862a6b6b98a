"""What every kind of question provides.

Settings, tasks, answers and feedback are stored as JSON, so their keys are permanent. So are the
names in `form_of`, which an assignment's file holds. A maze in them is native text. Each kind has a
template of the same name in templates/questions/.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from webapp.fields import Form
from webapp.maze import drawing, native, write
from webapp.maze.grid import OPEN, Maze
from webapp.search.conventions import PRESETS
from webapp.search.method import Method
from webapp.words import InputError, _

Json = dict[str, Any]
Sides = tuple[int | None, int | None]  # the rows and columns that a maze must have, if it must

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
    needs_marker = False  # whether only a person can grade it
    live = False  # whether feedback may follow the student's drawing
    is_in_lesson = False  # whether it comes from a lesson, and is answered there
    takes_program = False  # whether the answer is the runner's file, which is slower to grade

    @property
    def has_draft(self) -> bool:
        return not (self.is_in_lesson or self.takes_program)

    @abstractmethod
    def configure(self, form: Form) -> Json:
        """Settings from the instructor's form. They include `method`, the solver's options."""

    def form_of(self, settings: Json) -> dict[str, str]:
        """The form from which `configure` gives these settings again."""
        form: dict[str, str] = {"preset": "yan"} | settings["method"]
        if form["order"] == PRESETS[form["preset"]].order:
            del form["order"]
        return form | {"size": "{}x{}".format(*settings["size"])}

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

    def sides(self, settings: Json, task: Json) -> Sides:
        return None, None

    def takes_costs(self, settings: Json) -> bool:
        """Whether a drawing may need the cost brush."""
        return method_in(settings).solver.sums_costs

    def beginning(self, settings: Json, task: Json) -> Json:
        """The answer that the page holds before the student does anything."""
        return {"maze": task["maze"]} if self.draws else {"text": ""}

    @abstractmethod
    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        """The answer, as `maze` and `text`. InputError means unreadable, which costs no attempt."""

    @abstractmethod
    def grade(self, settings: Json, task: Json, answer: Json) -> Result: ...


def maze_in(record: Json, key: str = "maze") -> Maze:
    return _read(record[key])


@lru_cache(64)
def _read(text: str) -> Maze:
    """One request asks for the same maze several times."""
    return native.parse(text)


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


def ticked(**boxes: object) -> dict[str, str]:
    """As a form sends its checkboxes."""
    return {name: "on" for name, is_on in boxes.items() if is_on}
