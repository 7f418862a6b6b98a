"""A maze and a written explanation, for a person to grade."""

from webapp import fields
from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import parse_size
from webapp.search.method import Method
from webapp.tutor.measures import measure_all
from webapp.tutor.questions.kind import (
    LONGEST_TEXT,
    Json,
    QuestionKind,
    Result,
    blank_task,
    check_side,
    drawn,
    maze_in,
    method_in,
)
from webapp.words import _, translatable


class OpenEnded(QuestionKind):
    name, label = "open", translatable("Open-ended")
    draws = needs_marker = True

    def configure(self, form: Form) -> Json:
        size = check_side(*parse_size(form.get("size", "")))
        return {"method": Method.parse(form).options(), "size": size}

    def generate(self, settings: Json, seed: str) -> Json:
        return blank_task(settings)

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        text = fields.text(form, "text", _("Your explanation"), LONGEST_TEXT)
        return {"maze": write.native(drawn(form)), "text": text}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        return Result(None, {"measures": measure_all(maze_in(answer), method_in(settings))})
