"""A course's students: finding them, and changing the list one at a time."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, and_, delete, func, select, true, update
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.accounts import fold
from webapp.course.models import Account, Course, Job, Mark, Student, Submission
from webapp.course.tokens import readable_token
from webapp.fields import Form
from webapp.words import InputError, _

_EMAIL = Student.identity["email"].as_string()


@dataclass(frozen=True)
class Scope:
    """Some sections of a course, or with none, the whole class."""

    course: Course
    sections: Sequence[str] = ()

    def narrowed(self, section: str) -> Scope:
        is_within = section and (not self.sections or section in self.sections)
        return replace(self, sections=[section.replace("\0", "")]) if is_within else self

    def holds(self, student: Student) -> bool:
        is_ours = student.course_id == self.course.id and student.status != "removed"
        return is_ours and (not self.sections or student.section in self.sections)

    @property
    def everyone(self) -> ColumnElement[bool]:
        in_section = Student.section.in_(self.sections) if self.sections else true()
        return and_(Student.course_id == self.course.id, Student.status != "removed", in_section)

    @property
    def enrolled(self) -> ColumnElement[bool]:
        return and_(self.everyone, Student.status == "enrolled")


class Listed(NamedTuple):
    """As much of a student as a list shows. Thousands of these load far faster than `Student`s."""

    id: int
    number: str
    name: str
    section: str
    email: str | None
    status: str
    on_roster: bool


def listed(db: Session, which: ColumnElement[bool], search: str = "") -> list[Listed]:
    """Searched here, since SQLite knows the letter case of ASCII alone."""
    columns = [_EMAIL if name == "email" else getattr(Student, name) for name in Listed._fields]
    query = select(*columns).where(which).order_by(Student.login)
    students = list(map(Listed._make, db.connection().execute(query)))
    for word in _bare(search).split():
        students = [s for s in students if word in _bare(f"{s.number} {s.name} {s.email or ''}")]
    return students


def _bare(text: str) -> str:
    """With no capitals or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def joined(db: Session, scope: Scope) -> set[int]:
    query = (
        select(Student.id).join(Account).where(scope.everyone, Account.password_hash.is_not(None))
    )
    return set(db.scalars(query))


def sections(db: Session, scope: Scope) -> list[str]:
    query = select(Student.section).where(scope.enrolled, Student.section != "").distinct()
    return sorted(db.scalars(query))


def speller(db: Session, course: Course) -> Callable[[str], str]:
    """Gives a section's name as it was first written, so that “lab a” is no new section."""
    known = {fold(name): name for name in sections(db, Scope(course))}
    return lambda name: known.setdefault(fold(name), name)


def is_email(number: str) -> bool:
    """With no student number, an email stands in for one."""
    return "@" in number


def numbered(db: Session, course: Course, number: str) -> Student | None:
    return db.scalar(select(Student).filter_by(course_id=course.id, login=fold(number)))


def signing_in_as(db: Session, course: Course, login: str) -> Student | None:
    """By number, or else by email, which may have been their number until a later roster."""
    if (student := numbered(db, course, login)) or not is_email(login):
        return student
    return db.scalar(_with_email(course, login))


def _with_email(course: Course, email: str) -> Select[Student]:
    return select(Student).where(Scope(course).everyone, func.lower(_EMAIL) == fold(email))


def has_work(db: Session, student: Student, table: type[Submission | Mark] = Submission) -> bool:
    return db.scalar(select(table.id).filter_by(student_id=student.id).limit(1)) is not None


def form_of(student: Student) -> dict[str, str]:
    return {name: getattr(student, name) for name in ("number", "name", "email", "section")}


def add(db: Session, course: Course, form: Form) -> Student:
    student = Student(course_id=course.id, identity={}, on_roster=True)
    change(db, student, form)
    db.add(student)
    return student


def change(db: Session, student: Student, form: Form) -> None:
    number = fields.text(form, "number", _("Student number"), 100)
    email = fields.text(form, "email", _("Email"), required=False)
    student.name = fields.text(form, "name", _("Name"))
    course = db.get_one(Course, student.course_id)
    sharer = db.scalar(_with_email(course, email).where(Student.id != student.id))
    if email and sharer and fold(email) != fold(student.email):
        raise InputError(_("{name} already has that email.", name=sharer.name))
    student.section = speller(db, course)(
        fields.text(form, "section", _("Section"), required=False)
    )
    student.identity = student.identity | {"email": email}
    if student.status == "released" and fold(number) == fold(student.number):
        return  # someone else holds it now
    holder = numbered(db, course, number)
    if holder and holder is not student:
        raise InputError(
            _(
                "{name} already has that student number. To give it to someone else, first change theirs, or remove them.",
                name=holder.name,
            )
        )
    _give_number(student, number)


def _give_number(student: Student, number: str) -> None:
    student.number, student.login = number, fold(number)
    if student.status == "released":
        student.status = "dropped"


def place_to_take(db: Session, student: Student, number: str) -> Student | None:
    """The unused place on the roster that may belong to someone who joined under another number."""
    place = numbered(db, student.course, number)
    is_stray = not student.on_roster and fold(number) != fold(student.number)
    return place if place and is_stray and _is_vacant(db, place) else None


def merge(db: Session, student: Student, place: Student) -> None:
    number = place.number
    _take_listing(student, place)
    remove(db, [place.id])
    _give_number(student, number)


def _is_vacant(db: Session, student: Student) -> bool:
    password = db.scalar(select(Account.password_hash).filter_by(student_id=student.id))
    return not (password or has_work(db, student) or has_work(db, student, Mark))


def _take_listing(student: Student, place: Student) -> None:
    student.name, student.section = place.name, place.section
    student.identity, student.on_roster = place.identity, place.on_roster


def drop(db: Session, ids: Sequence[int]) -> None:
    """They can still read their work, but not add to it."""
    enrolled = update(Student).where(Student.id.in_(ids), Student.status == "enrolled")
    db.execute(enrolled.values(status="dropped"))
    db.execute(delete(Account).where(Account.student_id.in_(ids), Account.password_hash.is_(None)))


def restore(db: Session, ids: Sequence[int]) -> None:
    dropped = update(Student).where(Student.id.in_(ids), Student.status == "dropped")
    db.execute(dropped.values(status="enrolled"))


def put_on_roster(db: Session, ids: Sequence[int]) -> None:
    db.execute(
        update(Student)
        .where(Student.id.in_(ids), Student.status == "enrolled")
        .values(on_roster=True)
    )


def release(db: Session, student: Student) -> Student:
    """Set someone aside with all their work. Their number gets a new, empty place, not yet added."""
    place = Student(course_id=student.course_id, login=student.login, number=student.number)
    _take_listing(place, student)
    student.login, student.status = untypable(), "released"
    student.identity, student.on_roster = {}, False
    db.execute(delete(Account).filter_by(student_id=student.id))
    db.flush()
    return place


def remove(db: Session, ids: Sequence[int]) -> None:
    """Erase students with their work. A blank row keeps each id, which SQLite would give out again."""
    courses = select(Student.course_id).where(Student.id.in_(ids))
    db.execute(delete(Job).where(Job.course_id.in_(courses)))  # which may hold copies of it
    gone = delete(Student).where(Student.id.in_(ids)).returning(Student.id, Student.course_id)
    db.add_all(
        Student(id=id, course_id=course_id, login=untypable(), number="", name="", status="removed")
        for id, course_id in db.execute(gone).all()
    )
    db.flush()


def untypable() -> str:
    return f" {readable_token(16)}"  # folding strips the space from anything typed
