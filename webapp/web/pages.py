"""The life of a form: shown, refused with what was typed, agreed to, and acted on once."""

import json
from collections.abc import Callable, Mapping
from datetime import timedelta

from flask import flash, g, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError

from webapp.course.models import HandledForm
from webapp.course.tokens import digest
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

REPEAT_TIME = timedelta(minutes=10)  # within which the same form again is a double click or a retry

Page = Callable[[str], ResponseReturnValue]  # of a message to show on it


class _Unagreed(Exception):
    def __init__(self, question: Callable[[], ResponseReturnValue]) -> None:
        self.question = question


def page(template: str, **context: object) -> Page:
    return lambda message: show(template, message=message, **context)


def show(template: str, **context: object) -> str:
    return render_template(f"homework/{template}.html", **{"message": ""} | context)


def submitted(form_page: Page, act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Act on a POST. If that is refused, show the page again, with the cause and what was typed."""
    if request.method != "POST":
        return form_page("")
    try:
        return _repeated() or act()
    except _Unagreed as unagreed:
        db().rollback()
        return unagreed.question()
    except InputError as error:
        db().rollback()
        return _repeated() or make_response(form_page(str(error)), 400)


def done(message: str, address: str) -> ResponseReturnValue:
    """The message is shown only if the request's transaction is then committed."""
    if "once" in request.form:
        db().execute(delete(HandledForm).where(HandledForm.handled_at < now() - REPEAT_TIME))
        db().add(HandledForm(digest=_form_digest(), address=address, handled_at=now()))
    try:
        db().flush()
    except IntegrityError:  # the other half of a double click got there first
        db().rollback()
        if not (first := _repeated()):
            raise
        return first
    flash(message)
    return redirect(address)


def _form_digest() -> str:
    files = [file.filename for file in request.files.values()]
    return digest(json.dumps([request.path, list(request.form.lists()), files]))


def _repeated() -> ResponseReturnValue | None:
    handled = db().get(HandledForm, _form_digest()) if "once" in request.form else None
    if not handled or handled.handled_at < now() - REPEAT_TIME:
        return None
    flash(_("Saved."))
    return redirect(handled.address)


def agreement(facts: object) -> str:
    """What a form sends as `agreed`."""
    return digest(repr(facts))


def require_agreement(facts: object, question: Callable[[], ResponseReturnValue]) -> None:
    """Undo the change and ask, unless the form agrees to these very facts."""
    if agreement(facts) not in request.form.getlist("agreed"):
        raise _Unagreed(question)


def merged(current: Mapping[str, str]) -> dict[str, str]:
    """The form, with what others have changed since it was opened. `was` is what it showed then."""
    form = {name: value.replace("\r\n", "\n") for name, value in request.form.items()}
    was, clashes = _was(current), []
    for name in was.keys() | current.keys():
        before, mine, theirs = (values.get(name, "") for values in (was, form, current))
        if mine == before:
            form[name] = theirs
        elif theirs not in (before, mine):
            clashes.append(f"“{theirs[:200]}”")
    g.typed = form  # should it be refused, it comes back with their changes in it
    if clashes:
        raise InputError(
            _(
                "Nothing was saved: since you opened this page, someone has changed the same thing, to {values}. Save again to replace it with yours.",
                values=_(", ").join(sorted(clashes)),
            )
        )
    return form


def _was(current: Mapping[str, str]) -> Mapping[str, str]:
    if "was" not in request.form:
        return current
    try:
        return {name: str(value) for name, value in json.loads(request.form["was"]).items()}
    except ValueError, AttributeError, RecursionError:
        raise InputError(
            _("This page has expired. Reload it and try again: a draft is kept.")
        ) from None
