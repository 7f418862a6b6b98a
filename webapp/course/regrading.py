"""Grading a question's attempts again, each against the task that it answered."""

import json
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp.course import courses
from webapp.course.models import Grade, Question, Submission
from webapp.course.moves import Move, Watch
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json, Result
from webapp.words import InputError, _


class Regrade(NamedTuple):
    moves: list[Move]
    graded: int
    skipped: int  # attempts at a task that the question no longer fits


def regrade(db: Session, question: Question, now: datetime) -> Regrade:
    """Not committed, so that the caller can show it first."""
    version, (grades, skipped) = question.version, _grades(db, question)
    courses.lock(db, question.assignment.course)
    if question.version != version:
        raise InputError(_("The question has changed again. Look over these changes first."))
    watch = Watch(db, question.assignment.course, [question], None, now)
    still_there = set(db.scalars(select(Submission.id).filter_by(question_id=question.id)))
    rows = [
        row | {"version": version}
        for row in grades + skipped
        if row["submission_id"] in still_there
    ]
    if rows:
        db.execute(update(Grade), rows)
    return Regrade(watch.finish(), len(grades), len(skipped))


def _grades(db: Session, question: Question) -> tuple[list[Json], list[Json]]:
    kind, grades, skipped = KINDS[question.kind], [], []
    results: dict[str, Result | None] = {}
    query = select(Submission.id, Submission.task, Submission.answer).filter_by(
        question_id=question.id
    )
    for id, task, answer in db.execute(query).all():
        key = json.dumps([task, answer])
        if key not in results:
            is_fair = kind.can_regrade(question.settings, task)
            results[key] = kind.grade(question.settings, task, answer) if is_fair else None
        if result := results[key]:
            grades.append(
                {"submission_id": id, "credit": result.credit, "feedback": result.feedback}
            )
        else:
            skipped.append({"submission_id": id})
    return grades, skipped


def is_stale(db: Session, question: Question) -> bool:
    """Whether any attempt was graded before the question last changed."""
    query = select(Submission.id).filter_by(question_id=question.id).join(Grade)
    return db.scalar(query.where(Grade.version != question.version).limit(1)) is not None
