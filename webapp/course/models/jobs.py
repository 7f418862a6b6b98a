"""Work that takes longer than a request. A backup leaves it out."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from webapp.course.models.base import Base, part_of


class Job(Base):
    __tablename__ = "job"
    id: Mapped[str] = mapped_column(primary_key=True)
    course_id: Mapped[int] = part_of("course")
    staff_id: Mapped[int] = part_of("staff")
    kind: Mapped[str]
    options: Mapped[dict[str, Any]]
    language: Mapped[str]
    items: Mapped[list[int]] = mapped_column(JSON, deferred=True)  # the ids to work through
    total: Mapped[int]
    done: Mapped[int]
    state: Mapped[str]  # running, finished or failed
    touched_at: Mapped[datetime]


class JobPart(Base):
    """What one step made."""

    __tablename__ = "job_part"
    job_id: Mapped[str] = part_of("job", primary_key=True)
    first: Mapped[int] = mapped_column(primary_key=True)  # its place in the job's items
    data: Mapped[bytes]  # compressed JSON
