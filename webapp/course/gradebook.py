"""The stored scores: keeping them true, and reading them.

Whatever can change a grade takes the course's lock, makes its change, and calls `refresh`.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, delete, insert, select, true
from sqlalchemy.orm import Session

from webapp.course import scores
from webapp.course.class_list import Listed
from webapp.course.deadlines import AllTerms, Terms
from webapp.course.models import (
    Appeal,
    Assignment,
    Grade,
    Mark,
    Question,
    StoredScore,
    Student,
    Submission,
)
from webapp.course.scores import Attempt, Score, Total

Key = tuple[int, int]  # a student's id and a question's
Ids = Collection[int] | None  # of some students, or None for all


def refresh(db: Session, questions: Sequence[Question], students: Ids = None) -> None:
    db.flush()
    stored = _stored(db, questions, students)
    rows = [
        {"student_id": key[0], "question_id": key[1], **score._asdict()}
        for key, score in _worked_out(db, questions, students).items()
        if stored.get(key) != score
    ]
    if rows:
        stale = delete(StoredScore).filter_by(
            student_id=bindparam("student_id"), question_id=bindparam("question_id")
        )
        db.connection().execute(stale, rows)
        db.connection().execute(insert(StoredScore), rows)


def fill_in(db: Session) -> None:
    """After an upgrade or a restore that came without scores."""
    if not db.scalar(select(StoredScore.student_id).limit(1)):
        for assignment in db.scalars(select(Assignment)).all():
            refresh(db, assignment.questions)


def _within(table: Any, questions: Sequence[Question], students: Ids) -> ColumnElement[bool]:
    whose = true() if students is None else table.student_id.in_(students)
    return and_(table.question_id.in_([question.id for question in questions]), whose)


def _stored(db: Session, questions: Sequence[Question], students: Ids) -> dict[Key, Score]:
    columns = (getattr(StoredScore, name) for name in ("student_id", "question_id", *Score._fields))
    rows = db.connection().execute(
        select(*columns).where(_within(StoredScore, questions, students))
    )
    return {row[:2]: Score._make(row[2:]) for row in rows}


def _worked_out(db: Session, questions: Sequence[Question], students: Ids) -> dict[Key, Score]:
    attempts, sections = _attempts(db, questions, students)
    given = select(Mark).where(_within(Mark, questions, students)).order_by(Mark.id)
    marks = {(mark.student_id, mark.question_id): mark for mark in db.scalars(given)}
    appeals = select(Appeal.student_id, Appeal.question_id).filter_by(is_open=True)
    appealed = set(map(tuple, db.execute(appeals.where(_within(Appeal, questions, students)))))
    terms = AllTerms(db, {question.assignment for question in questions}, students)
    by_id, found = {question.id: question for question in questions}, {}
    for key in attempts.keys() | marks.keys():
        question = by_id[key[1]]
        own = terms.of(key[0], sections.get(key[0], ""), question.assignment)
        score = scores.score(question.points, own, attempts.get(key, []), marks.get(key))
        found[key] = score._replace(appealed=key in appealed)
    return found


def _attempts(
    db: Session, questions: Sequence[Question], students: Ids
) -> tuple[dict[Key, list[Attempt]], dict[int, str]]:
    """Each answer's attempts in order, and the section of each student who has any."""
    work, attempts, sections = Submission, defaultdict(list), {}
    query = select(
        work.student_id, work.question_id, Student.section, work.submitted_at, Grade.credit
    )
    query = (
        query.select_from(work).join(Grade).join(Student).where(_within(work, questions, students))
    )
    for student_id, question_id, section, moment, credit in db.connection().execute(
        query.order_by(work.attempt)
    ):
        attempts[student_id, question_id].append((moment, credit))
        sections[student_id] = section
    return attempts, sections


def _has_work(db: Session, assignment: Assignment) -> bool:
    query = select(StoredScore.student_id).where(_within(StoredScore, assignment.questions, None))
    return db.scalar(query.limit(1)) is not None


class Gradebook:
    """For some assignments, and for some students or all."""

    def __init__(
        self, db: Session, assignments: Sequence[Assignment], now: datetime, students: Ids = None
    ) -> None:
        questions = [question for assignment in assignments for question in assignment.questions]
        self._scores, self._now = _stored(db, questions, students), now
        self._terms = AllTerms(db, assignments, students)
        self._unseen = {a for a in assignments if not (a.published or _has_work(db, a))}

    def terms(self, student: Student | Listed, assignment: Assignment) -> Terms:
        return self._terms.of(student.id, student.section, assignment)

    def on(self, student: Student | Listed, question: Question) -> Score:
        score = self._scores.get((student.id, question.id), scores.NOTHING)
        if score.points is not None or score.attempts or question.assignment in self._unseen:
            return score
        return scores.unanswered(score, self.terms(student, question.assignment), self._now)

    def total(self, student: Student | Listed, assignment: Assignment) -> Total:
        return scores.total(self.on(student, question) for question in assignment.questions)


def score_of(db: Session, student: Student, question: Question, now: datetime) -> Score:
    return Gradebook(db, [question.assignment], now, [student.id]).on(student, question)
