"""Dealing tasks, and taking work in."""

import hashlib
import json
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.course.accounts import readable_token
from webapp.course.deadlines import Terms
from webapp.course.models import (
    Assignment,
    Extension,
    Grade,
    Question,
    Student,
    StudentTask,
    Submission,
)
from webapp.fields import Form
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json
from webapp.words import InputError, _

MOST_ATTEMPTS = 500  # where an assignment sets no limit


def terms_for(db: Session, student: Student, assignment: Assignment) -> Terms:
    return Terms(assignment, db.get(Extension, (student.id, assignment.id)))


def task_for(db: Session, student: Student, question: Question) -> Json:
    """Made once and kept, unless a change to the question leaves it unfit."""
    kind, kept = KINDS[question.kind], db.get(StudentTask, (student.id, question.id))
    if kept and kept.version == question.version:
        return kept.task
    if kept and kind.fits(question.settings, kept.task):
        task = kept.task
    else:
        task = kind.generate(
            question.settings, f"{question.assignment.course.key} {question.id} {student.login}"
        )
    db.merge(
        StudentTask(
            student_id=student.id, question_id=question.id, version=question.version, task=task
        )
    )
    try:
        db.commit()
    except IntegrityError:  # another tab has just made it, from the same seed
        db.rollback()
    return task


def fingerprint(task: Json) -> str:
    """Tells the task that a page showed from the one in force. It gives away nothing unseen."""
    return hashlib.sha256(json.dumps([task["maze"], task.get("locked")]).encode()).hexdigest()[:12]


def attempts(
    db: Session, student: Student, question: Question, most: int | None = None
) -> list[Submission]:
    """The latest first."""
    query = select(Submission).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Submission.attempt.desc()).limit(most)))


def submit(
    db: Session, student: Student, question: Question, form: Form, now: datetime
) -> Submission:
    """Returns only once the work is committed. Sending the latest answer again changes nothing."""
    kind, task = KINDS[question.kind], task_for(db, student, question)
    if form.get("task") != fingerprint(task):
        raise InputError(
            _(
                "This question has changed since you opened it. Reload the page. No attempt was used."
            )
        )
    answer, result = kind.parse(task, form), None
    terms = terms_for(db, student, question.assignment)
    while True:
        latest = next(iter(attempts(db, student, question, 1)), None)
        if latest and (latest.task, latest.answer) == (task, answer):
            return latest
        attempt = latest.attempt + 1 if latest else 1
        _check_allowed(terms, attempt, now)
        result = result or kind.grade(question.settings, task, answer)
        grade = Grade(credit=result.credit, feedback=result.feedback, version=question.version)
        submission = Submission(
            receipt=readable_token(16),
            student_id=student.id,
            question_id=question.id,
            attempt=attempt,
            submitted_at=now,
            task=task,
            answer=answer,
            grade=grade,
        )
        db.add(submission)
        try:
            db.commit()
            return submission
        except IntegrityError:
            db.rollback()
            rival = attempts(db, student, question, 1)
            if not rival or rival[0].attempt < attempt:  # then it was no race for this attempt
                raise


def _check_allowed(terms: Terms, attempt: int, now: datetime) -> None:
    if terms.is_closed(now):
        raise InputError(_("This assignment has closed. Your draft is still in this browser."))
    if attempt > (terms.attempts or MOST_ATTEMPTS):
        raise InputError(_("You have used all your attempts at this question."))
