"""What a roster would change in a course's class list, and making the changes that staff tick."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.course import class_list
from webapp.course.accounts import fold
from webapp.course.class_list import Scope
from webapp.course.models import Course, Student
from webapp.course.roster import Entry
from webapp.words import _, translatable

_LABELS = {
    "number": translatable("Student number"),
    "name": translatable("Name"),
    "section": translatable("Section"),
    "email": translatable("Email"),
}


class Match(NamedTuple):
    entry: Entry
    student: Student | None

    @property
    def number(self) -> str:
        """A row that is known only by its email or login does not replace a real number."""
        is_stand_in = self.entry.doubt or "@" in self.entry.number
        keeps = self.student and is_stand_in and "@" not in self.student.number
        return self.student.number if self.student and keeps else self.entry.number

    def differences(self) -> Iterator[str]:
        if not (student := self.student):
            return
        entry = self.entry
        before = class_list.form_of(student) | student.identity
        after = {"number": self.number, "name": entry.name, "section": entry.section}
        for name, value in (after | entry.identity).items():
            if value and value != before.get(name) and name not in ("Student", "Section"):
                label = _(_LABELS[name]) if name in _LABELS else name
                yield f"{label}: {before.get(name) or '–'} → {value}"
        if student.status == "dropped":
            yield _("Was dropped, and comes back.")
        elif not student.on_roster:
            yield _("Joined before being listed.")


@dataclass
class Plan:
    added: list[Match]
    changed: list[Match]
    unchanged: list[Match]
    unusable: list[Entry]
    absent: list[Student]  # enrolled, but not in the file

    @property
    def is_partial(self) -> bool:
        """A file that leaves out most of the class is more likely one section, or a latecomer."""
        return len(self.absent) >= len(self.changed) + len(self.unchanged)


def plan(db: Session, course: Course, entries: list[Entry]) -> Plan:
    query = select(Student).where(Scope(course).everyone, Student.status != "released")
    students = list(db.scalars(query.order_by(Student.login)))
    matches = _matches([entry for entry in entries if entry.is_usable], students)
    result = Plan([], [], [], [entry for entry in entries if not entry.is_usable], [])
    for match in matches:
        is_changed = any(match.differences())
        (
            result.changed if is_changed else result.unchanged if match.student else result.added
        ).append(match)
    matched = {match.student for match in matches}
    result.absent = [s for s in students if s.status == "enrolled" and s not in matched]
    return result


def _identifiers(number: str, identity: dict[str, str]) -> list[str]:
    """The surest first. The last finds someone who joined as 123 before the roster said 00123."""
    email = identity.get("email") or identity.get("SIS Login ID") or number
    login = identity.get("SIS Login ID") or number
    found = number, identity.get("ID", ""), email if "@" in email else "", login, number.lstrip("0")
    return [fold(value) for value in found]


def _matches(entries: list[Entry], students: list[Student]) -> list[Match]:
    """Each student goes to one row at most, and a doubtful identifier to none."""
    theirs = {s: _identifiers(s.number, s.identity) for s in students}
    rows = {entry.line: _identifiers(entry.number, entry.identity) for entry in entries}
    found: dict[int, Student] = {}
    for kind in range(len(_identifiers("", {}))):
        free: dict[str, list[Student]] = {}
        for student, identifiers in theirs.items():
            free.setdefault(identifiers[kind], []).append(student)
        for line, identifiers in rows.items():
            holders = free.get(identifiers[kind], [])
            if identifiers[kind] and line not in found and len(holders) == 1:
                found[line] = holders.pop()
                del theirs[found[line]]
    return [Match(entry, found.get(entry.line)) for entry in entries]


def apply(
    db: Session, course: Course, plan: Plan, lines: Collection[int], drops: Collection[int]
) -> list[int]:
    """Only the ticked rows and drops. Gives the students whose section changed."""
    moved = []
    for match in plan.added + plan.changed:
        if match.entry.line in lines:
            if match.student and match.entry.section not in ("", match.student.section):
                moved.append(match.student.id)
            db.add(_merged(course, match))
    class_list.drop(db, [student.id for student in plan.absent if student.id in drops])
    if not course.has_roster:
        course.has_roster, course.joining = True, "code"
    return moved


def _merged(course: Course, match: Match) -> Student:
    """A value that the file lacks stays as it was."""
    entry, number = match.entry, match.number
    student = match.student or Student(course_id=course.id, number="", section="", identity={})
    former = {"email": student.number} if "@" in student.number else {}  # they sign in with it
    student.identity = former | {k: v for k, v in student.identity.items() if v} | entry.identity
    student.number, student.login, student.name = number, fold(number), entry.name
    student.section, student.status, student.on_roster = (
        entry.section or student.section,
        "enrolled",
        True,
    )
    return student
