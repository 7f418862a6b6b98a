"""Staff accounts: the first instructor, invitations, signing in, and the list of courses."""

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import accounts, courses, invitations
from webapp.course.models import Course, Membership
from webapp.views.homework.access import allow, onward, sign_in
from webapp.views.homework.pages import Page, done, page, submitted
from webapp.views.site import db, now, public
from webapp.words import _

blueprint = Blueprint("teaching", __name__)


def memberships() -> list[Membership]:
    query = select(Membership).filter_by(staff_id=g.staff.id).order_by(Membership.course_id)
    return list(db().scalars(query))


def _home() -> Page:
    return page("teach", memberships=memberships())


@blueprint.route("/teach", methods=["GET", "POST"])
@allow("anyone")
def home() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        staff = accounts.find_staff(db(), request.form.get("login", ""))
        sign_in(accounts.verify(db(), staff, request.form.get("password", ""), now()))
        return onward(url_for(".home"))

    if g.staff:
        return _home()("")
    return submitted(page("sign_in", is_new=not invitations.has_staff(db())), act)


@blueprint.post("/teach/courses")
@allow("instructor")
def create_course() -> ResponseReturnValue:
    return submitted(
        _home(),
        lambda: redirect(
            url_for("courses.manage", key=courses.create(db(), g.staff, request.form).key)
        ),
    )


@blueprint.post("/teach/invite")
@allow("instructor")
def invite_colleague() -> str:
    return invitation_link("colleague")


def invitation_link(role: str, course_id: int | None = None) -> str:
    token = invitations.invite(db(), role, now(), course_id)
    return render_template(
        "homework/invited.html", link=public(url_for("teaching.accept", token=token))
    )


@blueprint.route("/invite/<token>", methods=["GET", "POST"])
@allow("anyone")
def accept(token: str) -> ResponseReturnValue:
    invitation = invitations.find(db(), token, now()) or abort(
        404, _("This link has been used, or has expired. Ask for a new one.")
    )

    def act() -> ResponseReturnValue:
        sign_in(invitations.accept(db(), invitation, g.staff, request.form))
        return redirect(url_for(".home"))

    course = invitation.course_id and db().get(Course, invitation.course_id)
    return submitted(page("accept", role=invitation.role, course=course), act)


@blueprint.route("/teach/password", methods=["GET", "POST"])
@allow("staff")
def staff_password() -> ResponseReturnValue:
    return change_password(g.staff, "teaching.home")


def change_password(account: accounts.A, home: str) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        accounts.verify(db(), account, request.form.get("old", ""), now())
        accounts.set_password(account, accounts.new_password(request.form))
        db().commit()
        sign_in(account)
        return done(_("Your password is changed, and other devices are signed out."), home)

    return submitted(page("password"), act)


@blueprint.post("/sign-out")
@allow("anyone")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("lab.page"))
