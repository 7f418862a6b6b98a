"""The stored scores: keeping them true, and reading them.

Whatever can change a grade takes the course's lock, makes its change, and calls `refresh`.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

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

_UNDONE, _MISSED = Score(), Score(points=0)


class Move(NamedTuple):
    student_id: int
    question_id: int
    before: float | None
    after: float | None

    @property
    def gain(self) -> float:
        return (self.after or 0) - (self.before or 0)


def refresh(db: Session, questions: Sequence[Question], students: Ids = None) -> list[Move]:
    """Store these scores afresh, and give the grades that moved."""
    db.flush()
    before, after = _stored(db, questions, students), _worked_out(db, questions, students)
    changed = sorted(key for key, score in after.items() if before.get(key) != score)
    if changed:
        rows = [{"student_id": s, "question_id": q, **after[s, q]._asdict()} for s, q in changed]
        stale = delete(StoredScore).filter_by(
            student_id=bindparam("student_id"), question_id=bindparam("question_id")
        )
        db.connection().execute(stale, rows)
        db.connection().execute(insert(StoredScore), rows)
    moves = (Move(*key, before.get(key, _UNDONE).points, after[key].points) for key in changed)
    return [move for move in moves if move.before != move.after]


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


class Gradebook:
    """For some assignments, and for some students or all."""

    def __init__(
        self, db: Session, assignments: Sequence[Assignment], now: datetime, students: Ids = None
    ) -> None:
        questions = [question for assignment in assignments for question in assignment.questions]
        self._scores, self._now = _stored(db, questions, students), now
        self._terms = AllTerms(db, assignments, students)

    def terms(self, student: Student | Listed, assignment: Assignment) -> Terms:
        return self._terms.of(student.id, student.section, assignment)

    def on(self, student: Student | Listed, question: Question) -> Score:
        """Missing work is 0 once it can no longer come in."""
        score = self._scores.get((student.id, question.id), _UNDONE)
        is_missing = score.points is None and not score.attempts
        if is_missing and self.terms(student, question.assignment).is_closed(self._now):
            return _MISSED if score is _UNDONE else score._replace(points=0)
        return score

    def total(self, student: Student | Listed, assignment: Assignment) -> Total:
        return scores.total(self.on(student, question) for question in assignment.questions)


def score_of(db: Session, student: Student, question: Question, now: datetime) -> Score:
    return Gradebook(db, [question.assignment], now, [student.id]).on(student, question)
