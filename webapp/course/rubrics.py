"""Comments to use again. Their words are copied into a mark, so changing a rubric changes no mark."""

import re
from collections.abc import Collection

from webapp import fields
from webapp.course.models import Question, RubricLine
from webapp.course.scores import figure
from webapp.fields import Form
from webapp.words import InputError, _

LONGEST_COMMENT = 10_000
MOST_LINES = 40

_COST = re.compile(r" \(−(\d+(?:\.\d+)?)\)$", re.MULTILINE)


def add_line(question: Question, form: Form) -> None:
    if len(question.rubric) >= MOST_LINES:
        raise InputError(_("A rubric has at most {count} lines.", count=MOST_LINES))
    question.rubric.append(_filled(RubricLine(), question, form, ""))


def change(question: Question, form: Form) -> None:
    """Correct the lines that the form shows, and add its new one."""
    for line in question.rubric:
        if f"words{line.id}" in form:
            _filled(line, question, form, str(line.id))
    if form.get("words", "").strip():
        add_line(question, form)


def _filled(line: RubricLine, question: Question, form: Form, suffix: str) -> RubricLine:
    line.comment = " ".join(fields.text(form, f"words{suffix}", _("Comment to reuse"), 500).split())
    line.cost = (
        fields.optional_number(form, f"cost{suffix}", _("Points off"), 0, question.points) or 0
    )
    return line


def remove_lines(question: Question, ids: Collection[int]) -> None:
    question.rubric = [line for line in question.rubric if line.id not in ids]


def comment_in(form: Form, question: Question) -> str:
    """The ticked lines, and then the marker's own words."""
    ticked = [_written(line) for line in question.rubric if f"line{line.id}" in form]
    own = fields.text(form, "comment", _("Comment"), LONGEST_COMMENT, required=False)
    return "\n".join([*ticked, own]).strip()


def form_of(comment: str, question: Question) -> dict[str, str]:
    """With its lines ticked again, whatever they now cost."""
    boxes, form, own = {line.comment: f"line{line.id}" for line in question.rubric}, {}, []
    for line in comment.split("\n"):
        if box := boxes.get(_COST.sub("", line)):
            form[box] = "on"
        else:
            own.append(line)
    return form | {"comment": "\n".join(own)}


def rescaled(comment: str, factor: float) -> str:
    return _COST.sub(lambda cost: f" (−{figure(float(cost[1]) * factor)})", comment)


def _written(line: RubricLine) -> str:
    return f"{line.comment} (−{figure(line.cost)})" if line.cost else line.comment
