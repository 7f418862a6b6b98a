"""Lessons for anyone: the list, a lesson to take or to present, its embed and its handout."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.tutor.lessons import library
from webapp.tutor.lessons.keys import key_of
from webapp.web import access, lessons
from webapp.web.caching import cached
from webapp.web.scenes import Showing, goals_reply
from webapp.words import _

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/lessons")
@cached()
def index() -> str:
    full, examples = (
        {name: library.translated(name) for name in shelf}
        for shelf in (library.FULL, library.EXAMPLES)
    )
    return render_template("lessons/index.html", full=full, examples=examples)


@blueprint.get("/examples")
def examples() -> ResponseReturnValue:
    return redirect(url_for(".index", _anchor="examples"))


@blueprint.get("/lessons/<name>")
def page(name: str) -> ResponseReturnValue:
    found, following = lessons.find(name), library.after(name)
    access.notice_staff()
    following_lesson = following and (following, library.translated(following))
    page = render_template("lessons/page.html", found=found, following=following_lesson)
    return page, {"Cache-Control": "no-store"}


@blueprint.get("/lessons/<name>/embed")
def embed(name: str) -> str:
    found = lessons.find(name)
    if not found.is_public:
        abort(404, _("There is no lesson at this address, or its author has not shared it."))
    return render_template("lessons/embed.html", found=found)


@blueprint.post("/lessons/<name>/scene")
def scene(name: str) -> Response:
    """It stores nothing. The browser keeps its answers, and sends one again to see its verdict."""
    found, form = lessons.find(name), request.form
    scene = lessons.asked_for(found.scenes)
    if "draft" in form:
        return goals_reply(scene, form["draft"])
    if "hall" in form and found.can_be_taught:
        showing = Showing(scene, is_revealed=form.get("do") == "peek")
        number = list(found.scenes).index(scene.id) + 1
        return showing.reply("hall", name=name, number=number, poll=None)
    if "answer" not in form:
        return Showing(scene).reply("alone")
    key = key_of(scene)
    # To check a maze with nothing drawn is to ask for its hints.
    answer = (key.read if key.kind == "draw" else key.read_attempt)(form["answer"])
    return Showing(scene, answer, is_revealed=True).reply(
        "alone", {"isRight": key.is_right(answer)}
    )


@blueprint.get("/lessons/<name>/handout")
def handout(name: str) -> str:
    found = lessons.find(name)
    return render_template("lessons/handout.html", found=found, stills=lessons.stills(found.lesson))
