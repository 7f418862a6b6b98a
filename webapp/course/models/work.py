"""What is set, and what students hand in."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.course.models.base import Base, part_of
from webapp.course.models.people import Course, Student


class Assignment(Base):
    __tablename__ = "assignment"
    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = part_of("course")
    title: Mapped[str]
    published: Mapped[bool] = mapped_column(default=False)
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    section_due: Mapped[dict[str, Any]] = mapped_column(default=dict)  # ISO times, by section
    late_days: Mapped[int] = mapped_column(default=0)
    late_percent: Mapped[int] = mapped_column(default=0)  # lost for each day begun
    # Revision 0003 charged no more days than this. It holds until the terms are next saved.
    most_days_charged: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=0)  # for each question; 0 is no limit
    withholds_feedback: Mapped[bool] = mapped_column(default=False)
    course: Mapped[Course] = relationship()
    questions: Mapped[list[Question]] = relationship(
        back_populates="assignment",
        order_by="Question.position, Question.id",
        cascade="all, delete",
        passive_deletes=True,
    )

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


class Question(Base):
    __tablename__ = "question"
    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = part_of("assignment")
    position: Mapped[int] = mapped_column(default=0)
    kind: Mapped[str]
    prompt: Mapped[str]  # Markdown
    points: Mapped[float]
    settings: Mapped[dict[str, Any]]
    version: Mapped[int] = mapped_column(default=1)  # of the settings
    assignment: Mapped[Assignment] = relationship(back_populates="questions")
    rubric: Mapped[list[RubricLine]] = relationship(
        order_by="RubricLine.id", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def number(self) -> int:
        return self.assignment.questions.index(self) + 1


class RubricLine(Base):
    """A comment to be used again, and the points that it takes off."""

    __tablename__ = "rubric_line"
    id: Mapped[int] = mapped_column(primary_key=True)
    question_id: Mapped[int] = part_of("question")
    comment: Mapped[str]
    cost: Mapped[float]


class Extension(Base):
    __tablename__ = "extension"
    student_id: Mapped[int] = part_of("student", primary_key=True)
    assignment_id: Mapped[int] = part_of("assignment", primary_key=True)
    due_at: Mapped[datetime | None]
    attempts: Mapped[int]  # extra ones


class OnePerAnswer:
    """A table with at most one row for each student and question."""

    student_id: Mapped[int] = part_of("student", primary_key=True)
    question_id: Mapped[int] = part_of("question", primary_key=True)


class StudentTask(OnePerAnswer, Base):
    __tablename__ = "deal"
    version: Mapped[int]
    task: Mapped[dict[str, Any]]


class Draft(OnePerAnswer, Base):
    __tablename__ = "draft"
    revision: Mapped[str]  # named by the page that saved it
    fields: Mapped[dict[str, Any]]


class Submission(Base):
    """Never changed: a trigger refuses updates."""

    __tablename__ = "submission"
    __table_args__ = (UniqueConstraint("student_id", "question_id", "attempt"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    receipt: Mapped[str] = mapped_column(unique=True)
    student_id: Mapped[int] = part_of("student")
    question_id: Mapped[int] = part_of("question")
    attempt: Mapped[int]
    submitted_at: Mapped[datetime]
    task: Mapped[dict[str, Any]]
    answer: Mapped[dict[str, Any]]
    student: Mapped[Student] = relationship()
    question: Mapped[Question] = relationship()
    grade: Mapped[Grade] = relationship(lazy="joined", passive_deletes=True)


class Grade(Base):
    """The automatic grade, before any penalty for lateness."""

    __tablename__ = "grade"
    submission_id: Mapped[int] = part_of("submission", primary_key=True)
    credit: Mapped[float | None]
    version: Mapped[int]
    feedback: Mapped[dict[str, Any]]
