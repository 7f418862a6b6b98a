"""Reading a class list from Canvas, Moodle or a spreadsheet. Every value stays text."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from webapp.course.accounts import fold
from webapp.fields import Form
from webapp.maze import files
from webapp.words import InputError, _, translatable

MOST_STUDENTS = 10_000
CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"


class Role(NamedTuple):
    label: str
    headings: str  # likeliest first, as `_plain` spells them


ROLES = {
    "number": Role(
        translatable("Student number"),
        "sisuserid idnumber studentnumber studentid studentno 学号 學號 编号 編號 学籍番号 idnummer matrikelnummer numerodeid"
        " numerodidentification numerodeidentificacao number sisloginid id username anmeldename nombredeusuario",
    ),
    "name": Role(
        translatable("Name, or first name"),
        "student firstname givenname vorname prenom nombre nome voornaam name fullname studentname 姓名 名字 名",
    ),
    "surname": Role(
        translatable("Last name"),
        "lastname surname familyname nachname nomdefamille nom apellidos sobrenome cognome achternaam 姓氏 姓",
    ),
    "email": Role(
        translatable("Email"),
        "emailaddress email emailadresse 电子邮件地址 電子郵件信箱 电子邮件 電子郵件 邮箱",
    ),
    "section": Role(
        translatable("Section"),
        "section groups group gruppen gruppe groupes groupe grupos grupo gruppi groepen class 班级 班級 小组 分組 群組",
    ),
}
Columns = dict[str, int | None]

_HEADINGS = {heading for role in ROLES.values() for heading in role.headings.split()}
_FOOTER = re.compile(r"^```|[:：]|^total\b|^共|^合[计計]", re.IGNORECASE)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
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

    @property
    def is_canvas(self) -> bool:
        plain = set(map(_plain, self.headings))
        return {"id", "section"} <= plain and bool(plain & {"student", "sisloginid", "sisuserid"})

    def guess(self) -> Columns:
        """The column for each role, passing over those that the site leaves empty."""
        values = [
            [row[at] for _line, row in self.rows if row[at]] for at in range(len(self.headings))
        ]
        filled = {_plain(h): at for at, h in reversed(list(enumerate(self.headings))) if values[at]}
        found = {
            name: next((filled[h] for h in role.headings.split() if h in filled), None)
            for name, role in ROLES.items()
        }
        if found["name"] is None:
            found |= {"name": found["surname"], "surname": None}
        spare = [at for at, column in enumerate(values) if column and at not in found.values()]
        emails = [at for at in spare if all(map(_EMAIL.fullmatch, values[at]))]
        if found["email"] is None and emails:
            found["email"] = emails[0]
        if found["number"] is None and found["name"] is None:
            found |= _by_shape({at: values[at] for at in spare if at not in emails}, bool(emails))
        return found

    def chosen(self, form: Form) -> Columns:
        columns = {str(at): at for at in range(len(self.headings))}
        return {name: columns.get(form.get(name, "")) for name in ROLES}

    def entries(self, columns: Columns) -> list[Entry]:
        if columns["name"] is None or (columns["number"] is None and columns["email"] is None):
            raise InputError(
                _("Choose the columns that hold the name, and the student number or the email.")
            )
        canvas = self.canvas_columns()
        entries, lines = [], dict[str, int]()
        for line, row in self.rows:
            value = {name: "" if at is None else row[at][:200] for name, at in columns.items()}
            entry = _entry(
                line, value, _canvas_identity(canvas, row), columns["number"] is not None
            )
            if entry.is_usable and (first := lines.setdefault(fold(entry.number), line)) != line:
                entry = entry._replace(
                    doubt=_("Repeats the number on line {line}.", line=first), is_usable=False
                )
            entries.append(entry)
        return entries

    def canvas_columns(self) -> dict[str, int]:
        plain = list(map(_plain, self.headings)) if self.is_canvas else []
        names = *CANVAS_COLUMNS, "LastName", "FirstName"
        return {name: plain.index(_plain(name)) for name in names if _plain(name) in plain}


def _by_shape(columns: dict[int, list[str]], has_email: bool) -> Columns:
    """With no headings to go by: a number has digits and differs in every row, and a name has none."""
    with_digits = [at for at, values in columns.items() if re.search(r"\d", "".join(values))]
    numbers = [at for at in with_digits if len(set(columns[at])) > len(columns[at]) / 2]
    words = [at for at in columns if at not in with_digits]
    number = numbers[0] if numbers else words.pop(0) if len(words) > 1 and not has_email else None
    names = words or [at for at in columns if at != number]
    is_split = (
        len(words) > 1
        and len(set(columns[words[1]])) > len(columns[words[1]]) / 2
        and " " not in columns[words[0]][0]
    )
    return {
        "number": number,
        "name": next(iter(names), None),
        "surname": words[1] if is_split else None,
    }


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
    separator = max(
        ",;\t",
        key=lambda s: (
            sum(s in line for line in text.splitlines()[:50]) + text.count(s, 0, 5000) / 5000
        ),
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
    top = next(
        (at for at, (_line, row) in enumerate(rows[:10]) if _HEADINGS & set(map(_plain, row))), None
    )
    if top is None and not _stands_apart([row for _line, row in rows]):
        return Table([_("Column {number}", number=at + 1) for at in range(width)], rows)
    headings = rows[top or 0][1]
    canvas = Table(headings, []).canvas_columns()
    below = rows[(top or 0) + 1 :]
    return Table(
        headings,
        [(n, row) for n, row in below if row != headings and not _is_canvas_extra(row, canvas)],
    )


def _stands_apart(rows: list[list[str]]) -> bool:
    """Whether a first row in unknown words is headings: it has words above numbers or addresses."""

    def is_identifier(value: str) -> bool:
        return bool(re.search(r"\d{3}|^\d+$", value) or _EMAIL.fullmatch(value))

    columns = ([value for value in column if value] for column in zip(*rows[1:], strict=True))
    has_identifiers = any(column and all(map(is_identifier, column)) for column in columns)
    return has_identifiers and not re.search(r"[\d@]", "".join(rows[0]))


def _is_canvas_extra(row: list[str], columns: dict[str, int]) -> bool:
    return _canvas_identity(columns, row).get("Student", "?").casefold() in _CANVAS_EXTRAS


def _plain(heading: str) -> str:
    """In lower case, with no accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading.casefold()))
