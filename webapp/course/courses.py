"""Making, changing and deleting a course."""

from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import delete, event, select, text, update
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.models import Course, Membership, Staff
from webapp.course.tokens import readable_token
from webapp.fields import Form
from webapp.words import InputError, _


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def create(db: Session, owner: Staff, form: Form) -> Course:
    course = Course(key=readable_token(10))
    change(course, form)
    db.add(Membership(course=course, staff=owner, role="owner"))
    db.flush()
    return course


def form_of(course: Course) -> dict[str, str]:
    return {"name": course.name, "time_zone": course.time_zone}


def change(course: Course, form: Form) -> None:
    course.name, course.time_zone = (
        fields.text(form, "name", _("Course name")),
        form.get("time_zone", ""),
    )
    if course.time_zone not in time_zones():
        raise InputError(_("Choose a time zone from the list."))


def memberships(db: Session, staff: Staff) -> list[Membership]:
    query = select(Membership).filter_by(staff_id=staff.id).order_by(Membership.course_id)
    return list(db.scalars(query))


def owned_by(db: Session, staff: Staff) -> dict[str, Course]:
    """By their keys."""
    return {held.course.key: held.course for held in memberships(db, staff) if held.role == "owner"}


def lock(db: Session, course: Course) -> None:
    """Until the commit, nobody else changes this course's people, terms or grades.

    All that was read before is read again. Do slow work first: on SQLite this holds every writer.
    """
    same = update(Course).filter_by(id=course.id).values(name=Course.name)
    db.execute(same.execution_options(synchronize_session=False))
    db.expire_all()


def erase(db: Session, course: Course) -> None:
    db.execute(delete(Course).filter_by(id=course.id))
    if (engine := db.get_bind().engine).dialect.name == "sqlite":

        @event.listens_for(db, "after_commit", once=True)
        def empty_the_log(_db: Session) -> None:
            """It would hold the old pages for a while."""
            with engine.connect() as connection:
                connection.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
