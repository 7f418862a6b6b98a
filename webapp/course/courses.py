"""Making, changing and deleting a course."""

from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import delete, select, text
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.accounts import readable_token
from webapp.course.models import Course, Membership, Staff, Student
from webapp.fields import Form
from webapp.words import InputError, _


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def create(db: Session, owner: Staff, form: Form) -> Course:
    course = Course(key=readable_token(10))
    change(course, form)
    db.add(Membership(course=course, staff=owner, role="owner"))
    db.commit()
    return course


def change(course: Course, form: Form) -> None:
    course.name, course.time_zone = (
        fields.text(form, "name", _("Course name")),
        form.get("time_zone", ""),
    )
    if course.time_zone not in time_zones():
        raise InputError(_("Choose a time zone from the list."))


def students(db: Session, course: Course) -> list[Student]:
    return list(db.scalars(select(Student).filter_by(course_id=course.id).order_by(Student.login)))


def erase(db: Session, course: Course) -> None:
    db.execute(delete(Course).filter_by(id=course.id))
    db.commit()
    if db.get_bind().dialect.name == "sqlite":  # its log would hold the old pages for a while
        db.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
