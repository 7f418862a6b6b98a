"""How a student gets an account: with a personal code, or where the course allows, by number."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import accounts, class_list, courses
from webapp.course.class_list import Scope
from webapp.course.models import Account, Course, Student
from webapp.fields import Form
from webapp.words import InputError, _, translatable

WAYS = {
    "anyone": translatable("Open: anyone with the link"),
    "code": translatable("Closed: only with a personal code"),
    "listed": translatable("By number: anyone who knows one on the list"),
}


def by_number(db: Session, course: Course, form: Form) -> Account:
    number = fields.text(form, "number", _("Student number"), 100)
    name, password_hash = fields.text(form, "name", _("Name")), accounts.new_password(form)
    courses.lock(db, course)
    student = class_list.numbered(db, course, number)
    account = accounts.of(db, student)
    if course.joining == "code":
        raise InputError(_("Joining this course takes a personal code. Ask its staff for yours."))
    if account and account.password_hash:
        raise InputError(
            _(
                "That student number has already joined. Sign in, or ask the course's staff for help."
            )
        )
    if course.joining == "listed" and not (student and student.on_roster):
        raise InputError(
            _(
                "That student number is not on this course's roster. Check it, with any leading zeros."
            )
        )
    if student and (
        student.status != "enrolled" or (student.on_roster and course.joining != "listed")
    ):
        raise InputError(_("That student number takes a personal code. Ask the course's staff."))
    if student:
        student = _as_newcomer(db, student)
    else:
        student = Student(course=course, login=accounts.fold(number), number=number)
    if not student.on_roster:
        student.name = name
    return _with_password(db, student, password_hash)


def by_code(db: Session, account: Account, form: Form, now: datetime) -> Account:
    """For joining and for a forgotten password alike."""
    password_hash, code = accounts.new_password(form), account.code or ""
    if account.student:
        courses.lock(db, account.student.course)
        account = accounts.with_code(db, code, now)  # it may have been used meanwhile
    if account.student and not account.password_hash:
        return _with_password(db, _as_newcomer(db, account.student), password_hash)
    accounts.set_password(db, account, password_hash)
    return account


def _as_newcomer(db: Session, student: Student) -> Student:
    """Work under a number that has no password was done by whoever held the number before."""
    return class_list.release(db, student) if class_list.has_work(db, student) else student


def _with_password(db: Session, student: Student, password_hash: str) -> Account:
    db.add(student)
    db.flush()
    account = accounts.of(db, student) or Account(student=student)
    accounts.set_password(db, account, password_hash)
    return account


def new_code(db: Session, student: Student, now: datetime) -> None:
    courses.lock(db, db.get_one(Course, student.course_id))
    if student.status == "released":
        raise InputError(_("Give this student a number of their own first."))
    account = accounts.of(db, student) or Account(student=student)
    accounts.issue_code(account, now)
    db.add(account)


def codes(db: Session, scope: Scope, now: datetime) -> list[tuple[Student, str]]:
    """For all who have yet to join. A code that was given out before stays the same."""
    courses.lock(db, scope.course)
    query = select(Student, Account).outerjoin(Account, Account.student_id == Student.id)
    waiting = query.where(scope.enrolled, Account.password_hash.is_(None))
    found = []
    for student, held in db.execute(waiting.order_by(Student.section, Student.login)).all():
        account = held or Account(student_id=student.id)
        found.append((student, account.code or accounts.issue_code(account, now)))
        db.add(account)
    return found
