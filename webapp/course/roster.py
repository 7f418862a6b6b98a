"""Reading a class list from Canvas, Moodle or a spreadsheet. Every value stays text."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from webapp.course import roster_columns
from webapp.course.accounts import fold
from webapp.course.roster_columns import ROLES, Columns
from webapp.fields import Form
from webapp.maze import files
from webapp.words import InputError, _

MOST_STUDENTS = 10_000

_FOOTER = re.compile(r"^```|[:：]|^total\b|^共|^合[计計]", re.IGNORECASE)
_HAN = re.compile(r"[\u3400-\u9fff]+")
_CANVAS_EXTRAS = "", "points possible", "student, test", "test student"


class Entry(NamedTuple):
    line: int
    number: str  # or failing that, whatever else identifies them
    name: str
    section: str
    identity: dict[str, str]  # with no empty value
    doubt: str = ""  # why staff should look at this row
    is_usable: bool = True


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[tuple[int, list[str]]]  # each with its line number
    canvas: dict[str, int] = field(default_factory=dict)  # where Canvas's own columns are

    def guess(self) -> Columns:
        return roster_columns.guess(self.headings, [row for _line, row in self.rows])

    def chosen(self, form: Form) -> Columns:
        columns = {str(at): at for at in range(len(self.headings))}
        return {name: columns.get(form.get(name, "")) for name in ROLES}

    def entries(self, columns: Columns) -> list[Entry]:
        if columns["name"] is None or (columns["number"] is None and columns["email"] is None):
            raise InputError(
                _("Choose the columns that hold the name, and the student number or the email.")
            )
        entries, lines = [], dict[str, int]()
        for line, row in self.rows:
            value = {name: "" if at is None else row[at][:200] for name, at in columns.items()}
            entry = _entry(
                line, value, _canvas_identity(self.canvas, row), columns["number"] is not None
            )
            if entry.is_usable and (first := lines.setdefault(fold(entry.number), line)) != line:
                entry = entry._replace(
                    doubt=_("Repeats the number on line {line}.", line=first), is_usable=False
                )
            entries.append(entry)
        return entries


def _canvas_identity(columns: dict[str, int], row: list[str]) -> dict[str, str]:
    identity = {name: row[at][:200] for name, at in columns.items()}
    if "LastName" in identity:
        identity["Student"] = f"{identity.pop('LastName')}, {identity.pop('FirstName')}".strip(", ")
    return identity


def _entry(line: int, value: dict[str, str], canvas: dict[str, str], has_numbers: bool) -> Entry:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", value["number"], re.IGNORECASE):
        raise InputError(
            _(
                "On line {line}, a spreadsheet has rounded the number to {number}. Export the list again.",
                line=line,
                number=value["number"],
            )
        )
    identity = {name: text for name, text in (canvas | {"email": value["email"]}).items() if text}
    number = value["number"] or value["email"] or identity.get("SIS Login ID", "")
    is_han = _HAN.fullmatch(value["surname"] + value["name"])
    name = (
        value["surname"] + value["name"]
        if is_han
        else f"{value['name']} {value['surname']}".strip()
    )
    entry = Entry(line, number, name[:200] or number, value["section"], identity)
    if not number or len(number) > 100:
        return entry._replace(doubt=_("Has no student number or email."), is_usable=False)
    if has_numbers and not value["number"]:
        return entry._replace(doubt=_("Has no student number: perhaps a teacher or a guest."))
    return entry


def file_text(data: bytes) -> str:
    return files.to_text(data, (*files.ENCODINGS, "cp1252"), as_shown=True)


def read(text: str) -> Table:
    text = re.sub(r"\Asep=.\s*\n", "\n", text.replace("\0", ""))
    top = text.splitlines()[:50]
    separator = max(
        ",;\t", key=lambda s: sum(s in line for line in top) + text.count(s, 0, 5000) / 5000
    )
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    filled = (row for row in reader if "".join(row).strip())
    try:  # no more is read than could fit, with a title and headings above it
        rows = [
            (reader.line_num, list(map(_tidy, row[:60])))
            for row in islice(filled, MOST_STUDENTS + 100)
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
    if len(table.rows) > MOST_STUDENTS:
        raise InputError(_("A roster has at most {count} students.", count=MOST_STUDENTS))
    return table


def _tidy(value: str) -> str:
    """A script that has handled a column of ids with a gap in it writes 7001 as 7001.0."""
    return re.sub(r"\A(\d+)\.0\Z", r"\1", " ".join(value.split()))


def _with_headings(rows: list[tuple[int, list[str]]]) -> Table:
    width = max(len(row) for _line, row in rows)
    rows = [(line, row + [""] * (width - len(row))) for line, row in rows]
    top = roster_columns.heading_row([row for _line, row in rows])
    if top is None:
        return Table([_("Column {number}", number=at + 1) for at in range(width)], rows)
    headings, below = rows[top][1], rows[top + 1 :]
    canvas = roster_columns.of_canvas(headings, [row for _line, row in below])
    students = [
        (n, row) for n, row in below if row != headings and not _is_canvas_extra(row, canvas)
    ]
    return Table(headings, students, canvas)


def _is_canvas_extra(row: list[str], columns: dict[str, int]) -> bool:
    return _canvas_identity(columns, row).get("Student", "?").casefold() in _CANVAS_EXTRAS
