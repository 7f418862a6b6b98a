"""The lab: draw a maze and watch a solver on it."""

from decimal import Decimal

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search.counting import OutOfReach, count_paths, in_full
from webapp.search.method import Method
from webapp.tutor.faults import parse_method
from webapp.views import wire
from webapp.views.links import Source
from webapp.views.side_lane import heavy, search
from webapp.words import InputError, _

blueprint = Blueprint("lab", __name__)


@blueprint.get("/")
def page() -> ResponseReturnValue:
    try:
        source = Source.parse(request.args)
        if "gen" not in request.args:  # a recipe is sound once parsed, but a code only once decoded
            source.maze()
        parse_method(request.args)
    except InputError as error:
        return render_template("lab/damaged.html", message=str(error)), 400
    return render_template("lab/page.html")


@blueprint.post("/lab/run")
def run() -> Response:
    method, source = parse_method(request.form), Source.parse(request.form)
    trace = search(method, source.maze())
    if "maze" in source.params:
        source = Source.of(trace.maze)  # the editor's own links are not compressed
    return wire.respond(method, trace, wire.setup(source, method) | wire.outcome(method, trace))


@blueprint.post("/lab/count")
def count() -> str:
    maze, method = Source.parse(request.form).maze(), Method.parse(request.form)
    heavy()
    try:
        total = count_paths(maze, method.conventions)
    except OutOfReach as error:
        return str(error)
    shown = in_full(total, ",") if total < 10**30 else format(Decimal(total), ".3e")
    return _("Counted without listing them, there are {count} paths in all.", count=shown)
