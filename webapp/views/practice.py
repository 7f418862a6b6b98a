"""Practice: the page is sent only the steps already made, and the server checks each move."""

import secrets
from collections.abc import Iterator

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.maze.grid import parse_cell
from webapp.search.method import Method
from webapp.tutor.addresses import address
from webapp.tutor.practice import Position
from webapp.tutor.small_mazes import practice_maze
from webapp.web import heavy, wire
from webapp.web.caching import cached
from webapp.web.links import Link, Source
from webapp.words import translatable

blueprint = Blueprint("practice", __name__, url_prefix="/practice")

LIGHT_MOVES = 300  # each move replays those before it
LEVELS = {
    "easy": (translatable("Easy"), 5),
    "medium": (translatable("Medium"), 7),
    "hard": (translatable("Hard"), 9),
}


@blueprint.get("")
@cached()
def page() -> str:
    return render_template("practice/page.html", levels=LEVELS)


@blueprint.get("/new")
def another() -> ResponseReturnValue:
    method = Method.parse(request.args)
    _label, side = LEVELS.get(request.args.get("level", ""), LEVELS["easy"])
    maze = heavy.call(practice_maze, secrets.token_hex(8), side, method)
    return redirect(address("/practice", Source.of(maze).query(method)))


@blueprint.post("/move")
def move() -> Response:
    form = request.form
    link = Link.parse({name: form[name] for name in form if name != "fault"})
    if link.is_light and form.get("done", 1, int) <= LIGHT_MOVES:
        return wire.respond(_move(link, form))
    return heavy.respond(wire.MIME_TYPE, _move, link, form)


def _move(link: Link, form: MultiDict[str, str]) -> Iterator[bytes]:
    source, method, done = link.source, link.method, form.get("done", 1, int)
    position, fault = Position(method, source.maze(), done), None
    if "push" in form:
        fault = position.advice_on_push(parse_cell(form["push"]))
    elif "pop" in form:
        fault = position.advice_on_pop(form.get("pop", 0, int), form.get("side", 0, int))
    if position.due and not fault and ("push" in form or "pop" in form):
        position = Position(method, position.maze, done + 1)
    advice = position.hint() if "hint" in form and position.due else fault
    progress = {"done": position.done, "advice": advice, "finished": not position.due}
    shown = position.trace.prefix(position.steps_shown)
    return wire.pack(method, shown, wire.setup(link) | {"progress": progress})
