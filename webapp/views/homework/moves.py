"""No grade moves without a preview."""

from collections.abc import Sequence

from flask import g

from webapp.course import assignments, class_list, gradebook
from webapp.course.gradebook import Ids, Move
from webapp.course.models import Question
from webapp.views.homework.pages import agreement, require_agreement, show
from webapp.views.site import db

MOST_SHOWN = 500


def refresh_grades(questions: Sequence[Question] | None = None, students: Ids = None) -> None:
    """After a change that is not yet committed. By default, for the whole course."""
    if questions is None:
        questions = assignments.questions_of(db(), g.course)
    if moves := gradebook.refresh(db(), questions, students):
        require_agreement(moves, lambda: preview(moves))


def preview(moves: list[Move], template: str = "moves", **context: object) -> str:
    """The largest losses first."""
    students = {s.id: s for s in class_list.listed(db(), g.scope.everyone)}
    questions = {q.id: q for q in assignments.questions_of(db(), g.course)}
    ranked = sorted(moves, key=lambda move: move.gain)[:MOST_SHOWN]
    rows = [
        (students[m.student_id], questions[m.question_id], m)
        for m in ranked
        if m.student_id in students
    ]
    down = sum(move.gain < 0 for move in moves)
    return show(
        template, rows=rows, up=len(moves) - down, down=down, agreed=agreement(moves), **context
    )
