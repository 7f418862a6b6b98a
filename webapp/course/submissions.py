"""Dealing tasks, and taking work in."""

import json
import operator
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.course import courses, gradebook
from webapp.course.deadlines import Terms, terms_for
from webapp.course.models import Grade, Question, Student, StudentTask, Submission
from webapp.course.scores import Score
from webapp.course.statements import insert_into
from webapp.course.tokens import digest, readable_token
from webapp.fields import Form
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json, Result, maze_in
from webapp.words import InputError, _

MOST_ATTEMPTS = 500  # where an assignment sets no limit

Call = Callable[..., tuple[Json, Result]]


def task_for(db: Session, student: Student, question: Question) -> Json:
    """The one that was kept, unless a change to the question leaves it unfit."""
    kind, kept = KINDS[question.kind], _kept(db, student, question)
    if kept and (kept.version == question.version or kind.fits(question.settings, kept.task)):
        return kept.task
    seed = f"{question.assignment.course.key} {question.id} {student.login}"
    return kind.generate(question.settings, seed)


def keep_task(db: Session, student: Student, question: Question, task: Json) -> None:
    """Once it has been shown. Another tab may be doing the same, with a task from the same seed."""
    kept = _kept(db, student, question)
    if not kept or kept.version != question.version:
        key = {"student_id": student.id, "question_id": question.id}
        new = {"version": question.version, "task": task}
        first = insert_into(db, StudentTask).values(**key, **new)
        db.execute(first.on_conflict_do_update(index_elements=list(key), set_=new))


def _kept(db: Session, student: Student, question: Question) -> StudentTask | None:
    return db.get(StudentTask, {"student_id": student.id, "question_id": question.id})


def fingerprint(task: Json) -> str:
    """Tells the task that a page showed from the one in force. It gives away nothing unseen."""
    return digest(json.dumps([task["maze"], task.get("locked")]))[:12]


def attempts(
    db: Session, student: Student, question: Question, most: int | None = None
) -> list[Submission]:
    """The latest first."""
    query = select(Submission).filter_by(student_id=student.id, question_id=question.id)
    return list(db.scalars(query.order_by(Submission.attempt.desc()).limit(most)))


def graded(
    question: Question, task: Json, form: Form, now: datetime, call: Call = operator.call
) -> Submission:
    """An answer with its grade, belonging to nobody yet. `call` may do the grading elsewhere."""
    if form.get("task") != fingerprint(task):
        raise InputError(
            _("This question has changed since you opened it. Reload the page: your draft is kept.")
        )
    answer, result = call(_read_and_grade, question.kind, question.settings, task, form)
    grade = Grade(credit=result.credit, feedback=result.feedback, version=question.version)
    return Submission(
        question_id=question.id, attempt=1, submitted_at=now, task=task, answer=answer, grade=grade
    )


def _read_and_grade(name: str, settings: Json, task: Json, form: Form) -> tuple[Json, Result]:
    kind = KINDS[name]
    answer = kind.parse(settings, task, form)
    if answer == kind.beginning(settings, task):
        raise InputError(_("Nothing has been added to what you were given."))
    return answer, kind.grade(settings, task, answer)


def submit(
    db: Session,
    student: Student,
    question: Question,
    form: Form,
    now: datetime,
    call: Call = operator.call,
) -> Submission:
    """Sending the latest answer again changes nothing."""
    work = graded(question, task_for(db, student, question), form, now, call)
    courses.lock(db, student.course)
    latest = next(iter(attempts(db, student, question, 1)), None)
    if latest and (latest.task, latest.answer) == (work.task, work.answer):
        return latest
    made = latest.attempt if latest else 0
    if reason := barred(student, terms_for(db, student, question.assignment), made, now):
        raise InputError(reason)
    work.student_id, work.attempt, work.receipt = student.id, made + 1, readable_token(16)
    db.add(work)
    gradebook.refresh(db, [question], [student.id])
    return work


def barred(student: Student, terms: Terms, made: int, now: datetime) -> str | None:
    """Why another attempt cannot be made, if it cannot."""
    if student.status != "enrolled":
        return _("You are no longer on this course's list, so you cannot submit.")
    if terms.is_closed(now):
        return _("This assignment has closed.")
    if made >= (terms.attempts or MOST_ATTEMPTS):
        return _("You have used all your attempts at this question.")
    return None


def is_at_stake(
    student: Student, question: Question, terms: Terms, score: Score, now: datetime
) -> bool:
    """Whether the solution could still earn them points. With no deadline or limit, it is practice."""
    is_bounded = bool(terms.due_at or terms.attempts)
    has_all = score.points is not None and score.points + score.penalty >= round(question.points, 2)
    return is_bounded and not has_all and not barred(student, terms, score.attempts, now)


def maze_of(submission: Submission) -> Maze | None:
    """The maze that the student drew, or else the one that they were given. A scene may have none."""
    record = submission.answer if "maze" in submission.answer else submission.task
    return maze_in(record) if record["maze"] else None


def method_of(submission: Submission, question: Question) -> Method:
    """With the solver that it answered, which the question may no longer have."""
    options = question.settings["method"]
    return Method.parse(options | {"solver": submission.task.get("solver", options["solver"])})
