"""What staff make of the work, and the scores that follow."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.course.models.base import Base, part_of
from webapp.course.models.people import Staff
from webapp.course.models.work import OnePerAnswer


class Mark(Base):
    """Points by hand, and a comment. The latest counts, and the earlier ones stay as a record."""

    __tablename__ = "override"
    id: Mapped[int] = mapped_column(primary_key=True)
    student_id: Mapped[int] = part_of("student")
    question_id: Mapped[int] = part_of("question")
    attempt: Mapped[int]  # the one that was read, or 0 if there was none
    seen: Mapped[int]  # how many attempts there were to read
    points: Mapped[float | None]  # None leaves the automatic grade
    comment: Mapped[str]
    given_by: Mapped[str]
    given_at: Mapped[datetime]


class Appeal(Base):
    """A student's request for a regrade. The next mark answers it."""

    __tablename__ = "appeal"
    id: Mapped[int] = mapped_column(primary_key=True)
    student_id: Mapped[int] = part_of("student")
    question_id: Mapped[int] = part_of("question")
    reason: Mapped[str]
    asked_at: Mapped[datetime]
    is_open: Mapped[bool]


class Claim(OnePerAnswer, Base):
    """An answer that someone has open for marking."""

    __tablename__ = "claim"
    staff_id: Mapped[int] = part_of("staff")
    ends_at: Mapped[datetime]
    staff: Mapped[Staff] = relationship()


class StoredScore(OnePerAnswer, Base):
    """A `scores.Score`. Only `gradebook.refresh` writes these, and it can make them all again."""

    __tablename__ = "score"
    points: Mapped[float | None]
    attempt: Mapped[int]
    attempts: Mapped[int]
    days_late: Mapped[int]
    penalty: Mapped[float]
    by_hand: Mapped[bool]
    marker: Mapped[str]
    comment: Mapped[str]
    awaits: Mapped[bool]
    appealed: Mapped[bool]
