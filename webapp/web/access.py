"""Who may use which view."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from flask import (
    Response,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, validate_csrf
from sqlalchemy import select
from wtforms import ValidationError

from webapp.course.class_list import Scope
from webapp.course.models import Assignment, Course, Membership, Question, Student
from webapp.web import identity
from webapp.web.site import settings
from webapp.web.transaction import db
from webapp.words import _

Rule = Literal["anyone", "staff", "instructor", "student", "assistant", "owner"]
View = Callable[..., ResponseReturnValue]


def allow(*rules: Rule) -> Callable[[View], View]:
    """Admit whoever meets one of the rules. `assistant` admits a course's owners too.

    The address's `key` becomes `g.course`, and each id in it becomes that course's own object.
    `g.scope` is the students whom a member of its staff may see.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(key: str | None = None, **values: Any) -> Response:
            _identify(key)
            if not _standing() & set(rules):
                return make_response(_turn_away(rules))
            if request.method == "POST":
                _check_form(rules)
            response = make_response(
                view(**{name: _resolve(name, value) for name, value in values.items()})
            )
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded

    return decorate


def local_address(text: str | None, default: str, within: str = "") -> str:
    """An address that came from the browser, if it is one of ours."""
    is_ours = text and re.fullmatch(r"/(?!/)[!-\[\]-~]*", text) and text.startswith(within)
    return text if text and is_ours else default


def this_page() -> str:
    """The page in hand, or the one that a form was sent from."""
    query = request.query_string.decode("ascii", "ignore")
    here = f"{request.path}?{query}" if query else request.path
    return local_address(request.form.get("page"), here)


def begin_as_nobody() -> None:
    g.staff = g.course = g.student = g.role = g.sign_in_url = g.course_url = None


def notice_staff() -> None:
    """For a page that is open to all and needs no database, but offers staff more."""
    g.staff = identity.staff() if settings().database_url else None
    g.who = identity.label(g.staff)


def _identify(key: str | None) -> None:
    db()  # a site with no database says so before anything else
    g.staff = identity.staff()
    if key:
        g.course = (
            key.isalnum() and db().scalar(select(Course).filter_by(key=key.lower()))
        ) or abort(404)
        if held := g.staff and db().get(Membership, (g.course.id, g.staff.id)):
            g.role, g.scope = held.role, Scope(g.course, held.sections)
        else:  # its own staff only ever preview a course
            g.student = identity.student_in(g.course)
        g.course_url = url_for("courses.manage" if g.role else "courses.home")  # for an error page
    g.who = identity.label(g.student or g.staff)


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
    is_for_students = "student" in rules and not g.role
    if g.staff and not is_for_students:
        abort(403, _("Your account does not have access to this."))
    g.sign_in_url = url_for(
        "courses.home" if is_for_students else "teaching.home", next=this_page()
    )
    if request.method == "GET" and "HX-Request" not in request.headers:
        return redirect(g.sign_in_url)
    abort(
        401, _("You are signed out, so this was not saved. What you typed stays in this browser.")
    )


def _check_form(rules: tuple[Rule, ...]) -> None:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        raise CSRFError(
            _("This page has expired. Reload it and try again: a draft is kept.")
        ) from None
    if "anyone" not in rules:
        check_opener()


def check_opener() -> None:
    if request.form.get("who") != g.who:
        abort(
            409,
            _(
                "Someone else has signed in on this browser since this page was opened, so nothing was saved. Sign them out, sign in again, and come back to this page."
            ),
        )


def _resolve(name: str, value: Any) -> Any:
    table = {"assignment": Assignment, "question": Question, "student": Student}.get(name)
    if not table:
        return value
    found: Any = (value < 2**31 and db().get(table, value)) or abort(404)
    if table is Student:
        return found if g.scope.holds(found) else abort(404)
    owner = found.assignment if table is Question else found
    return found if owner.course_id == g.course.id else abort(404)


def add_course_key(endpoint: str, values: dict[str, Any]) -> None:
    if (
        "key" not in values
        and g.get("course")
        and current_app.url_map.is_endpoint_expecting(endpoint, "key")
    ):
        values["key"] = g.course.key
