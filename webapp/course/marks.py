"""Marks by hand, the rubric that they draw on, and students' requests for a regrade."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import courses, gradebook, marking_queue
from webapp.course.deadlines import terms_for
from webapp.course.models import Appeal, Mark, Question, RubricLine, Staff, Student
from webapp.course.scores import figure
from webapp.fields import Form
from webapp.words import InputError, _

LONGEST_COMMENT = 10_000
MOST_RUBRIC_LINES = 40


def history(db: Session, student: Student, question: Question) -> list[Mark]:
    """The latest first."""
    query = select(Mark).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Mark.id.desc())))


def give(
    db: Session, student: Student, question: Question, staff: Staff, form: Form, now: datetime
) -> Mark:
    """An empty box keeps the points that were given before. Only `automatic` takes them back."""
    courses.lock(db, student.course)
    former = next(iter(history(db, student, question)), None)
    _check_unrivalled(db, student, question, staff, form, former, now)
    mark = Mark(student_id=student.id, question_id=question.id, given_by=staff.name, given_at=now)
    made = gradebook.score_of(db, student, question, now).attempts
    mark.seen = fields.whole(form, "seen", _("Attempts"), 0, made, made)
    mark.attempt = fields.whole(form, "attempt", _("Attempts"), 0, mark.seen, mark.seen)
    mark.comment = _comment(question, form)
    if "automatic" not in form:
        mark.points = fields.optional_number(form, "points", _("Points"), 0, question.points)
        if mark.points is None and not mark.comment:
            raise InputError(_("Give points or a comment."))
        if mark.points is None and former:
            mark.points, mark.attempt, mark.seen = former.points, former.attempt, former.seen
    db.add(mark)
    read = update(Appeal).filter_by(student_id=student.id, question_id=question.id)
    last_read = fields.whole(form, "appeal", _("Regrade"), 0, 2**31 - 1, 0)
    db.execute(read.where(Appeal.id <= last_read).values(is_open=False))
    marking_queue.let_go(db, question, staff)
    gradebook.refresh(db, [question], [student.id])
    return mark


def _check_unrivalled(
    db: Session,
    student: Student,
    question: Question,
    staff: Staff,
    form: Form,
    former: Mark | None,
    now: datetime,
) -> None:
    if rival := marking_queue.rival(db, student, question, staff, now):
        raise InputError(
            _("{name} is marking this answer, so yours was not saved.", name=rival.name)
        )
    if former and form.get("replaces", str(former.id)) != str(former.id):
        raise InputError(
            _(
                "{name} has marked this since you opened it. Read their mark below, and save again to replace it.",
                name=former.given_by,
            )
        )
    if form.get("worth", str(question.points)) != str(question.points):
        raise InputError(_("The question's points have changed. Check your mark, and save again."))


def _comment(question: Question, form: Form) -> str:
    """The rubric's words are copied in, so changing it later changes no mark."""
    lines = [
        f"{line.comment} (−{figure(line.cost)})" if line.cost else line.comment
        for line in question.rubric
        if f"line{line.id}" in form
    ]
    own = fields.text(form, "comment", _("Comment"), LONGEST_COMMENT, required=False)
    return "\n".join([*lines, own]).strip()


def add_rubric_line(question: Question, form: Form) -> None:
    if len(question.rubric) >= MOST_RUBRIC_LINES:
        raise InputError(_("A rubric has at most {count} lines.", count=MOST_RUBRIC_LINES))
    comment = fields.text(form, "words", _("Comment to reuse"), 500)
    cost = fields.optional_number(form, "cost", _("Points off"), 0, question.points) or 0
    question.rubric.append(RubricLine(comment=comment, cost=cost))


def remove_rubric_lines(question: Question, ids: Collection[int]) -> None:
    question.rubric = [line for line in question.rubric if line.id not in ids]


def rescale(db: Session, question: Question, former_points: float) -> None:
    """Points by hand keep their share of a question whose worth has changed."""
    given = update(Mark).filter_by(question_id=question.id)
    db.execute(given.values(points=Mark.points * question.points / former_points))
    for line in question.rubric:
        line.cost *= question.points / former_points


def appeals(db: Session, student: Student, question: Question) -> list[Appeal]:
    """The latest first."""
    query = select(Appeal).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Appeal.id.desc())))


def appeal(db: Session, student: Student, question: Question, form: Form, now: datetime) -> None:
    reason = fields.text(form, "reason", _("What should be looked at again?"), 2000)
    courses.lock(db, student.course)
    score = gradebook.score_of(db, student, question, now)
    is_shown = terms_for(db, student, question.assignment).shows_feedback(now)
    if not (is_shown and score.can_be_appealed and student.status == "enrolled"):
        raise InputError(_("A regrade can be asked for once there is a grade, and one at a time."))
    db.add(
        Appeal(
            student_id=student.id,
            question_id=question.id,
            reason=reason,
            asked_at=now,
            is_open=True,
        )
    )
    gradebook.refresh(db, [question], [student.id])
