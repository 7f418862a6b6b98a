"""The lessons that staff keep. Each is stored as its file."""

from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, defer

from webapp.course.models import PollResult, Staff, StoredLesson
from webapp.course.tokens import readable_token
from webapp.tutor.lessons import file
from webapp.tutor.lessons.lesson import Lesson
from webapp.words import InputError


def of(db: Session, staff: Staff) -> list[StoredLesson]:
    """The last to be changed comes first."""
    query = select(StoredLesson).filter_by(staff_id=staff.id).options(defer(StoredLesson.text))
    return list(db.scalars(query.order_by(StoredLesson.changed_at.desc())))


def create(db: Session, staff: Staff, lesson: Lesson, now: datetime) -> StoredLesson:
    stored = StoredLesson(name=readable_token(16), staff_id=staff.id)
    save(stored, lesson, now)
    db.add(stored)
    return stored


def lock(db: Session, stored: StoredLesson) -> Lesson:
    """As it now is. Until the commit, no other tab changes it."""
    same = update(StoredLesson).filter_by(name=stored.name).values(title=StoredLesson.title)
    db.execute(same.execution_options(synchronize_session=False))
    db.refresh(stored)
    return file.read(stored.text)


def save(stored: StoredLesson, lesson: Lesson, now: datetime) -> None:
    """Its parts have been vetted. Here the whole is read back, for the limits on that."""
    try:
        file.read(text := file.text_of(lesson))
    except file.FileError as error:
        raise InputError(error.cause) from error
    stored.title, stored.text, stored.changed_at = lesson.title, text, now


def remove(db: Session, stored: StoredLesson) -> None:
    db.execute(delete(PollResult).filter_by(lesson=stored.name))
    db.delete(stored)
