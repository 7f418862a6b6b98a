"""A poll on a student's phone. There is no account: a cookie tells one browser from another."""

import secrets
import unicodedata

from flask import (
    Blueprint,
    Response,
    abort,
    jsonify,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from webapp.course import polls
from webapp.course.models import Poll
from webapp.tutor.lessons.keys import key_of
from webapp.web.caching import cached
from webapp.web.room import scene_of
from webapp.web.scenes import Showing, goals_reply
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("voting", __name__, url_prefix="/p")

FRESH_TIME = 0.5  # seconds
_FRESH = {"Cache-Control": "no-store"}


def _poll(code: str) -> Poll:
    found = code.isalnum() and polls.current(db(), code.lower())
    return found or abort(404, _("No poll has this code. Check it against the screen."))


def _state(poll: Poll) -> str:
    return f"{poll.id}-{poll.is_open:d}"


def _is_meant(poll: Poll) -> bool:
    return request.form.get("poll", 0, int) == poll.id


@blueprint.get("")
def enter() -> ResponseReturnValue:
    typed = unicodedata.normalize("NFKC", request.args.get("code", ""))
    if code := "".join(filter(str.isalnum, typed)):
        return redirect(url_for(".page", code=code))
    return render_template("polls/enter.html", code="", message="")


@blueprint.get("/<code>")
def page(code: str) -> ResponseReturnValue:
    try:
        poll = _poll(code)
    except NotFound as error:
        return render_template("polls/enter.html", code=code, message=error.description), 404
    answer = polls.vote_of(db(), poll, session["voter"]) if "voter" in session else ""
    session.setdefault("voter", secrets.token_hex(12))
    context = {"poll": poll, "code": code, "state": _state(poll), "answer": answer}
    return render_template("polls/phone.html", **context), _FRESH


@blueprint.get("/<code>/status")
@cached(seconds=FRESH_TIME)
def status(code: str) -> ResponseReturnValue:
    """Every phone keeps asking this, and says what it has seen."""
    state = _state(_poll(code))
    if request.args.get("seen") == state:
        return "", 204, _FRESH
    return render_template("polls/status.html", code=code, state=state), _FRESH


@blueprint.post("/<code>/scene")
@cached(seconds=FRESH_TIME)
def scene(code: str) -> Response:
    """A phone says which state it wants and what it chose, so that many share a reply."""
    poll = _poll(code)
    scene, form = scene_of(poll), request.form
    if "draft" in form:
        return goals_reply(scene, form["draft"])
    answer = key_of(scene).read(form["answer"]) if form.get("answer") and _is_meant(poll) else ""
    showing = Showing(scene, answer, is_revealed=not poll.is_open)
    return showing.reply("ballot", {"poll": poll.id}, poll=poll)


@blueprint.post("/<code>/vote")
def vote(code: str) -> Response:
    poll = _poll(code)
    if "voter" not in session:
        raise InputError(_("Voting needs cookies. Allow them for this site, and reload."))
    if _is_meant(poll):
        key = key_of(scene_of(poll))
        answer = key.read_attempt(request.form.get("answer", ""))
        if polls.vote(db(), poll, session["voter"], answer, key.group(answer)):
            receipt = render_template("polls/receipt.html", key=key, answer=answer)
            return jsonify(answer=answer, receipt=receipt)
    abort(409, _("That round had closed, so this vote was not counted."))
