"""Scores: the best attempt after any penalty, unless points were given by hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from webapp import fields
from webapp.course.deadlines import Terms, parse_local
from webapp.course.models import (
    Assignment,
    Extension,
    Grade,
    Override,
    Question,
    Staff,
    Student,
    Submission,
)
from webapp.fields import Form
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Result
from webapp.words import InputError, _


@dataclass(slots=True)
class Score:
    """One student's standing on one question."""

    points: float | None = None
    submission_id: int | None = None  # the attempt that counts
    late: bool = False
    awaits: datetime | None = None  # when work came in that a person has yet to grade
    by_hand: bool = False


class Scores:
    """For some assignments, and for all of their students or just one."""

    def __init__(
        self, db: Session, assignments: Sequence[Assignment], student: Student | None = None
    ) -> None:
        self._questions = {q.id: q for assignment in assignments for q in assignment.questions}
        self._scores: dict[tuple[int, int], Score] = defaultdict(Score)
        self._usual = {assignment.id: Terms(assignment) for assignment in assignments}
        only = {"student_id": student.id} if student else {}
        extensions = (
            select(Extension).filter_by(**only).where(Extension.assignment_id.in_(self._usual))
        )
        self._extended = {
            (e.student_id, e.assignment_id): Terms(self._usual[e.assignment_id].assignment, e)
            for e in db.scalars(extensions)
        }
        self._add_attempts(db, only)
        self._add_overrides(db, only)

    def terms(self, student_id: int, assignment_id: int) -> Terms:
        return self._extended.get((student_id, assignment_id)) or self._usual[assignment_id]

    def on(self, student: Student, question: Question) -> Score:
        return self._scores[student.id, question.id]

    def total(self, student: Student, assignment: Assignment) -> Score:
        parts = [self._scores[student.id, question.id] for question in assignment.questions]
        points = [part.points for part in parts if part.points is not None]
        awaits = next((part.awaits for part in parts if part.awaits), None)
        return Score(
            round(sum(points), 2) if points else None,
            None,
            any(p.late for p in parts),
            awaits,
            any(p.by_hand for p in parts),
        )

    def _add_attempts(self, db: Session, only: dict[str, int]) -> None:
        work = Submission
        query = select(
            work.id, work.student_id, work.question_id, work.submitted_at, Grade.credit
        ).filter_by(**only)
        query = query.join(Grade).where(work.question_id.in_(self._questions)).order_by(work.id)
        facts = {id: (q.assignment_id, q.points) for id, q in self._questions.items()}
        for id, student_id, question_id, moment, credit in db.connection().execute(query):
            (assignment_id, worth), score = (
                facts[question_id],
                self._scores[student_id, question_id],
            )
            terms = self.terms(student_id, assignment_id)
            points = None if credit is None else terms.points(credit * worth, moment)
            if points is None or score.points is None or points >= score.points:
                score.points, score.submission_id, score.late = (
                    points,
                    id,
                    terms.days_late(moment) > 0,
                )
                score.awaits = moment if points is None else None

    def _add_overrides(self, db: Session, only: dict[str, int]) -> None:
        query = select(Override).filter_by(**only).where(Override.question_id.in_(self._questions))
        latest = {(o.student_id, o.question_id): o for o in db.scalars(query.order_by(Override.id))}
        for key, override in latest.items():
            if override.points is not None:
                score = self._scores[key]
                score.points, score.by_hand = override.points, True
                if score.awaits and score.awaits <= override.given_at:
                    score.awaits = None


def overrides(db: Session, student: Student, question: Question) -> list[Override]:
    """The latest first."""
    query = select(Override).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Override.id.desc())))


def override(
    db: Session, student: Student, question: Question, staff: Staff, form: Form, now: datetime
) -> None:
    points = fields.optional_number(form, "points", _("Points"), 0, question.points)
    reason = fields.text(form, "reason", _("Comment or reason"), 5000)
    db.add(
        Override(
            student_id=student.id,
            question_id=question.id,
            points=points,
            reason=reason,
            given_by=staff.name,
            given_at=now,
        )
    )
    db.commit()


def extend(db: Session, student: Student, assignment: Assignment, form: Form) -> None:
    due_at = parse_local(form.get("due_at", ""), assignment.course.time_zone)
    if due_at and (not assignment.due_at or due_at < assignment.due_at):
        raise InputError(_("An extension must be later than the assignment's own deadline."))
    extra = fields.whole(form, "attempts", _("Extra attempts"), 0, 100, 0)
    db.merge(
        Extension(student_id=student.id, assignment_id=assignment.id, due_at=due_at, attempts=extra)
    )
    db.commit()


class Regraded(NamedTuple):
    submission: Submission
    result: Result


def regraded(db: Session, question: Question) -> Iterator[Regraded]:
    """Each attempt as it would be graded now, against the task that it answered. Nothing changes."""
    kind = KINDS[question.kind]
    query = (
        select(Submission)
        .filter_by(question_id=question.id)
        .options(joinedload(Submission.student))
    )
    for work in db.scalars(query.order_by(Submission.student_id, Submission.attempt)).all():
        if kind.can_regrade(question.settings, work.task):
            yield Regraded(work, kind.grade(question.settings, work.task, work.answer))
        else:
            yield Regraded(work, Result(work.grade.credit, work.grade.feedback))


def regrade(db: Session, question: Question) -> None:
    for work, result in list(regraded(db, question)):
        work.grade.credit, work.grade.feedback, work.grade.version = (
            result.credit,
            result.feedback,
            question.version,
        )
    db.commit()


def is_stale(db: Session, question: Question) -> bool:
    """Whether any attempt was graded before the question last changed."""
    query = select(Submission.id).filter_by(question_id=question.id).join(Grade)
    return db.scalar(query.where(Grade.version != question.version).limit(1)) is not None
