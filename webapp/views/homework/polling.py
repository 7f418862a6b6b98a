"""A poll on the instructor's screen, from the lab or from a lesson."""

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import polls
from webapp.course.models import Poll, Room
from webapp.tutor.addresses import address
from webapp.tutor.lessons import file
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Scene
from webapp.tutor.lessons.setup import LARGEST_SIDE, VIEWS
from webapp.tutor.lessons.tally import Tally
from webapp.tutor.practice import MOST_MOVES
from webapp.web import lessons
from webapp.web.access import allow
from webapp.web.links import Link, options_in
from webapp.web.pages import page, submitted
from webapp.web.room import lab_scene, scene_of
from webapp.web.scenes import Showing
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("polling", __name__, url_prefix="/polls")


def _room(is_for_change: bool = False) -> tuple[Room | None, Poll | None]:
    """The instructor's own, and its latest round."""
    room = (polls.take_room if is_for_change else polls.room_of)(db(), g.staff, now())
    return room, polls.current(db(), room.code) if room else None


def _own(code: str, is_for_change: bool = False) -> tuple[Room, Poll]:
    room, poll = _room(is_for_change)
    return (room, poll) if room and poll and room.code == code else abort(404)


@blueprint.route("", methods=["GET", "POST"])
@allow("staff")
def start() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        link, done = _paused()
        lab_scene(link, done)
        room = polls.take_room(db(), g.staff, now())
        last = polls.current(db(), room.code)
        if not (last and last.is_open and (last.link, last.done) == (link, done)):
            polls.ask(db(), room, link=link, done=done)
        present = options_in(request.form["link"]).get("present")
        return redirect(url_for(".screen", code=room.code, present=present))

    room, poll = _room()
    turnout = poll and polls.turnout(db(), poll)
    return submitted(page("ask_room", room=room, poll=poll, turnout=turnout), act)


def _paused() -> tuple[str, int]:
    """The lab's link, and the pushes and pops that had been made."""
    link, options = Link.posted(), options_in(request.form.get("link", ""))
    source, method = link.source, link.method
    if max(source.size) > LARGEST_SIDE or method.solver.fault:
        raise InputError(
            _(
                "A poll needs a solver with no fault, on a maze of at most {n} × {n}.",
                n=LARGEST_SIDE,
            )
        )
    step = options.get("step", "")
    steps = max(1, int(step)) if step.isdecimal() and len(step) < 10 else 10**9
    done = method.run(source.maze(), 3 * MOST_MOVES).prefix(steps).pushes_and_pops
    return source.query(method, **{n: options[n] for n in VIEWS if n in options}), done


@blueprint.get("/<code>")
@allow("staff")
def screen(code: str) -> str:
    _own(code)
    return render_template("polls/screen.html", code=code)


@blueprint.get("/<code>/count")
@allow("staff")
def count(code: str) -> str:
    return render_template("polls/count.html", turnout=polls.turnout(db(), _own(code)[1]))


@blueprint.post("/<code>")
@allow("staff")
def command(code: str) -> Response:
    """A second click, on a question that has already moved on, does nothing."""
    action = request.form.get("do", "")
    room, poll = _own(code, bool(action))
    if _is_named(poll):
        if action == "reveal":
            polls.close(db(), room)
        elif action == "again":
            poll = polls.ask_again(db(), room, poll)
        elif action == "next":
            lab_scene(poll.link, poll.done + 1)
            poll = polls.ask(db(), room, link=poll.link, done=poll.done + 1)
    return _on_screen("poll", scene_of(poll), not poll.is_open, room, poll, back=_origin(poll))


def _origin(poll: Poll) -> str:
    if poll.lesson:
        return url_for("lessons.page", name=poll.lesson, present=1, at=poll.scene_id)
    # At the step that is being asked about, the lab would point at the answer.
    step = 0 if poll.is_open else key_of(scene_of(poll)).shown_by
    return address("/", f"{poll.link}&step={step}{'&present=1' * ('present' in request.args)}")


@blueprint.post("/lessons/<name>")
@allow("staff")
def lesson_command(name: str) -> Response:
    """A scene is unrevealed unless the page says otherwise, since another class may be in.

    To `peek` is to reveal it with no round, which changes nothing and so can be fetched ahead.
    """
    scene = lessons.asked_for(lessons.to_teach(name).scenes)
    action = request.form.get("do", "") if scene.question else ""
    if action == "peek":
        return _on_screen("hall", scene, True, None, None)
    room, latest = _room(is_for_change=bool(action))
    poll = _round_on(room, latest, name, scene) if room else None
    if room and action in ("ask", "again"):
        poll = _put(room, poll if poll is latest else None, name, scene, action == "again")
    elif room and action == "reveal" and poll and poll.is_open and _is_named(poll):
        polls.close(db(), room)
    is_revealed = action == "reveal" and not (poll and poll.is_open)
    # The phones have it as it was asked, though the lesson may have been edited since.
    return _on_screen("hall", scene_of(poll) if poll else scene, is_revealed, room, poll)


def _is_named(poll: Poll) -> bool:
    return request.form.get("poll", 0, int) == poll.id


def _round_on(room: Room, latest: Poll | None, name: str, scene: Scene) -> Poll | None:
    """The one that is open, or else an earlier one that the page itself asked."""
    number = request.form.get("poll", 0, int)
    named = db().get(Poll, number) if 0 < number < 2**31 else None
    rounds = filter(None, (latest if latest and latest.is_open else None, named))
    here = room.id, name, scene.id
    return next(
        (poll for poll in rounds if (poll.room_id, poll.lesson, poll.scene_id) == here), None
    )


def _put(room: Room, last: Poll | None, name: str, scene: Scene, is_again: bool) -> Poll:
    """The second of two like requests finds a round open that it did not name, and leaves it."""
    if last and is_again and _is_named(last):
        return polls.ask_again(db(), room, last)
    if last and last.is_open:
        return last
    return polls.ask(db(), room, lesson=name, scene_id=scene.id, scene=file.text_of_scenes(scene))


def _on_screen(
    panel: str,
    scene: Scene,
    is_revealed: bool,
    room: Room | None,
    poll: Poll | None,
    **context: object,
) -> Response:
    tally = Tally(key_of(scene), polls.rounds(db(), poll)) if poll and is_revealed else None
    turnout = poll and polls.turnout(db(), poll)
    showing, more = Showing(scene, "", is_revealed, tally), {"poll": poll and poll.id}
    return showing.reply(panel, {**more}, room=room, poll=poll, turnout=turnout, **context)
