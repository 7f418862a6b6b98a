"""The tables. A change here needs a migration in migrations/versions/."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry, relationship


class Moment(TypeDecorator[datetime]):
    """Stored as UTC, since SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    registry = registry(
        type_annotation_map={str: Text, datetime: Moment, float: Double, dict[str, Any]: JSON}
    )


class StoredMaze(Base):
    """The maze behind a short link."""

    __tablename__ = "stored_maze"
    id: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]
    created_at: Mapped[datetime]
    code: Mapped[str]


def _part_of(table: str, primary_key: bool = False) -> Mapped[int]:
    """Deleting a course takes everything under it along."""
    return mapped_column(
        ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key, index=True
    )


class Secret(Base):
    __tablename__ = "secret"
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Account:
    """What staff and students both have. `login` is a user name or a student number, folded."""

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str]
    name: Mapped[str]
    password_hash: Mapped[str | None]
    stamp: Mapped[str]  # in every sign-in cookie, so that changing it ends them all
    failures: Mapped[int] = mapped_column(default=0)
    tried_at: Mapped[datetime | None]


class Staff(Account, Base):
    __tablename__ = "staff"
    __table_args__ = (UniqueConstraint("login"),)
    is_instructor: Mapped[bool]  # an assistant cannot start courses or invite others


class Course(Base):
    __tablename__ = "course"
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # in its links, and not to be guessed
    name: Mapped[str]
    time_zone: Mapped[str]
    has_roster: Mapped[bool] = mapped_column(default=False)


class Membership(Base):
    __tablename__ = "membership"
    course_id: Mapped[int] = _part_of("course", primary_key=True)
    staff_id: Mapped[int] = _part_of("staff", primary_key=True)
    role: Mapped[str]  # owner or assistant
    course: Mapped[Course] = relationship()
    staff: Mapped[Staff] = relationship()


class Invitation(Base):
    __tablename__ = "invitation"
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[str]  # first, colleague, or a role in the course
    course_id: Mapped[int | None] = _part_of("course")
    expires_at: Mapped[datetime]


class Student(Account, Base):
    """A student's account belongs to one course. It has no password until they join."""

    __tablename__ = "student"
    __table_args__ = (UniqueConstraint("course_id", "login"),)
    course_id: Mapped[int] = _part_of("course")
    number: Mapped[str]
    on_roster: Mapped[bool] = mapped_column(default=False)
    identity: Mapped[dict[str, Any]] = mapped_column(default=dict)  # the roster's own columns


class Assignment(Base):
    __tablename__ = "assignment"
    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = _part_of("course")
    title: Mapped[str]
    published: Mapped[bool] = mapped_column(default=False)
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    late_days: Mapped[int] = mapped_column(default=0)
    late_percent: Mapped[int] = mapped_column(default=0)  # lost for each day begun
    attempts: Mapped[int] = mapped_column(default=0)  # for each question; 0 is no limit
    withholds_feedback: Mapped[bool] = mapped_column(default=False)
    course: Mapped[Course] = relationship()
    questions: Mapped[list["Question"]] = relationship(
        back_populates="assignment",
        order_by="Question.id",
        cascade="all, delete",
        passive_deletes=True,
    )

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


class Question(Base):
    __tablename__ = "question"
    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = _part_of("assignment")
    kind: Mapped[str]
    prompt: Mapped[str]
    points: Mapped[float]
    settings: Mapped[dict[str, Any]]
    version: Mapped[int] = mapped_column(default=1)  # of the settings
    assignment: Mapped[Assignment] = relationship(back_populates="questions")


class Extension(Base):
    __tablename__ = "extension"
    student_id: Mapped[int] = _part_of("student", primary_key=True)
    assignment_id: Mapped[int] = _part_of("assignment", primary_key=True)
    due_at: Mapped[datetime | None]
    attempts: Mapped[int]  # extra ones


class StudentTask(Base):
    """The task that one student has for one question."""

    __tablename__ = "deal"
    student_id: Mapped[int] = _part_of("student", primary_key=True)
    question_id: Mapped[int] = _part_of("question", primary_key=True)
    version: Mapped[int]
    task: Mapped[dict[str, Any]]


class Submission(Base):
    """Never changed: a trigger refuses updates."""

    __tablename__ = "submission"
    # Two requests cannot take the same attempt number, which is what holds the limit.
    __table_args__ = (UniqueConstraint("student_id", "question_id", "attempt"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    receipt: Mapped[str] = mapped_column(unique=True)
    student_id: Mapped[int] = _part_of("student")
    question_id: Mapped[int] = _part_of("question")
    attempt: Mapped[int]
    submitted_at: Mapped[datetime]
    task: Mapped[dict[str, Any]]
    answer: Mapped[dict[str, Any]]
    student: Mapped[Student] = relationship()
    question: Mapped[Question] = relationship()
    grade: Mapped["Grade"] = relationship(lazy="joined", passive_deletes=True)


class Grade(Base):
    """The automatic grade, before any penalty for lateness."""

    __tablename__ = "grade"
    submission_id: Mapped[int] = _part_of("submission", primary_key=True)
    credit: Mapped[float | None]
    version: Mapped[int]
    feedback: Mapped[dict[str, Any]]


class Override(Base):
    """Points given by hand. The latest counts, and the earlier ones stay as a record."""

    __tablename__ = "override"
    id: Mapped[int] = mapped_column(primary_key=True)
    student_id: Mapped[int] = _part_of("student")
    question_id: Mapped[int] = _part_of("question")
    points: Mapped[float | None]  # None goes back to the automatic grade
    reason: Mapped[str]
    given_by: Mapped[str]
    given_at: Mapped[datetime]


class Room(Base):
    """An instructor's run of polls, which phones follow under one short code."""

    __tablename__ = "room"
    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    staff_id: Mapped[int] = _part_of("staff")
    used_at: Mapped[datetime]


class Poll(Base):
    """One round of one question. A room's latest is the one on show."""

    __tablename__ = "poll"
    id: Mapped[int] = mapped_column(primary_key=True)
    room_id: Mapped[int] = _part_of("room")
    link: Mapped[str]  # the maze and the solver, as a link's query
    done: Mapped[int]  # the pushes and pops before the one asked for
    op: Mapped[str]
    round: Mapped[int]
    is_open: Mapped[bool]


class Vote(Base):
    __tablename__ = "vote"
    poll_id: Mapped[int] = _part_of("poll", primary_key=True)
    voter: Mapped[str] = mapped_column(primary_key=True)  # random, and known only to one browser
    row: Mapped[int]
    col: Mapped[int]
