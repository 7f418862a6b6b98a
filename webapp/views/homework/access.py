"""Who is signed in, and who may use which view."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeVar

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf, validate_csrf
from sqlalchemy import select
from wtforms import ValidationError

from webapp.course.models import Assignment, Course, Membership, Question, Staff, Student
from webapp.views.errors import is_partial
from webapp.views.site import db
from webapp.words import _

blueprint = Blueprint("access", __name__)
blueprint.add_app_template_global(generate_csrf, "csrf_token")

Rule = Literal["anyone", "staff", "instructor", "student", "assistant", "owner"]
View = Callable[..., ResponseReturnValue]
A = TypeVar("A", Staff, Student)


def allow(*rules: Rule) -> Callable[[View], View]:
    """Admit whoever meets one of the rules. `assistant` admits a course's owners too.

    The address's `key` becomes `g.course`, and each id in it becomes that course's own object.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(key: str | None = None, **values: Any) -> Response:
            _identify(key)
            if not _standing() & set(rules):
                return make_response(_turn_away(rules))
            if request.method == "POST":
                _check_csrf()
            response = make_response(
                view(**{name: _resolve(name, value) for name, value in values.items()})
            )
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded

    return decorate


def sign_in(account: Staff | Student) -> None:
    session[_slot(g.course if isinstance(account, Student) else None)] = [account.id, account.stamp]


def onward(default: str) -> ResponseReturnValue:
    """Back to the page that asked for a sign-in."""
    return redirect(session.pop("return_to", default))


def _slot(course: Course | None) -> str:
    return f"student {course.id}" if course else "staff"


def _signed_in(table: type[A], slot: str) -> A | None:
    id, stamp = session.get(slot, (None, None))
    account = db().get(table, id) if id else None
    return account if account and account.password_hash and account.stamp == stamp else None


def _identify(key: str | None) -> None:
    db()  # a site with no database says so before anything else
    g.staff, g.course, g.student, g.role = _signed_in(Staff, _slot(None)), None, None, None
    if key:
        g.course = (
            key.isalnum() and db().scalar(select(Course).filter_by(key=key.lower()))
        ) or abort(404)
        g.student = _signed_in(Student, _slot(g.course))
        membership = g.staff and db().get(Membership, (g.course.id, g.staff.id))
        g.role = membership.role if membership else None


def _standing() -> set[Rule]:
    holds: dict[Rule, object] = {
        "anyone": True,
        "staff": g.staff,
        "instructor": g.staff and g.staff.is_instructor,
        "student": g.student,
        "assistant": g.role,
        "owner": g.role == "owner",
    }
    return {rule for rule, held in holds.items() if held}


def _turn_away(rules: tuple[Rule, ...]) -> ResponseReturnValue:
    if g.staff or g.student:
        abort(403, _("Your account does not have access to this."))
    sign_in_url = url_for("courses.home") if "student" in rules else url_for("teaching.home")
    if request.method == "GET":
        session["return_to"] = request.path
        return redirect(sign_in_url)
    return render_template(
        "homework/signed_out.html" if is_partial() else "homework/expired.html",
        sign_in_url=sign_in_url,
    ), 401


def _check_csrf() -> None:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        raise CSRFError(
            _("This page has expired. Reload it and try again: a draft is kept.")
        ) from None


def _resolve(name: str, value: Any) -> Any:
    table = {"assignment": Assignment, "question": Question, "student": Student}.get(name)
    if not table:
        return value
    found: Any = (value < 2**31 and db().get(table, value)) or abort(404)
    owner = found.assignment if table is Question else found
    return found if owner.course_id == g.course.id else abort(404)


@blueprint.app_url_defaults
def add_course_key(endpoint: str, values: dict[str, Any]) -> None:
    if (
        "key" not in values
        and g.get("course")
        and current_app.url_map.is_endpoint_expecting(endpoint, "key")
    ):
        values["key"] = g.course.key
