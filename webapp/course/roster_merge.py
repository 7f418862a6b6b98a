"""What a roster would change in a course's class list, and making the changes that staff tick."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.course import class_list
from webapp.course.accounts import fold
from webapp.course.class_list import Scope, is_email
from webapp.course.models import Course, Student
from webapp.course.roster import Entry
from webapp.words import InputError, _, translatable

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
        is_stand_in = self.entry.doubt or is_email(self.entry.number)
        if self.student and is_stand_in and not is_email(self.student.number):
            return self.student.number
        return _fuller(self.entry.number, self.student.number if self.student else "")

    @property
    def identity(self) -> dict[str, str]:
        known = self.student.identity if self.student else {}
        return {
            name: _fuller(value, known.get(name, "")) for name, value in self.entry.identity.items()
        }

    @property
    def may_be_another(self) -> bool:
        """Whether neither the number nor the name agrees."""
        if not (student := self.student) or not student.on_roster or is_email(student.number):
            return False
        return self.number != student.number and _words(self.entry.name) != _words(student.name)

    def differences(self) -> Iterator[str]:
        if not (student := self.student):
            return
        entry = self.entry
        before = class_list.form_of(student) | student.identity
        after = {"number": self.number, "name": entry.name, "section": entry.section}
        for name, value in (after | self.identity).items():
            if value and value != before.get(name) and name not in ("Student", "Section"):
                label = _(_LABELS[name]) if name in _LABELS else name
                yield f"{label}: {before.get(name) or '–'} → {value}"
        if student.status == "dropped":
            yield _("Was dropped, and comes back.")
        elif not student.on_roster:
            yield _("Joined before being listed.")


def _fuller(new: str, old: str) -> str:
    """A spreadsheet drops leading zeros."""
    return old if new and new.rjust(len(old), "0") == old else new


def _words(name: str) -> set[str]:
    return set(fold(name).replace(",", " ").split())


@dataclass
class Plan:
    course: Course
    added: list[Match]
    changed: list[Match]
    unchanged: list[Match]
    unusable: list[Entry]
    absent: list[Student]  # enrolled, but not in the file

    @property
    def is_partial(self) -> bool:
        """A file that leaves out most of the class is more likely one section, or a latecomer."""
        return len(self.absent) >= len(self.changed) + len(self.unchanged)

    @property
    def is_addition(self) -> bool:
        """Such a file adds to a class that joined by itself, and does not stand for the whole of it."""
        rows = len(self.added) + len(self.changed) + len(self.unchanged)
        return len(self.absent) > rows and not self.course.has_roster

    @property
    def changing_section(self) -> list[int]:
        return [s.id for entry, s in self.changed if s and entry.section not in ("", s.section)]


class _Identifiers(NamedTuple):
    """The surest first."""

    canvas_id: str
    number: str
    email: str
    login: str
    unpadded: str  # finds someone who joined as 123 before the roster said 00123

    @classmethod
    def of(cls, person: Entry | Student) -> _Identifiers:
        number, known = person.number, person.identity
        login = known.get("SIS Login ID") or number
        email = known.get("email") or (login if is_email(login) else "")
        return cls(*map(fold, (known.get("ID", ""), number, email, login, number.lstrip("0"))))


def plan(db: Session, course: Course, entries: list[Entry]) -> Plan:
    query = select(Student).where(Scope(course).everyone, Student.status != "released")
    students = list(db.scalars(query.order_by(Student.login)))
    spell = class_list.speller(db, course)
    usable = [entry._replace(section=spell(entry.section)) for entry in entries if entry.is_usable]
    matches = _matches(usable, students)
    matched = {match.student for match in matches}
    differing = {match.student for match in matches if any(match.differences())}
    return Plan(
        course,
        added=[match for match in matches if not match.student],
        changed=[match for match in matches if match.student in differing],
        unchanged=[match for match in matches if match.student and match.student not in differing],
        unusable=[entry for entry in entries if not entry.is_usable],
        absent=[s for s in students if s.status == "enrolled" and s not in matched],
    )


def _matches(entries: list[Entry], students: list[Student]) -> list[Match]:
    """Each student goes to one row at most, and an identifier that two students share to none."""
    unmatched = {student: _Identifiers.of(student) for student in students}
    rows = {entry.line: _Identifiers.of(entry) for entry in entries}
    found: dict[int, Student] = {}
    for kind in _Identifiers._fields:
        holders: dict[str, list[Student]] = {}
        for student, identifiers in unmatched.items():
            holders.setdefault(getattr(identifiers, kind), []).append(student)
        for line, identifiers in rows.items():
            value = getattr(identifiers, kind)
            if value and line not in found and len(holders.get(value, [])) == 1:
                found[line] = holders[value].pop()
                del unmatched[found[line]]
    return [Match(entry, found.get(entry.line)) for entry in entries]


def apply(db: Session, plan: Plan, lines: Collection[int], drops: Collection[int]) -> None:
    """Only the ticked rows and drops."""
    ticked = [match for match in plan.added + plan.changed if match.entry.line in lines]
    class_list.drop(db, [student.id for student in plan.absent if student.id in drops])
    if plan.is_addition:
        class_list.put_on_roster(db, [student.id for student in plan.absent])
    if not plan.course.has_roster:
        plan.course.has_roster, plan.course.joining = True, "code"
    for match in ticked:
        if match.student and match.student.login != fold(match.number):
            match.student.login = class_list.untypable()  # two may be swapping numbers
    try:
        db.flush()
        db.add_all([_merged(plan.course, match) for match in ticked])
        db.flush()
    except IntegrityError:
        raise InputError(
            _(
                "Two students would have the same number. Tick both rows, or first edit the one who is not in this file."
            )
        ) from None


def _merged(course: Course, match: Match) -> Student:
    """A value that the file lacks stays as it was."""
    entry, number = match.entry, match.number
    student = match.student or Student(course_id=course.id, number="", section="", identity={})
    former = {"email": student.number} if is_email(student.number) else {}  # they sign in with it
    student.identity = former | {k: v for k, v in student.identity.items() if v} | match.identity
    student.number, student.login, student.name = number, fold(number), entry.name
    student.section = entry.section or student.section
    student.status, student.on_roster = "enrolled", True
    return student
