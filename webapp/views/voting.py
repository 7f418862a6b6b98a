"""A poll on a student's phone. There is no account: a cookie tells one browser from another."""

import secrets
from functools import lru_cache

from flask import Blueprint, Response, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from webapp.course import polls
from webapp.course.models import Poll
from webapp.maze.grid import Cell, parse_cell
from webapp.tutor.practice import Position
from webapp.web import wire
from webapp.web.caching import cached
from webapp.web.links import Link
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("voting", __name__, url_prefix="/p")

FRESH_TIME = 0.5  # seconds


@lru_cache(32)
def position_of(link: str, done: int) -> Position:
    parsed = Link.from_query(link)
    return Position(parsed.method, parsed.source.maze(), done)


def _poll(code: str) -> Poll:
    found = code.isalnum() and polls.current(db(), code.lower())
    return found or abort(404, _("No poll has this code. Check it against the screen."))


def _state(poll: Poll) -> str:
    return f"{poll.id}-{poll.is_open:d}"


def _status(
    poll: Poll, code: str, choice: Cell | None, too_late: bool = False
) -> dict[str, object]:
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
    if code:
        return redirect(url_for(".page", code=code))
    return render_template("polls/enter.html", code="", message="")


@blueprint.get("/<code>")
def page(code: str) -> ResponseReturnValue:
    try:
        poll = _poll(code)
    except NotFound as error:
        return render_template("polls/enter.html", code=code, message=error.description), 404
    choice = polls.vote_of(db(), poll, session["voter"]) if "voter" in session else None
    session.setdefault("voter", secrets.token_hex(12))
    return render_template("polls/phone.html", **_status(poll, code, choice))


@blueprint.get("/<code>/status")
@cached(seconds=FRESH_TIME)
def status(code: str) -> ResponseReturnValue:
    """Every phone keeps asking this. It says what it has seen and chosen, so that many share a reply."""
    poll, seen, fresh = _poll(code), request.args.get("seen", ""), {"Cache-Control": "no-store"}
    if seen == _state(poll):
        return "", 204, fresh
    is_same_round = seen.startswith(f"{poll.id}-")
    choice = request.args.get("choice", None, parse_cell) if is_same_round else None
    return render_template("polls/status.html", **_status(poll, code, choice)), fresh


@blueprint.post("/<code>/run")
@cached(seconds=FRESH_TIME)
def run(code: str) -> Response:
    """The phone's form names the round, so that it is never given the last one's from the cache."""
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
    is_this_round = request.form.get("poll", 0, int) == poll.id
    is_counted = is_this_round and polls.vote(db(), poll, session["voter"], cell)
    choice = cell if is_counted else polls.vote_of(db(), poll, session["voter"])
    return render_template("polls/status.html", **_status(poll, code, choice, not is_counted))
