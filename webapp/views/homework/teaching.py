"""The way in: a visitor's courses, the staff's sign-in, starting a course, and invitations."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import accounts, courses, invitations, sign_ins
from webapp.course.models import Course
from webapp.views.homework.signing_in import enter
from webapp.web import identity
from webapp.web.access import allow, check_opener, local_address
from webapp.web.identity import verified
from webapp.web.pages import done, page, show, submitted
from webapp.web.site import now, public
from webapp.web.transaction import db
from webapp.words import _

blueprint = Blueprint("teaching", __name__)


def _home(message: str) -> str:
    taken = [
        (course, identity.student_in(course))
        for course in sign_ins.courses_of(db(), identity.browser())
    ]
    if not g.staff:
        return show("sign_in", message=message, taken=taken, is_new=not invitations.has_staff(db()))
    return show(
        "teach",
        message=message,
        taken=taken,
        memberships=courses.memberships(db(), g.staff),
        invitations=invitations.outstanding(db(), g.staff, None, now()),
    )


@blueprint.route("/teach", methods=["GET", "POST"])
@blueprint.route("/courses", methods=["GET", "POST"])
@allow("anyone")
def home() -> ResponseReturnValue:
    if (
        g.staff
        and request.method == "GET"
        and (onward := local_address(request.args.get("next"), ""))
    ):
        return redirect(onward)
    return submitted(
        _home, lambda: enter(verified(accounts.find_staff(db(), request.form.get("login", ""))))
    )


@blueprint.post("/teach/courses")
@allow("instructor")
def create_course() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        course = courses.create(db(), g.staff, request.form)
        return done(_("The course is ready."), url_for("courses.manage", key=course.key))

    return submitted(_home, act)


@blueprint.post("/teach/invite")
@allow("instructor")
def invite_colleague() -> str:
    return change_invitations("colleague")


def change_invitations(role: str) -> str:
    """Make one or withdraw one, and list those that stand. A link is shown only as it is made."""
    link = None
    if "withdraw" in request.form:
        for invitation in invitations.outstanding(db(), g.staff, g.course, now()):
            if invitation.token_hash == request.form["withdraw"]:
                db().delete(invitation)
    else:
        token = invitations.invite(db(), role, now(), g.staff, g.course)
        link = public(url_for("teaching.accept", token=token))
    return show(
        "invited", link=link, invitations=invitations.outstanding(db(), g.staff, g.course, now())
    )


@blueprint.route("/invite/<token>", methods=["GET", "POST"])
@allow("anyone")
def accept(token: str) -> ResponseReturnValue:
    invitation = invitations.find(db(), token, now()) or abort(
        404, _("This link has been used, or has expired. Ask for a new one.")
    )

    def act() -> ResponseReturnValue:
        if is_known := "login" not in request.form:
            check_opener()
        staff = invitations.accept(db(), invitation, g.staff if is_known else None, request.form)
        return enter(accounts.of(db(), staff) or abort(404))

    course = invitation.course_id and db().get(Course, invitation.course_id)
    return submitted(page("accept", role=invitation.role, course=course), act)
