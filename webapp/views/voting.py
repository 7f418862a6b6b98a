"""A poll on a student's phone. There is no account: a cookie tells one browser from another."""

import secrets
from functools import lru_cache

from flask import Blueprint, Response, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.course import polls
from webapp.course.models import Poll
from webapp.maze.grid import parse_cell
from webapp.tutor.practice import Position
from webapp.web import wire
from webapp.web.caching import cached
from webapp.web.links import Link
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("voting", __name__, url_prefix="/p")

_FRESH = {"Cache-Control": "no-store"}


@lru_cache(32)
def position_of(link: str, done: int) -> Position:
    parsed = Link.from_query(link)
    return Position(parsed.method, parsed.source.maze(), done)


def _poll(code: str) -> Poll:
    found = code.isalnum() and polls.current(db(), code.lower())
    return found or abort(404, _("No poll has this code. Check it against the screen."))


def _state(poll: Poll) -> str:
    return f"{poll.id}-{poll.is_open:d}"


def _status(poll: Poll, code: str, too_late: bool = False) -> dict[str, object]:
    choice = polls.vote_of(db(), poll, session.get("voter", ""))
    return {
        "poll": poll,
        "code": code,
        "state": _state(poll),
        "choice": choice,
        "too_late": too_late,
        "position": position_of(poll.link, poll.done),
    }


@blueprint.get("")
def enter() -> ResponseReturnValue:
    code = "".join(filter(str.isalnum, request.args.get("code", "")))
    return redirect(url_for(".page", code=code)) if code else render_template("polls/enter.html")


@blueprint.get("/<code>")
def page(code: str) -> str:
    poll = _poll(code)
    session.setdefault("voter", secrets.token_hex(12))
    return render_template("polls/phone.html", **_status(poll, code))


@blueprint.get("/<code>/news")
@cached(seconds=0.5)
def news(code: str) -> ResponseReturnValue:
    """Every phone keeps asking this, so the answer is the same for all until there is news."""
    if request.args.get("seen") == _state(_poll(code)):
        return "", 204, _FRESH
    return redirect(url_for(".status", code=code), 303), _FRESH


@blueprint.get("/<code>/status")
def status(code: str) -> ResponseReturnValue:
    return render_template("polls/status.html", **_status(_poll(code), code)), _FRESH


@blueprint.post("/<code>/run")
def run(code: str) -> Response:
    poll = _poll(code)
    position = position_of(poll.link, poll.done)
    return wire.respond(wire.pack(position.method, position.trace.prefix(position.steps_shown)))


@blueprint.post("/<code>/vote")
def vote(code: str) -> str:
    poll, cell = _poll(code), parse_cell(request.form.get("cell", ""))
    if "voter" not in session:
        raise InputError(_("Voting needs cookies. Allow them for this site, and reload."))
    if cell not in position_of(poll.link, poll.done).maze:
        abort(400)
    is_counted = request.form.get("poll", 0, int) == poll.id and polls.vote(
        db(), poll, session["voter"], cell
    )
    return render_template("polls/status.html", **_status(poll, code, not is_counted))
