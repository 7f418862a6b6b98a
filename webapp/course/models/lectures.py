"""What a lecture stores: short links and polls."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from webapp.course.models.base import Base, part_of


class StoredMaze(Base):
    """The maze behind a short link."""

    __tablename__ = "stored_maze"
    # They hold the size, so that adding sizes up reads no maze.
    __table_args__ = (
        Index("ix_stored_maze_sharer", "sharer", "created_at", "size"),
        Index("ix_stored_maze_by_staff", "by_staff", "size"),
    )
    id: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]
    created_at: Mapped[datetime]
    code: Mapped[str]
    sharer: Mapped[str]  # a keyed hash of an account or a network address
    by_staff: Mapped[bool]


class Room(Base):
    """An instructor's run of polls, which phones follow under one short code."""

    __tablename__ = "room"
    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    staff_id: Mapped[int] = part_of("staff")
    used_at: Mapped[datetime]


class Poll(Base):
    """One round of one question. A room's latest is the one on show."""

    __tablename__ = "poll"
    id: Mapped[int] = mapped_column(primary_key=True)
    room_id: Mapped[int] = part_of("room")
    link: Mapped[str]  # the maze and the solver, as a link's query
    done: Mapped[int]  # the pushes and pops before the one asked for
    op: Mapped[str]
    round: Mapped[int]
    is_open: Mapped[bool]


class Vote(Base):
    __tablename__ = "vote"
    poll_id: Mapped[int] = part_of("poll", primary_key=True)
    voter: Mapped[str] = mapped_column(primary_key=True)  # random, and known only to one browser
    row: Mapped[int]
    col: Mapped[int]
