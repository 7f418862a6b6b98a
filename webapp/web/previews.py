"""Asking first: before a change moves grades, and before one that cannot be undone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from flask import g

from webapp.course import assignments, class_list
from webapp.course.gradebook import Ids
from webapp.course.models import Question
from webapp.course.moves import Move, Watch
from webapp.web.pages import agreement, require_agreement, show
from webapp.web.site import now
from webapp.web.transaction import db

MOST_SHOWN = 500


@contextmanager
def previewed(questions: Sequence[Question] | None = None, students: Ids = None) -> Iterator[None]:
    """Round a change that is made under the course's lock. By default, for all its questions."""
    questions = assignments.questions_of(db(), g.course) if questions is None else questions
    watch = Watch(db(), g.course, questions, students, now())
    yield
    if moves := watch.finish():
        require_agreement(moves, lambda: preview(moves))


def preview(moves: list[Move], template: str = "moves", **context: object) -> str:
    """The largest losses first."""
    students = {s.id: s for s in class_list.listed(db(), g.scope.everyone)}
    questions = {q.id: q for q in assignments.questions_of(db(), g.course)}
    ranked = sorted(moves, key=lambda move: move.gain)[:MOST_SHOWN]
    rows = [(students[move.student_id], questions[move.question_id], move) for move in ranked]
    down = sum(move.is_loss for move in moves)
    return show(
        template, rows=rows, up=len(moves) - down, down=down, agreed=agreement(moves), **context
    )


def warn(action: str, warning: str) -> None:
    require_agreement(
        warning, lambda: show("warning", action=action, warning=warning, agreed=agreement(warning))
    )
