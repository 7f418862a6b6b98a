"""Grading a question's attempts again, each against the task that it answered."""

import json
import time
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp.course import courses
from webapp.course.models import Grade, Question, Submission
from webapp.course.moves import Move, Watch
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json
from webapp.words import InputError, _

STEP_TIME = 0.25  # seconds of processor time, so that other calls to the pool get their turns


class Attempt(NamedTuple):
    id: int
    task: Json
    answer: Json


class Regrade(NamedTuple):
    moves: list[Move]
    graded: int
    skipped: int  # attempts at a task that the question no longer fits


def brief(question: Question) -> Json:
    """All that grading needs of the question, as it stands now."""
    settings = {"kind": question.kind, "settings": question.settings}
    return {"question": question.id, "version": question.version, **settings}


def attempt_ids(db: Session, question: Question) -> list[int]:
    query = select(Submission.id).filter_by(question_id=question.id)
    return list(db.scalars(query.order_by(Submission.id)))


def attempts(db: Session, ids: list[int]) -> list[Attempt | None]:
    """None for one that has been erased."""
    query = select(Submission.id, Submission.task, Submission.answer).where(Submission.id.in_(ids))
    found = {row.id: Attempt._make(row) for row in db.execute(query)}
    return list(map(found.get, ids))


def grade_some(kind: str, settings: Json, attempts: list[Attempt | None]) -> list[Json | None]:
    """The new grades of the first few. One that cannot fairly be graded again has no credit."""
    grades, results = list[Json | None](), dict[str, Json]()
    end = time.process_time() + STEP_TIME
    for attempt in attempts:
        if attempt and (key := json.dumps(attempt[1:])) not in results:
            results[key] = _grade(kind, settings, attempt)
        grades.append(attempt and {"submission_id": attempt.id, **results[key]})
        if time.process_time() > end:
            break
    return grades


def _grade(kind: str, settings: Json, attempt: Attempt) -> Json:
    if not KINDS[kind].can_regrade(settings, attempt.task):
        return {}
    try:
        result = KINDS[kind].grade(settings, attempt.task, attempt.answer)
    except InputError:  # it was accepted under other rules, and its reading is now in doubt
        return {}
    return {"credit": result.credit, "feedback": result.feedback}


def apply(
    db: Session, question: Question, batches: Iterable[list[Json | None]], now: datetime
) -> Regrade:
    """Store grades that were made for the question as it now is."""
    version, graded, skipped = question.version, 0, 0
    courses.lock(db, question.assignment.course)
    if question.version != version:
        raise InputError(_("The question has changed again. Look over these changes first."))
    watch = Watch(db, question.assignment.course, [question], None, now)
    still_there = set(attempt_ids(db, question))
    for batch in batches:
        rows = [row for row in batch if row and row["submission_id"] in still_there]
        if rows:
            db.execute(update(Grade), [row | {"version": version} for row in rows])
        graded += sum("credit" in row for row in rows)
        skipped += sum("credit" not in row for row in rows)
    return Regrade(watch.finish(), graded, skipped)


def is_stale(db: Session, question: Question) -> bool:
    """Whether any attempt was graded before the question last changed."""
    query = select(Submission.id).filter_by(question_id=question.id).join(Grade)
    return db.scalar(query.where(Grade.version != question.version).limit(1)) is not None
