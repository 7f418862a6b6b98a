"""A poll on the instructor's screen."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import polls
from webapp.course.models import Poll, Room
from webapp.tutor.practice import MOST_MOVES, Position
from webapp.views.voting import position_of
from webapp.web.access import allow
from webapp.web.errors import is_partial
from webapp.web.links import Link, address
from webapp.web.pages import page, submitted
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("polling", __name__, url_prefix="/polls")

POPULAR = 5  # cells listed after the reveal


def _own(code: str) -> tuple[Room, Poll]:
    room = (
        code.isalnum() and db().scalar(select(Room).filter_by(code=code, staff_id=g.staff.id))
    ) or abort(404)
    return room, polls.current(db(), code) or abort(404)


@blueprint.route("", methods=["GET", "POST"])
@allow("staff")
def start() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        link = Link.posted()
        source, method = link.source, link.method
        if max(source.size) > polls.LARGEST_SIDE or method.solver.fault:
            raise InputError(
                _(
                    "A poll needs a solver with no fault, on a maze of at most {n} × {n}.",
                    n=polls.LARGEST_SIDE,
                )
            )
        maze, step = source.maze(), request.form.get("step", 10**9, int)
        done = method.run(maze, 3 * MOST_MOVES).prefix(max(1, step)).pushes_and_pops
        room = polls.room_for(db(), g.staff, now())
        polls.ask(db(), room, source.query(method), Position(method, maze, done))
        return redirect(
            url_for(".screen", code=room.code, present=request.form.get("present") or None)
        )

    return submitted(page("ask_room"), act)


@blueprint.route("/<code>", methods=["GET", "POST"])
@allow("staff")
def screen(code: str) -> ResponseReturnValue:
    room, poll = _own(code)
    position = position_of(poll.link, poll.done)
    if request.method == "POST":
        # A second click, on a question that has already moved on, does nothing.
        if request.form.get("poll", 0, int) == poll.id:
            _command(request.form.get("do", ""), room, poll)
        return redirect(url_for(".screen", code=code, present=request.args.get("present")))
    rounds = polls.rounds(db(), poll)
    if is_partial():
        return render_template("polls/count.html", rounds=rounds)
    step = position.steps_shown if poll.is_open else position.steps_before + 1
    presenting = "&present=1" if request.args.get("present") else ""
    right = position.due["cell"] if position.due else None
    cells = [
        cell for cell, _count in sum(rounds[1:], rounds[0]).most_common(POPULAR) if cell != right
    ]
    return render_template(
        "polls/screen.html",
        poll=poll,
        code=code,
        position=position,
        rounds=rounds,
        right=right,
        cells=[right, *cells],
        has_next=position_of(poll.link, poll.done + 1).due,
        back=address("/", f"{poll.link}&step={step}{presenting}"),
    )


def _command(name: str, room: Room, poll: Poll) -> None:
    room.used_at = now()
    if name == "reveal":
        polls.close(db(), room)
    else:
        done = poll.done + 1 if name == "next" else poll.done
        polls.ask(db(), room, poll.link, position_of(poll.link, done))
