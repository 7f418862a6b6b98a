"""Marks by hand."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import appeals, courses, gradebook, marking_queue, rubrics
from webapp.course.models import Mark, Question, Staff, Student
from webapp.course.scores import figure
from webapp.fields import Form
from webapp.words import InputError, _


def history(db: Session, student: Student, question: Question) -> list[Mark]:
    """The latest first."""
    query = select(Mark).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Mark.id.desc())))


def give(
    db: Session, student: Student, question: Question, staff: Staff, form: Form, now: datetime
) -> None:
    """An empty box keeps the points that were given before. Only `automatic` takes them back."""
    courses.lock(db, student.course)
    if rival := marking_queue.rival(db, student, question, staff, now):
        raise InputError(
            _("{name} is marking this answer, so yours was not saved.", name=rival.name)
        )
    former = next(iter(history(db, student, question)), None)
    _check_fresh(form, question, former)
    mark = Mark(student_id=student.id, question_id=question.id, given_by=staff.name, given_at=now)
    made = gradebook.score_of(db, student, question, now).attempts
    mark.attempt = fields.whole(form, "attempt", _("Attempts"), 0, made, made)
    mark.seen = max(mark.attempt, fields.whole(form, "seen", _("Attempts"), 0, made, made))
    mark.comment = rubrics.comment_in(form, question)
    if "automatic" not in form:
        mark.points = fields.optional_number(form, "points", _("Points"), 0, question.points)
        if mark.points is None and not mark.comment:
            raise InputError(_("Give points or a comment."))
        if mark.points is None and former:
            mark.points, mark.attempt, mark.seen = former.points, former.attempt, former.seen
    db.add(mark)
    appeals.close(db, student, question, fields.whole(form, "appeal", _("Regrade"), 0, 10**9, 0))
    marking_queue.let_go(db, question, staff)
    gradebook.refresh(db, [question], [student.id])


def _check_fresh(form: Form, question: Question, former: Mark | None) -> None:
    if former and form.get("replaces", str(former.id)) != str(former.id):
        raise InputError(
            _(
                "Since you opened this, {name} has saved {points} and “{comment}”. Save again to replace that with yours.",
                name=former.given_by,
                points=figure(former.points),
                comment=former.comment[:300],
            )
        )
    if form.get("worth", str(question.points)) != str(question.points):
        raise InputError(_("The question's points have changed. Check your mark, and save again."))


def rescale(db: Session, question: Question, worth: float) -> None:
    """Points by hand keep their share of a question whose worth is about to change."""
    if worth == question.points:
        return
    for mark in db.scalars(select(Mark).filter_by(question_id=question.id)):
        mark.points = mark.points and mark.points * worth / question.points
        mark.comment = rubrics.rescaled(mark.comment, worth / question.points)
    for line in question.rubric:
        line.cost *= worth / question.points
