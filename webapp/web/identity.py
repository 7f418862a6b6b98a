"""Who is signed in. A browser holds one sign-in as staff, and one as a student in each course."""

import secrets

from flask import Response, after_this_request, request, session, url_for

from webapp.course import accounts, sign_ins
from webapp.course.models import Account, Course, Staff, Student
from webapp.web import transaction
from webapp.web.site import now, public, settings
from webapp.web.transaction import db

_SLOT = "sign-in "
_BROWSER, _BROWSER_LIFE = "browser", 400 * 24 * 3600  # the longest that browsers keep a cookie


def browser() -> str:
    return request.cookies.get(_BROWSER, "")


def _slot(course: Course | None) -> str:
    return _SLOT + (course.key if course else "staff")


def _holder(slot: str) -> Account | None:
    return sign_ins.holder(db(), session[slot], now()) if slot in session else None


def staff() -> Staff | None:
    account = _holder(_slot(None))
    return account.staff if account else None


def student_in(course: Course) -> Student | None:
    account = _holder(_slot(course))
    return account.student if account else None


def label(person: Staff | Student | None) -> str:
    """Names a person in the forms that they open, and in what their browser keeps for them."""
    if isinstance(person, Student):
        return f"{person.course.key} {person.id}"
    return f"staff {person.id}" if person else ""


def code_link(code: str) -> str:
    """It names the course too, since it is opened again long after the code is used."""
    return public(url_for("signing_in.use_code", code=code, next=url_for("courses.home")))


def verified(person: Staff | Student | None, field: str = "password") -> Account:
    account = accounts.of(db(), person)
    tries = accounts.count_try(db(), account, browser(), now())
    transaction.commit()  # before the check, so that a burst of guesses cannot outrun the count
    return accounts.verify(account, request.form.get(field, ""), tries)


def sign_in(account: Account) -> None:
    """In place of whoever held that slot."""
    slot, name = (
        _slot(account.student.course if account.student else None),
        browser() or secrets.token_hex(16),
    )
    if slot in session:
        sign_ins.end(db(), session[slot], now())
    session[slot] = sign_ins.begin(db(), account, name, now())

    @after_this_request
    def remember(response: Response) -> Response:
        secure = settings().hosted
        response.set_cookie(
            _BROWSER, name, _BROWSER_LIFE, secure=secure, httponly=True, samesite="Lax"
        )
        return response


def sign_out(staff_too: bool) -> list[str]:
    """Gives the labels of those whose sign-ins it ended."""
    slots = [s for s in session if s.startswith(_SLOT) and (staff_too or s != _slot(None))]
    accounts = list(filter(None, map(_holder, slots)))
    for slot in slots:
        sign_ins.end(db(), session.pop(slot), now())
    return [label(account.staff or account.student) for account in accounts]
