"""What each column of a class list holds: by its heading, or failing that by its values."""

import re
import unicodedata
from typing import NamedTuple

from webapp.words import translatable

CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"

Row = list[str]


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
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


def heading_row(rows: list[Row]) -> int | None:
    """A student may be called Nom or be in a group called Class, but has a number beside it."""
    for at, row in enumerate(rows[:10]):
        known = len(_HEADINGS & set(map(_plain, row)))
        if known > 1 or (known and not any(map(_is_identifier, row))):
            return at
    return 0 if _stands_apart(rows) else None


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the first row has words, in a language that we lack, above numbers or addresses."""
    columns = ([value for value in column if value] for column in zip(*rows[1:], strict=True))
    has_identifiers = any(column and all(map(_is_identifier, column)) for column in columns)
    return has_identifiers and not re.search(r"[\d@]", "".join(rows[0]))


def _is_identifier(value: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]*\d{3,}\w*|\d+", value) or _EMAIL.fullmatch(value))


def of_canvas(headings: Row, rows: list[Row]) -> dict[str, int]:
    """Empty unless Canvas wrote it: anyone else's “ID” would send grades to the wrong user there."""
    plain = list(map(_plain, headings))
    has_points = any("pointspossible" in map(_plain, row) for row in rows[:3])
    if "id" not in plain or not (has_points or {"sisuserid", "sisloginid"} & set(plain)):
        return {}
    names = *CANVAS_COLUMNS, "LastName", "FirstName"
    return {name: plain.index(_plain(name)) for name in names if _plain(name) in plain}


def guess(headings: Row, rows: list[Row]) -> Columns:
    """The column for each role, passing over those that the site leaves empty."""
    values = [[row[at] for row in rows if row[at]] for at in range(len(headings))]
    filled = {_plain(h): at for at, h in reversed(list(enumerate(headings))) if values[at]}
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


def _by_shape(columns: dict[int, list[str]], has_email: bool) -> Columns:
    """A number has digits and a name has none. Both differ from row to row, as a section does not."""
    varied = [at for at, values in columns.items() if len(set(values)) > len(values) / 2]
    numbers = [at for at in varied if re.search(r"\d", "".join(columns[at]))]
    if not numbers and len(varied) > 1 and not has_email:
        numbers = varied[:1]  # user names
    names = [at for at in varied if at not in numbers] or [
        at for at in columns if at not in numbers[:1]
    ]
    is_split = len(names) > 1 and " " not in columns[names[0]][0]
    return {
        "number": next(iter(numbers), None),
        "name": next(iter(names), None),
        "surname": names[1] if is_split else None,
    }


def _plain(heading: str) -> str:
    """In lower case, with no accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading.casefold()))
