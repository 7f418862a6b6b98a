"""A class list from Canvas, Moodle or a spreadsheet. Every value stays text."""

import csv
import io
import re
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy.orm import Session

from webapp.course import accounts, courses
from webapp.course.models import Course, Student
from webapp.fields import Form
from webapp.maze import files
from webapp.words import InputError, _, translatable

MOST_ROWS = 10_000
CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"


class Role(NamedTuple):
    label: str
    headings: tuple[str, ...]  # likeliest first, in lower case with no spaces


ROLES = {
    "number": Role(
        translatable("Student number"),
        (
            "sisuserid",
            "idnumber",
            "studentnumber",
            "studentid",
            "学号",
            "學號",
            "编号",
            "number",
            "sisloginid",
            "id",
            "username",
            "emailaddress",
            "email",
        ),
    ),
    "name": Role(
        translatable("Name, or first name"),
        ("student", "name", "fullname", "studentname", "姓名", "firstname", "名字", "名"),
    ),
    "surname": Role(translatable("Last name"), ("lastname", "surname", "姓氏", "姓")),
    "email": Role(
        translatable("Email, for Moodle"),
        ("emailaddress", "email", "电子邮件地址", "電子郵件信箱", "电子邮件", "電子郵件"),
    ),
}
_HEADINGS = {heading for role in ROLES.values() for heading in role.headings}
_FOOTER = re.compile(r"^```|[:：]|^total\b|^共|^合[计計]", re.IGNORECASE)
_CANVAS_EXTRAS = "", "Points Possible", "Student, Test", "Test Student"


class Entry(NamedTuple):
    number: str
    name: str
    identity: dict[str, str]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[tuple[int, list[str]]]  # each with its line number

    @property
    def is_canvas(self) -> bool:
        return self.headings[:2] == list(CANVAS_COLUMNS[:2])

    def guess(self) -> dict[str, int | None]:
        """The column for each role, passing over those that the site leaves empty."""
        filled = {
            _plain(h): at
            for at, h in enumerate(self.headings)
            if any(row[at] for _n, row in self.rows)
        }
        found = {
            name: next((filled[h] for h in role.headings if h in filled), None)
            for name, role in ROLES.items()
        }
        if found["number"] is None and found["name"] is None and len(self.headings) > 1:
            number = int(not any(map(str.isdigit, self.rows[0][1][0])))
            found |= {"number": number, "name": 1 - number}
        return found

    def chosen(self, form: Form) -> dict[str, int | None]:
        columns = {str(at): at for at in range(len(self.headings))}
        return {name: columns.get(form.get(name, "")) for name in ROLES}

    def entries(self, columns: dict[str, int | None]) -> list[Entry]:
        if columns["number"] is None or columns["name"] is None:
            raise InputError(_("Choose the columns that hold the student number and the name."))
        entries: dict[str, Entry] = {}
        for line, row in self.rows:
            value = {name: "" if at is None else row[at] for name, at in columns.items()}
            _check_number(value["number"], line, entries)
            identity = (
                {h: v for h, v in zip(self.headings, row, strict=True) if h in CANVAS_COLUMNS}
                if self.is_canvas
                else {}
            )
            name = f"{value['name']} {value['surname']}".strip()[:200] or value["number"]
            entries[accounts.fold(value["number"])] = Entry(
                value["number"], name, identity | {"email": value["email"]}
            )
        return list(entries.values())


def file_text(data: bytes) -> str:
    return files.to_text(data, (*files.ENCODINGS, "cp1252"), as_shown=True)


def read(text: str) -> Table:
    text = re.sub(r"\Asep=.\s*\n", "\n", text.replace("\0", ""))
    separator = max(
        ",;\t",
        key=lambda s: (
            sum(s in line for line in text.splitlines()[:50]) + text.count(s, 0, 5000) / 5000
        ),
    )
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise InputError(_("A roster has at most {count} rows.", count=MOST_ROWS))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        rows = [
            (reader.line_num, [" ".join(v.split()) for v in row[:60]])
            for row in reader
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise InputError(_("Line {line} is not a row of a table.", line=reader.line_num)) from error
    while rows and sum(map(bool, rows[0][1])) < 2:  # a title
        del rows[0]
    while rows and not any(rows[-1][1][1:]) and _FOOTER.search(rows[-1][1][0]):
        del rows[-1]
    table = _with_headings(rows) if rows else Table([], [])
    if not table.rows:
        raise InputError(
            _("No students were found. A roster has a column of numbers and a column of names.")
        )
    return table


def _with_headings(rows: list[tuple[int, list[str]]]) -> Table:
    width = max(len(row) for _line, row in rows)
    rows = [(line, row + [""] * (width - len(row))) for line, row in rows]
    top = next(
        (at for at, (_line, row) in enumerate(rows[:10]) if _HEADINGS & set(map(_plain, row))), None
    )
    if top is None and any(map(str.isdigit, "".join(rows[0][1]))):  # already a student
        return Table([_("Column {number}", number=at + 1) for at in range(width)], rows)
    headings = rows[top or 0][1]
    table = Table(
        headings, [(line, row) for line, row in rows[(top or 0) + 1 :] if row != headings]
    )
    if table.is_canvas:
        return Table(
            headings, [(line, row) for line, row in table.rows if row[0] not in _CANVAS_EXTRAS]
        )
    return table


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _check_number(number: str, line: int, earlier: dict[str, Entry]) -> None:
    if not number or len(number) > 100:
        raise InputError(_("Line {line} has no student number in that column.", line=line))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", number, re.IGNORECASE):
        raise InputError(
            _(
                "On line {line}, a spreadsheet has rounded the number to {number}. Export the list again.",
                line=line,
                number=number,
            )
        )
    if accounts.fold(number) in earlier:
        raise InputError(
            _("Line {line} repeats the student number {number}.", line=line, number=number)
        )


def _adopt_numbers(known: dict[str, Student], listed: list[str]) -> None:
    """A student who joined as 123 before the roster said 00123 keeps their account and work."""
    joined = {login.lstrip("0"): login for login in known.keys() - set(listed)}
    for login in listed:
        if login not in known and (former := joined.pop(login.lstrip("0"), None)):
            known[login] = known.pop(former)
            known[login].login = login


def apply(db: Session, course: Course, entries: list[Entry]) -> None:
    """Students who are no longer listed keep their accounts and their work."""
    known = {student.login: student for student in courses.students(db, course)}
    for student in known.values():
        student.on_roster = False
    _adopt_numbers(known, [accounts.fold(entry.number) for entry in entries])
    for number, name, identity in entries:
        login = accounts.fold(number)
        student = known.get(login) or Student(course_id=course.id, login=login, stamp="")
        student.number, student.name, student.identity, student.on_roster = (
            number,
            name,
            identity,
            True,
        )
        db.add(student)
    course.has_roster = True
    db.commit()
