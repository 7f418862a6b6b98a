"""Grades as CSV: for Canvas, for Moodle, and for a spreadsheet."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from defusedcsv import csv
from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.course import assignments
from webapp.course.class_list import Scope, is_email
from webapp.course.gradebook import Gradebook
from webapp.course.models import Assignment, Student
from webapp.course.roster_columns import CANVAS_COLUMNS
from webapp.course.scores import Total, figure

Row = Sequence[object]


class Line(NamedTuple):
    student: Student
    totals: list[Total]

    @property
    def points(self) -> list[str]:
        return ["" if total.points is None else figure(total.points) for total in self.totals]


class Sheet(NamedTuple):
    assignments: list[Assignment]
    titles: list[str]  # distinct within the course, since an LMS goes by them
    lines: list[Line]

    @classmethod
    def of(cls, db: Session, scope: Scope, chosen: list[Assignment], book: Gradebook) -> Sheet:
        students = db.scalars(select(Student).where(scope.enrolled).order_by(Student.login))
        every = assignments.of_course(db, scope.course)
        titles = dict(zip(every, _distinct(a.title for a in every), strict=True))
        lines = [Line(s, [book.total(s, a) for a in chosen]) for s in students]
        return cls(chosen, [titles[a] for a in chosen], lines)

    def only(self, columns: Sequence[int]) -> Sheet:
        lines = [Line(student, [totals[at] for at in columns]) for student, totals in self.lines]
        return Sheet(
            [self.assignments[at] for at in columns], [self.titles[at] for at in columns], lines
        )


class LmsFile(NamedTuple):
    """Its grades, and how many students it leaves out for each reason."""

    sheet: Sheet
    unknown: int
    awaiting: int
    ungraded: int


def lms_file(sheet: Sheet, layout: str) -> LmsFile:
    """With no blank, which would erase a grade there, and no total that awaits marks."""
    known = _known(sheet, layout)
    marked = [line for line in known if not any(total.awaits for total in line.totals)]
    whole = [line for line in marked if all(total.points is not None for total in line.totals)]
    left_out = len(sheet.lines) - len(known), len(known) - len(marked), len(marked) - len(whole)
    return LmsFile(sheet._replace(lines=whole), *left_out)


def lms_files(sheet: Sheet, layout: str) -> list[LmsFile]:
    """Assignments share a file only if it holds the same students for each."""
    groups: dict[object, list[int]] = {}
    for at in range(len(sheet.assignments)):
        held = lms_file(sheet.only([at]), layout).sheet.lines
        groups.setdefault(tuple(line.student.id for line in held) or at, []).append(at)
    return [lms_file(sheet.only(columns), layout) for columns in groups.values()]


def _known(sheet: Sheet, layout: str) -> list[Line]:
    """One user that an LMS does not know can abort its import. Moodle finds all by one identifier."""
    has_roster = sheet.assignments[0].course.has_roster
    lines = [line for line in sheet.lines if line.student.on_roster or not has_roster]
    if layout != "moodle":
        return lines
    emails = Counter(_email(line.student).casefold() for line in lines)
    by_email = [
        line
        for line in lines
        if emails[_email(line.student).casefold()] == 1 and _email(line.student)
    ]
    return max(by_email, [line for line in lines if _has_id(line.student)], key=len)


def _has_id(student: Student) -> bool:
    return not is_email(student.number)


def _email(student: Student) -> str:
    return student.email or ("" if _has_id(student) else student.number)


def _canvas(sheet: Sheet) -> Iterator[Row]:
    yield [*CANVAS_COLUMNS, *map(_canvas_title, sheet.titles)]
    yield ["    Points Possible", "", "", "", "", *(figure(a.points) for a in sheet.assignments)]
    for line in sheet.lines:
        student, known = line.student, line.student.identity
        if "ID" not in known:
            column = "SIS User ID" if _has_id(student) else "SIS Login ID"
            known = {"Student": student.name, column: student.number, "Section": student.section}
        yield [*(known.get(column, "") for column in CANVAS_COLUMNS), *line.points]


def _canvas_title(title: str) -> str:
    """Canvas takes a closing “(2)” for its own assignment 2, and drops what looks like its totals."""
    title = re.sub(r"\((\d+)\)$", r"[\1]", title)
    return re.sub("(Current|Final|Override) (Score|Points|Grade)", r"\1-\2", title)


def _moodle(sheet: Sheet) -> Iterator[Row]:
    """Its form takes the first column for its own user ids unless told, so no number may be first."""
    students = [line.student for line in sheet.lines]
    has_emails = len({_email(student).casefold() for student in students} - {""}) == len(students)
    columns: dict[str, Callable[[Student], str]] = (
        {"Email address": _email} if has_emails else {"Name": lambda s: s.name}
    )
    if all(map(_has_id, students)):
        columns["ID number"] = lambda s: s.number
    yield [*columns, *sheet.titles]
    for line in sheet.lines:
        yield [*(value(line.student) for value in columns.values()), *line.points]


def _plain(sheet: Sheet) -> Iterator[Row]:
    titles = sheet.titles
    yield ["Student number", "Name", *titles, "Section", "Awaits marking"]
    for line in sheet.lines:
        awaiting = (title for title, total in zip(titles, line.totals, strict=True) if total.awaits)
        student = line.student
        yield [student.number, student.name, *line.points, student.section, "; ".join(awaiting)]


LAYOUTS: dict[str, Callable[[Sheet], Iterator[Row]]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "plain": _plain,
}


def grades(sheet: Sheet, layout: str) -> str:
    return as_csv(LAYOUTS[layout](sheet if layout == "plain" else lms_file(sheet, layout).sheet))


def _distinct(titles: Iterable[str]) -> list[str]:
    every = list(titles)
    return [
        f"{t} #{every[:at].count(t) + 1}" if t in every[:at] else t for at, t in enumerate(every)
    ]


def as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
