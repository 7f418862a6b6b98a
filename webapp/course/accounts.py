"""Passwords and signing in, for staff and students alike."""

import secrets
import unicodedata
from datetime import datetime, timedelta
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import or_, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.models import Account, Course, Secret, Staff, Student
from webapp.fields import Form
from webapp.words import InputError, _

SHORTEST_PASSWORD = 8
FREE_TRIES = 8
WAIT = timedelta(seconds=60)  # between tries, once the free ones are spent

_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
A = TypeVar("A", Staff, Student)


def readable_token(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _letter in range(length))


def fold(login: str) -> str:
    return unicodedata.normalize("NFKC", login).replace("\0", "").strip().casefold()


def secret_key(db: Session) -> str:
    """Kept in the database, so that every server process signs cookies alike."""
    if not db.get(Secret, "cookies"):
        db.add(Secret(name="cookies", value=secrets.token_hex(32)))
        try:
            db.commit()
        except IntegrityError:
            db.rollback()
    return db.get_one(Secret, "cookies").value


def new_password(form: Form, name: str = "password") -> str:
    """The hash of the password that a form proposes."""
    password = form.get(name, "")
    if not SHORTEST_PASSWORD <= len(password) <= 200:
        raise InputError(_("A password has {count} to 200 characters.", count=SHORTEST_PASSWORD))
    return _HASHER.hash(password)


def set_password(account: Account, password_hash: str | None) -> None:
    """This ends every sign-in. With no password, a student's place is free to be joined again."""
    account.password_hash, account.stamp, account.failures = password_hash, readable_token(16), 0


def reset_password(account: Account) -> str:
    password = readable_token(12)
    set_password(account, _HASHER.hash(password))
    return password


def find_staff(db: Session, login: str) -> Staff | None:
    return db.scalar(select(Staff).filter_by(login=fold(login)))


def find_student(db: Session, course: Course, number: str) -> Student | None:
    return db.scalar(select(Student).filter_by(course_id=course.id, login=fold(number)))


def verify(db: Session, account: A | None, password: str, now: datetime) -> A:
    """Tries are counted for each account and not each address, since a class shares one."""
    wrong = InputError(_("That name or number and that password do not match."))
    if not account or not account.password_hash:
        _HASHER.hash(password[:200])  # take as long as a real check
        raise wrong
    table = type(account)
    may_try = or_(table.failures < FREE_TRIES, table.tried_at < now - WAIT)
    # Counted before the check, so that a burst of guesses cannot outrun the count.
    count = (
        update(table)
        .where(table.id == account.id, may_try)
        .values(failures=table.failures + 1, tried_at=now)
    )
    counted = db.scalar(count.returning(table.id))
    db.commit()
    if not counted:
        raise InputError(
            _("There have been too many wrong passwords. Wait a minute and try again.")
        )
    try:
        _HASHER.verify(account.password_hash, password)
    except VerificationError:
        raise wrong from None
    account.failures = 0
    db.commit()
    return account


def join(db: Session, course: Course, form: Form) -> Student:
    number, name = (
        fields.text(form, "number", _("Student number"), 100),
        fields.text(form, "name", _("Name")),
    )
    taken = InputError(
        _("That student number has already joined. Sign in, or ask your instructor to release it.")
    )
    student = find_student(db, course, number)
    if course.has_roster and not (student and student.on_roster):
        raise InputError(
            _(
                "That student number is not on this course's roster. Check it, with any leading zeros."
            )
        )
    if student and student.password_hash:
        raise taken
    claim = {"password_hash": new_password(form), "stamp": readable_token(16), "failures": 0}
    try:
        if not student:
            db.add(
                student := Student(
                    course_id=course.id, login=fold(number), number=number, name=name, **claim
                )
            )
        else:  # only if it is still free: two people may be claiming it at once
            free = update(Student).filter_by(id=student.id, password_hash=None)
            if not db.scalar(
                free.values(name=student.name if student.on_roster else name, **claim).returning(
                    Student.id
                )
            ):
                raise taken
        db.commit()
    except IntegrityError:
        raise taken from None
    return student
