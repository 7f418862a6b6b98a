"""Whose answer a marker gets next. Opening one claims it, so that no two people mark the same."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, or_, select
from sqlalchemy.orm import Session

from webapp.course import courses
from webapp.course.class_list import Scope
from webapp.course.models import Claim, Question, Staff, StoredScore, Student

CLAIM_LIFE = timedelta(minutes=15)

_IS_WAITING = or_(StoredScore.awaits, StoredScore.appealed)


class Backlog(NamedTuple):
    answers: int = 0
    waiting: int = 0  # for a mark or a regrade
    appealed: int = 0


def backlogs(db: Session, scope: Scope, question: Question | None = None) -> dict[int, Backlog]:
    """By question."""
    conditions = StoredScore.attempts > 0, _IS_WAITING, StoredScore.appealed
    query = select(StoredScore.question_id, *(func.count().filter(each) for each in conditions))
    query = query.join(Student).where(scope.enrolled).group_by(StoredScore.question_id)
    rows = db.execute(query.where(StoredScore.question_id == question.id) if question else query)
    return {id: Backlog(*counts) for id, *counts in rows}


def take_next(
    db: Session,
    scope: Scope,
    question: Question,
    staff: Staff,
    after: Student | None,
    every: bool,
    now: datetime,
) -> Student | None:
    """Waiting answers go round to those that were skipped. `every` goes once through them all."""
    courses.lock(db, scope.course)
    let_go(db, question, staff)
    claimed = select(Claim.student_id).filter_by(question_id=question.id).where(Claim.ends_at > now)
    query = select(Student).join(StoredScore).where(StoredScore.question_id == question.id)
    query = query.where(scope.enrolled, Student.id.not_in(claimed))
    query = query.where(StoredScore.attempts > 0 if every else _IS_WAITING)
    if after and every:
        query = query.where(Student.login > after.login)
    elif after:
        query = query.where(Student.id != after.id).order_by(Student.login < after.login)
    if student := db.scalar(query.order_by(Student.login).limit(1)):
        claim(db, student, question, staff, now)
    return student


def claim(db: Session, student: Student, question: Question, staff: Staff, now: datetime) -> None:
    """From whoever held it. A marker holds one answer to a question at a time."""
    let_go(db, question, staff)
    ends_at = now + CLAIM_LIFE
    db.merge(
        Claim(student_id=student.id, question_id=question.id, staff_id=staff.id, ends_at=ends_at)
    )


def let_go(db: Session, question: Question, staff: Staff) -> None:
    db.execute(delete(Claim).filter_by(question_id=question.id, staff_id=staff.id))


def rival(
    db: Session, student: Student, question: Question, staff: Staff, now: datetime
) -> Staff | None:
    held = db.get(Claim, {"student_id": student.id, "question_id": question.id})
    return held.staff if held and held.staff_id != staff.id and now < held.ends_at else None
