"""The lab: draw a maze and watch a solver on it."""

from collections.abc import Mapping
from decimal import Decimal

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.maze import drawing
from webapp.search.counting import OutOfReach, count_paths, in_full
from webapp.search.solvers import Method
from webapp.tutor.faults import parse_method
from webapp.views import wire
from webapp.views.links import Source
from webapp.views.side_lane import LIGHT_CELLS, heavy, search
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
    method, source = parse_method(request.form), drawn_or_linked(request.form)
    return wire.respond(source, method, search(method, source.maze()))


def drawn_or_linked(form: Mapping[str, str]) -> Source:
    """The editor sends a drawing as it is, since only the server writes links."""
    heavy(len(form.get("cells", "")) > LIGHT_CELLS)
    return Source.of(drawing.from_fields(form)) if "cells" in form else Source.parse(form)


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
