"""Who people are, and apart from that, how they prove it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.course.models.base import Base, part_of


class Staff(Base):
    __tablename__ = "staff"
    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(unique=True)  # a user name, folded
    name: Mapped[str]
    is_instructor: Mapped[bool]  # an assistant cannot start courses or invite others


class Course(Base):
    __tablename__ = "course"
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # in its links, and not to be guessed
    name: Mapped[str]
    time_zone: Mapped[str]
    has_roster: Mapped[bool] = mapped_column(default=False)
    joining: Mapped[str] = mapped_column(default="anyone")  # a key of joining.WAYS


class Membership(Base):
    __tablename__ = "membership"
    course_id: Mapped[int] = part_of("course", primary_key=True)
    staff_id: Mapped[int] = part_of("staff", primary_key=True)
    role: Mapped[str]  # owner or assistant
    sections: Mapped[list[str]] = mapped_column(default=list)  # with none, the whole class
    course: Mapped[Course] = relationship()
    staff: Mapped[Staff] = relationship()


class Invitation(Base):
    __tablename__ = "invitation"
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[str]  # first, colleague, or a role in the course
    course_id: Mapped[int | None] = part_of("course")
    expires_at: Mapped[datetime]
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))  # who made it, if known
    staff: Mapped[Staff | None] = relationship()


class Student(Base):
    """One person in one course. Their work hangs on this row, and never passes to another."""

    __tablename__ = "student"
    __table_args__ = (UniqueConstraint("course_id", "login"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = part_of("course")
    login: Mapped[str]  # their number, folded
    number: Mapped[str]
    name: Mapped[str]
    section: Mapped[str] = mapped_column(default="")
    status: Mapped[str] = mapped_column(default="enrolled")  # or dropped, released or removed
    on_roster: Mapped[bool] = mapped_column(default=False)  # listed by staff, not by themselves
    identity: Mapped[dict[str, Any]] = mapped_column(default=dict)  # email, and Canvas's columns
    course: Mapped[Course] = relationship()

    @property
    def email(self) -> str:
        return str(self.identity.get("email", ""))


class Tries:
    """Wrong passwords since the last right one."""

    id: Mapped[int] = mapped_column(primary_key=True)
    failures: Mapped[int] = mapped_column(default=0)
    tried_at: Mapped[datetime | None]


def _held_by(table: str) -> Mapped[int | None]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), unique=True)


class Account(Tries, Base):
    """The credentials of one member of staff or one student. They can go, and the person stay."""

    __tablename__ = "account"
    staff_id: Mapped[int | None] = _held_by("staff")
    student_id: Mapped[int | None] = _held_by("student")
    password_hash: Mapped[str | None]  # None until they join
    code: Mapped[str | None] = mapped_column(unique=True)  # sets the password, once
    code_expires_at: Mapped[datetime | None]
    staff: Mapped[Staff | None] = relationship(lazy="joined")
    student: Mapped[Student | None] = relationship(lazy="joined")


class SignIn(Tries, Base):
    """One account in one browser. Once it has ended, it still shows that the browser is known."""

    __tablename__ = "sign_in"
    __table_args__ = (UniqueConstraint("browser_hash", "account_id"),)
    account_id: Mapped[int] = part_of("account")
    browser_hash: Mapped[str]
    token_hash: Mapped[str] = mapped_column(unique=True)
    ends_at: Mapped[datetime]
    account: Mapped[Account] = relationship(lazy="joined")
