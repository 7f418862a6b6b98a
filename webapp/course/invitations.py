"""One-time links, which are the only way to become staff; and the way to cease to be."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, or_, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import accounts
from webapp.course.models import Account, Claim, Course, Invitation, Membership, Staff, Student
from webapp.course.tokens import digest
from webapp.fields import Form
from webapp.words import InputError, _

LIFETIME = timedelta(days=7)


def invite(
    db: Session, role: str, now: datetime, maker: Staff | None = None, course: Course | None = None
) -> str:
    token = secrets.token_hex(16)
    invitation = Invitation(token_hash=digest(token), role=role, expires_at=now + LIFETIME)
    invitation.staff, invitation.course_id = maker, course.id if course else None
    db.add(invitation)
    return token


def has_staff(db: Session) -> bool:
    return db.scalar(select(Staff.id).limit(1)) is not None


def find(db: Session, token: str, now: datetime) -> Invitation | None:
    invitation = db.get(Invitation, digest(token))
    return invitation if invitation and now < invitation.expires_at else None


def outstanding(
    db: Session, staff: Staff, course: Course | None, now: datetime
) -> list[Invitation]:
    """Those to a course, or with none, those that this person made for colleagues."""
    which = {"course_id": course.id} if course else {"course_id": None, "staff_id": staff.id}
    query = select(Invitation).filter_by(**which).where(Invitation.expires_at > now)
    return list(db.scalars(query.order_by(Invitation.expires_at)))


def accept(db: Session, invitation: Invitation, staff: Staff | None, form: Form) -> Staff:
    """As the staff member who is signed in, or else as a new one."""
    staff = staff or _new_staff(db, form)
    # Every start-up prints a first link of its own, and using one ends them all.
    same = (
        Invitation.role == "first"
        if invitation.role == "first"
        else Invitation.token_hash == invitation.token_hash
    )
    if not db.scalars(delete(Invitation).where(same).returning(Invitation.role)).all():
        raise InputError(_("This link has been used, or has expired. Ask for a new one."))
    staff.is_instructor |= invitation.role != "assistant"
    if invitation.course_id:
        key = {"course_id": invitation.course_id, "staff_id": staff.id}
        held = db.get(Membership, key) or Membership(**key, role=invitation.role)
        if invitation.role == "owner":
            held.role, held.sections = "owner", []
        db.add(held)
    return staff


def _new_staff(db: Session, form: Form) -> Staff:
    login = accounts.fold(fields.text(form, "login", _("User name"), 100))
    staff = Staff(login=login, name=fields.text(form, "name", _("Name")), is_instructor=False)
    try:
        accounts.set_password(db, Account(staff=staff), accounts.new_password(form))
    except IntegrityError:
        raise InputError(_("That user name is taken.")) from None
    return staff


def remove_staff(db: Session, held: Membership) -> None:
    """With their invitations to it and to the site, and any to it whose maker is not known."""
    db.execute(delete(Invitation).filter_by(staff_id=held.staff_id, course_id=None))
    if held.role == "owner":
        theirs = or_(Invitation.staff_id == held.staff_id, Invitation.staff_id.is_(None))
        db.execute(delete(Invitation).where(Invitation.course_id == held.course_id, theirs))
    # They may also have seen any code that resets a password, or have an answer open.
    students = select(Student.id).filter_by(course_id=held.course_id)
    resets = update(Account).where(
        Account.student_id.in_(students), Account.password_hash.is_not(None)
    )
    db.execute(resets.values(code=None))
    db.execute(
        delete(Claim).filter_by(staff_id=held.staff_id).where(Claim.student_id.in_(students))
    )
    db.delete(held)
