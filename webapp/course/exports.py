"""Grades for a learning management system, and all the work as a zip."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import IO

from defusedcsv import csv
from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.course import assignments, courses
from webapp.course.grading import Scores
from webapp.course.models import Assignment, Course, Student, Submission
from webapp.course.roster import CANVAS_COLUMNS

Row = Sequence[object]
Marks = list[tuple[Student, list[str]]]


def _canvas(chosen: Sequence[Assignment], marks: Marks) -> Iterator[Row]:
    yield [*CANVAS_COLUMNS, *_titles(chosen)]
    yield ["    Points Possible", "", "", "", "", *(f"{a.points:g}" for a in chosen)]
    for student, points in _enrolled(marks):
        known = (
            student.identity
            if "ID" in student.identity
            else {"Student": student.name, "SIS User ID": student.number}
        )
        yield [*(known.get(column, "") for column in CANVAS_COLUMNS), *points]


def _moodle(chosen: Sequence[Assignment], marks: Marks) -> Iterator[Row]:
    yield ["ID number", "Email address", *_titles(chosen)]
    for student, points in _enrolled(marks):
        yield [student.number, student.identity.get("email", ""), *points]


def _plain(chosen: Sequence[Assignment], marks: Marks) -> Iterator[Row]:
    yield ["Student number", "Name", *_titles(chosen)]
    for student, points in marks:
        yield [student.number, student.name, *points]


LAYOUTS: dict[str, Callable[[Sequence[Assignment], Marks], Iterator[Row]]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "plain": _plain,
}


def grades(
    db: Session, course: Course, chosen: Sequence[Assignment], layout: str, now: datetime
) -> str:
    scores = Scores(db, chosen)

    def mark(student: Student, assignment: Assignment) -> str:
        """Missing work is 0 once it can no longer come in, and blank until then."""
        total = scores.total(student, assignment)
        if total.points is not None:
            return f"{total.points:g}"
        return (
            "0"
            if not total.awaits and scores.terms(student.id, assignment.id).is_closed(now)
            else ""
        )

    marks = [
        (student, [mark(student, a) for a in chosen]) for student in courses.students(db, course)
    ]
    return _csv(LAYOUTS[layout](chosen, marks))


def _enrolled(marks: Marks) -> Marks:
    """One user that the system does not know can abort its whole import."""
    return [entry for entry in marks if entry[0].on_roster] or marks


def _titles(chosen: Sequence[Assignment]) -> list[str]:
    titles = [assignment.title for assignment in chosen]
    return [
        f"{t} #{titles[:at].count(t) + 1}" if t in titles[:at] else t for at, t in enumerate(titles)
    ]


def _csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def write_work(db: Session, course: Course, file: IO[bytes], now: datetime) -> None:
    """The grades, and a text file for each student with every attempt that they made."""
    every = assignments.of_course(db, course)
    students = {student.id: student for student in courses.students(db, course)}
    places = {
        q.id: f"{a.title}, question {at}" for a in every for at, q in enumerate(a.questions, 1)
    }
    work = Submission
    query = select(
        work.student_id,
        work.question_id,
        work.attempt,
        work.submitted_at,
        work.receipt,
        work.task,
        work.answer,
    )
    query = query.where(work.question_id.in_(places)).order_by(
        work.student_id, work.question_id, work.attempt
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("grades.csv", grades(db, course, every, "plain", now).encode("utf-8-sig"))
        for student_id, rows in groupby(db.execute(query).yield_per(1000), lambda row: row[0]):
            student = students[student_id]
            parts = [f"{student.number} {student.name}\n"]
            for _id, question_id, attempt, moment, receipt, task, answer in rows:
                parts += (
                    f"== {places[question_id]}, attempt {attempt}, {moment.isoformat(' ', 'seconds')}, receipt {receipt}",
                    "Given:",
                    task["maze"],
                    "Answer:",
                    *answer.values(),
                    "",
                )
            name = re.sub(r"[^\w-]", "_", student.number)
            archive.writestr(f"work/{name}-{student_id}.txt", "\n".join(parts))
