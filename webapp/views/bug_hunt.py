"""Find the bug. The page knows the puzzle by its seed alone, and never the fault's name."""

import secrets

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.search.solvers import Method
from webapp.tutor.bug_hunt import BugHunt
from webapp.tutor.faults import FAULTS, faults_of
from webapp.views import wire
from webapp.views.links import Source

blueprint = Blueprint("bug_hunt", __name__, url_prefix="/practice/bug")


def _hunt() -> BugHunt:
    return BugHunt(Method.parse(request.form), request.form.get("seed", "")[:40])


@blueprint.get("")
def page() -> ResponseReturnValue:
    method = Method.parse(request.args)
    if "seed" not in request.args:
        return redirect(
            url_for(".page", solver=method.solver.name, seed=secrets.token_hex(3), step=0)
        )
    return render_template("practice/bug.html", method=method, suspects=faults_of(method, "log"))


@blueprint.post("/run")
def run() -> Response:
    hunt = _hunt()
    return wire.respond(
        Source.of(hunt.maze),
        hunt.fault.planted(hunt.method),
        hunt.run(hunt.fault),
        names_fault=False,
    )


@blueprint.post("/guess")
def guess() -> str:
    hunt, chosen = _hunt(), FAULTS.get(request.form.get("guess", ""))
    if not chosen or chosen not in hunt.suspects:
        abort(400)
    return render_template(
        "practice/guess.html", hunt=hunt, chosen=chosen, is_right=hunt.is_solved_by(chosen)
    )
