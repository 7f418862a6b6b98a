"""All of a course's work as a zip, to be kept after the course is gone. Times are in UTC."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from webapp.course import assignments, class_list, exports, scores
from webapp.course.class_list import Listed, Scope
from webapp.course.exports import Row, Sheet
from webapp.course.gradebook import Gradebook
from webapp.course.models import Appeal, Assignment, Extension, Mark, Student, Submission
from webapp.course.scores import figure

_WHO = "Student number", "Name", "Status"
Files = dict[str, str]  # by name


def write(file: IO[bytes], batches: Iterable[Files]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for batch in batches:
            for name, text in batch.items():
                archive.writestr(
                    name, text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
                )


def tables(db: Session, scope: Scope, now: datetime) -> Files:
    every = assignments.of_course(db, scope.course)
    sheet, places = Sheet.of(db, scope, every, Gradebook(db, every, now)), _places(every)
    return {
        "grades.csv": exports.grades(sheet, "plain"),
        "marks.csv": exports.as_csv(_marks(db, scope, places)),
        "extensions.csv": exports.as_csv(_extensions(db, scope)),
        "regrade-requests.csv": exports.as_csv(_appeals(db, scope, places)),
    }


def work_of(db: Session, scope: Scope, ids: list[int], now: datetime) -> Files:
    """A file for each of these students who has made an attempt."""
    every, files = assignments.of_course(db, scope.course), {}
    book, places = Gradebook(db, every, now, ids), _places(every)
    students = {s.id: s for s in class_list.listed(db, scope.everyone & Student.id.in_(ids))}
    for id, attempts in groupby(_attempts(db, list(students)), itemgetter(0)):
        lines = [*_summary(students[id], every, book, places), *_work(attempts, places)]
        name = re.sub(r"[^\w-]", "_", students[id].number)
        files[f"work/{name}-{id}.txt"] = "\n".join(lines)
    return files


def _places(every: list[Assignment]) -> dict[int, str]:
    return {q.id: assignments.heading(q) for assignment in every for q in assignment.questions}


def _of_students(db: Session, scope: Scope, table: Any) -> Iterable[Any]:
    query = select(Student.number, Student.name, Student.status, table).join_from(table, Student)
    return db.execute(query.where(scope.everyone).order_by(*table.__table__.primary_key))


def _time(moment: datetime | None) -> str:
    return moment.isoformat(" ", "seconds") if moment else ""


def _marks(db: Session, scope: Scope, places: dict[int, str]) -> Iterator[Row]:
    yield [*_WHO, "Question", "Attempt", "Points", "Comment", "Marker", "Time"]
    for *student, mark in _of_students(db, scope, Mark):
        points = "" if mark.points is None else figure(mark.points)
        given = mark.attempt or "", points, mark.comment, mark.given_by, _time(mark.given_at)
        yield [*student, places[mark.question_id], *given]


def _extensions(db: Session, scope: Scope) -> Iterator[Row]:
    yield [*_WHO, "Assignment", "Due", "Extra attempts"]
    for *student, given in _of_students(db, scope, Extension):
        title = db.get_one(Assignment, given.assignment_id).title
        if given.due_at or given.attempts:
            yield [*student, title, _time(given.due_at), given.attempts]


def _appeals(db: Session, scope: Scope, places: dict[int, str]) -> Iterator[Row]:
    yield [*_WHO, "Question", "Reason", "Time", "Answered"]
    for *student, appeal in _of_students(db, scope, Appeal):
        answered = "no" if appeal.is_open else "yes"
        yield [
            *student,
            places[appeal.question_id],
            appeal.reason,
            _time(appeal.asked_at),
            answered,
        ]


def _attempts(db: Session, students: list[int]) -> Iterable[Any]:
    """The database picks out the text, which is several times faster than parsing each row here."""
    work = Submission
    keys = work.student_id, work.question_id, work.attempt
    texts = (
        part.as_string() for part in (work.task["maze"], work.answer["maze"], work.answer["text"])
    )
    query = select(*keys, cast(work.submitted_at, Text), work.receipt, *texts)
    ours = work.student_id.in_(students)
    return db.connection().execute(query.where(ours).order_by(*keys)).yield_per(2000)


def _summary(
    student: Listed, every: list[Assignment], book: Gradebook, places: dict[int, str]
) -> Iterator[str]:
    status = "" if student.status == "enrolled" else f" ({student.status})"
    yield f"{student.number} {student.name}{status}\n"
    for assignment in every:
        for question in assignment.questions:
            score = book.on(student, question)
            grade = f"{places[question.id]}: {figure(score.points)} / {figure(question.points)}"
            yield " ".join([grade, *scores.reasons(score)])
            if score.comment:
                yield f"{score.marker}: {score.comment}"
    yield ""


def _work(attempts: Iterable[Any], places: dict[int, str]) -> Iterator[str]:
    """A maze that was given is written out once, before the attempts at it."""
    shown = None
    for _student_id, question_id, attempt, moment, receipt, given, maze, text in attempts:
        yield f"== {places[question_id]}, attempt {attempt}, {moment[:19]}+00:00, receipt {receipt}"
        if attempt == 1 or given != shown:
            yield f"Given:\n{given}"
        yield "\n".join(filter(None, ("Answer:", maze, text))) + "\n"
        shown = given
