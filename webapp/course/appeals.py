"""Students' requests for a regrade."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import courses, gradebook
from webapp.course.deadlines import terms_for
from webapp.course.models import Appeal, Question, Student
from webapp.fields import Form
from webapp.words import InputError, _


def ask(db: Session, student: Student, question: Question, form: Form, now: datetime) -> None:
    reason = fields.text(form, "reason", _("What should be looked at again?"), 2000)
    courses.lock(db, student.course)
    score = gradebook.score_of(db, student, question, now)
    is_shown = terms_for(db, student, question.assignment).shows_feedback(now)
    if not (is_shown and score.can_be_appealed and student.status == "enrolled"):
        raise InputError(_("A regrade can be asked for once there is a grade, and one at a time."))
    key = {"student_id": student.id, "question_id": question.id}
    db.add(Appeal(**key, reason=reason, asked_at=now, is_open=True))
    gradebook.refresh(db, [question], [student.id])


def latest(db: Session, student: Student, question: Question) -> Appeal | None:
    return db.scalar(
        select(Appeal)
        .filter_by(student_id=student.id, question_id=question.id)
        .order_by(Appeal.id.desc())
        .limit(1)
    )


def close(db: Session, student: Student, question: Question, id: int) -> None:
    """Only the one that the marker was shown."""
    theirs = update(Appeal).filter_by(student_id=student.id, question_id=question.id)
    db.execute(theirs.filter_by(id=id).values(is_open=False))
