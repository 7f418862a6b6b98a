"""A course's instructors and assistants."""

from flask import Blueprint, abort, g, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import courses, invitations
from webapp.course.models import Membership
from webapp.views.homework.teaching import change_invitations
from webapp.web.access import allow
from webapp.web.listing import sections
from webapp.web.pages import done, show, submitted
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("staffing", __name__, url_prefix="/c/<key>/staff")


def _staff(message: str) -> str:
    staff = db().scalars(
        select(Membership).filter_by(course_id=g.course.id).order_by(Membership.staff_id)
    )
    waiting = invitations.outstanding(db(), g.staff, g.course, now())
    return show("staff", message=message, staff=staff.all(), invitations=waiting)


@blueprint.get("")
@allow("assistant")
def overview() -> str:
    return _staff("")


@blueprint.post("/invite")
@allow("owner")
def invite() -> str:
    return change_invitations("owner" if request.form.get("role") == "owner" else "assistant")


@blueprint.post("/<int(max=2147483647):member>")
@allow("owner")
def change(member: int) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        held = db().get(Membership, (g.course.id, member)) or abort(404)
        if member == g.staff.id or not db().get(Membership, (g.course.id, g.staff.id)):
            raise InputError(_("Only another instructor of this course can remove you."))
        if "remove" in request.form:
            invitations.remove_staff(db(), held)
        elif held.role == "assistant":
            held.sections = sorted(
                {*sections(), *held.sections} & set(request.form.getlist("section"))
            )
        return done(_("Saved."), url_for(".overview"))

    return submitted(_staff, act)
