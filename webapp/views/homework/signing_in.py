"""Personal codes, passwords and signing out, for staff and students alike."""

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import accounts, joining
from webapp.course.models import Account, Membership, Staff, Student
from webapp.web import identity
from webapp.web.access import allow, local_address
from webapp.web.identity import verified
from webapp.web.pages import done, page, show, submitted
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("signing_in", __name__)


def enter(account: Account) -> ResponseReturnValue:
    """Sign in, and go back to the page that asked for it. A student's must be in their course."""
    identity.sign_in(account)
    home = _home(account)
    return redirect(local_address(request.args.get("next"), home, home if account.student else ""))


def _home(account: Account) -> str:
    if account.student:
        return url_for("courses.home", key=account.student.course.key)
    return url_for("teaching.home")


@blueprint.route("/code", methods=["GET", "POST"])
@allow("anyone")
def use_code() -> ResponseReturnValue:
    """Opening the link uses nothing up, since mail scanners open links too."""
    typed = request.args.get("code", "")
    try:
        account = accounts.with_code(db(), typed, now())
    except InputError as error:
        onward = local_address(request.args.get("next"), "", "/c/")
        return show("code", message=str(error) if typed else "", account=None, onward=onward)
    student = account.student
    if student and g.staff and db().get(Membership, (student.course_id, g.staff.id)):
        message = _(
            "This code works, and is for {name}. It is left unused, since you teach that course.",
            name=student.name,
        )
        return show("code", message=message, account=None, onward="")
    return submitted(
        page("code", account=account),
        lambda: enter(joining.by_code(db(), account, request.form, now())),
    )


@blueprint.route("/teach/password", methods=["GET", "POST"])
@allow("staff")
def staff_password() -> ResponseReturnValue:
    return _change_password(g.staff)


@blueprint.route("/c/<key>/password", methods=["GET", "POST"])
@allow("student")
def student_password() -> ResponseReturnValue:
    return _change_password(g.student)


def _change_password(person: Staff | Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        password_hash, account = accounts.new_password(request.form), verified(person, "old")
        accounts.set_password(db(), account, password_hash)
        identity.sign_in(account)
        return done(
            _("Your password is changed, and other devices are signed out."), _home(account)
        )

    return submitted(page("password"), act)


@blueprint.post("/sign-out")
@allow("anyone")
def sign_out() -> ResponseReturnValue:
    """A student's signing out leaves the tabs of any staff in that browser alone."""
    people = identity.sign_out(staff_too="student" not in request.form)
    for person in {*people, request.form.get("who", "")[:40]}:  # who may have been displaced
        flash(person, "forget")  # the next page clears what the browser kept for them
    flash(_("You are signed out."))
    return redirect(url_for("teaching.home"))
