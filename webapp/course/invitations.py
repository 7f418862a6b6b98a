"""One-time links, which are the only way to become staff."""

import hashlib
import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course import accounts
from webapp.course.models import Invitation, Membership, Staff
from webapp.fields import Form
from webapp.words import InputError, _

LIFETIME = timedelta(days=7)


def invite(db: Session, role: str, now: datetime, course_id: int | None = None) -> str:
    token = secrets.token_hex(16)
    db.add(
        Invitation(
            token_hash=_hash(token), role=role, course_id=course_id, expires_at=now + LIFETIME
        )
    )
    db.commit()
    return token


def has_staff(db: Session) -> bool:
    return db.scalar(select(Staff.id).limit(1)) is not None


def find(db: Session, token: str, now: datetime) -> Invitation | None:
    invitation = db.get(Invitation, _hash(token))
    return invitation if invitation and now < invitation.expires_at else None


def accept(db: Session, invitation: Invitation, staff: Staff | None, form: Form) -> Staff:
    """As the staff member who is signed in, or else as a new one."""
    staff = staff or _new_staff(form)
    # Every start-up prints a first link of its own, and using one ends them all.
    same = (
        Invitation.role == "first"
        if invitation.role == "first"
        else Invitation.token_hash == invitation.token_hash
    )
    if not db.scalars(delete(Invitation).where(same).returning(Invitation.role)).all():
        raise InputError(_("This link has been used, or has expired. Ask for a new one."))
    staff.is_instructor |= invitation.role != "assistant"
    try:
        db.add(staff)
        db.flush()
    except IntegrityError:
        raise InputError(_("That user name is taken.")) from None
    if invitation.course_id:
        held = db.get(Membership, (invitation.course_id, staff.id))
        role = "owner" if held and held.role == "owner" else invitation.role
        db.merge(Membership(course_id=invitation.course_id, staff_id=staff.id, role=role))
    db.commit()
    return staff


def _new_staff(form: Form) -> Staff:
    login = accounts.fold(fields.text(form, "login", _("User name"), 100))
    staff = Staff(login=login, name=fields.text(form, "name", _("Name")), is_instructor=False)
    accounts.set_password(staff, accounts.new_password(form))
    return staff


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
