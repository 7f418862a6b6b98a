"""The lab: draw a maze and watch a solver on it."""

from collections.abc import Mapping
from itertools import permutations

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.maze import code
from webapp.maze.grid import MAX_SIDE, Maze, parse_cell, parse_size
from webapp.search.conventions import DIRECTIONS, Conventions, show_order
from webapp.search.solvers import SOLVERS, Method
from webapp.views import phrases, wire
from webapp.views.links import Source
from webapp.words import InputError, _

blueprint = Blueprint("lab", __name__)
blueprint.add_app_template_global(phrases.for_scripts, "script_phrases")
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(MAX_SIDE=MAX_SIDE, SOLVERS=SOLVERS)
)


@blueprint.get("/")
def page() -> ResponseReturnValue:
    try:
        Source.parse(request.args).maze()
        Method.parse(request.args)
    except InputError as error:
        return render_template("lab/damaged.html", message=str(error)), 400
    return render_template("lab/page.html")


@blueprint.post("/lab/run")
def run() -> Response:
    method, source = Method.parse(request.form), drawn_or_linked(request.form)
    return wire.respond(source, method, method.run(source.maze()))


def drawn_or_linked(form: Mapping[str, str]) -> Source:
    """The editor sends a drawing as it is, since only the server writes links."""
    if "cells" not in form:
        return Source.parse(form)
    rows, cols = parse_size(form.get("size", ""))
    start, end = parse_cell(form.get("start", "")), parse_cell(form.get("exit", ""))
    return Source.of(Maze(rows, cols, code.from_digits(form["cells"]), start, end))


@blueprint.app_template_global()
def direction_orders() -> dict[str, str]:
    return {
        show_order(order): _(", ").join(_(DIRECTIONS[way].name) for way in order)
        for order in permutations(Conventions().order)
    }
