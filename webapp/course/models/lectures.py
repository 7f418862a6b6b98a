"""What a lecture stores: short links, lessons and polls."""

from datetime import datetime
from typing import Any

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


class StoredLesson(Base):
    __tablename__ = "lesson"
    name: Mapped[str] = mapped_column(primary_key=True)  # in its links, and not to be guessed
    staff_id: Mapped[int] = part_of("staff")
    title: Mapped[str]  # as in the text, so that a list need read none
    text: Mapped[str]  # its file
    is_shared: Mapped[bool] = mapped_column(default=False)
    changed_at: Mapped[datetime]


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
    # A question from the lab has the first two, and one from a lesson the other three.
    link: Mapped[str] = mapped_column(default="")  # the maze, solver and views, as a link's query
    done: Mapped[int] = mapped_column(default=0)  # the pushes and pops before the one asked for
    lesson: Mapped[str] = mapped_column(default="")  # its name
    scene_id: Mapped[str] = mapped_column(default="")
    scene: Mapped[str] = mapped_column(default="")  # as it was asked: the file of that one scene
    round: Mapped[int]
    is_open: Mapped[bool]


class Vote(Base):
    __tablename__ = "vote"
    poll_id: Mapped[int] = part_of("poll", primary_key=True)
    voter: Mapped[str] = mapped_column(primary_key=True)  # random, and known only to one browser
    answer: Mapped[str]
    counted_as: Mapped[str]


class PollResult(Base):
    """What a room answered to a lesson's question. It outlasts the room, and names no voter."""

    __tablename__ = "poll_result"
    id: Mapped[str] = mapped_column(primary_key=True)  # the room's code and the first round's id
    staff_id: Mapped[int] = part_of("staff")
    lesson: Mapped[str]
    scene: Mapped[str]
    closed_at: Mapped[datetime]
    tally: Mapped[dict[str, Any]]
