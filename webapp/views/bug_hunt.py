"""Find the bug. The page knows the puzzle by its seed alone, and never the fault's name."""

import secrets
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search.method import Method
from webapp.tutor.bug_hunt import BugHunt, best_seed
from webapp.tutor.faults import FAULTS, faults_of
from webapp.views import wire

blueprint = Blueprint("bug_hunt", __name__, url_prefix="/practice/bug")

SEEDS_TRIED = 12


def _hunt() -> BugHunt:
    return BugHunt(Method.parse(request.form), request.form.get("seed", "")[:40])


@blueprint.get("")
def page() -> ResponseReturnValue:
    method = Method.parse(request.args)
    if "seed" not in request.args:
        seed = best_seed((secrets.token_hex(3) for _try in range(SEEDS_TRIED)), method)
        return redirect(f"{request.path}?{urlencode(method.options() | {'seed': seed})}&step=0")
    return render_template("practice/bug.html", method=method, suspects=faults_of(method, "log"))


@blueprint.post("/run")
def run() -> Response:
    hunt = _hunt()
    return wire.respond(hunt.fault.planted(hunt.method), hunt.trace)


@blueprint.post("/guess")
def guess() -> str:
    hunt, chosen = _hunt(), FAULTS.get(request.form.get("guess", ""))
    if not chosen or chosen not in hunt.suspects:
        abort(400)
    return render_template(
        "practice/guess.html", hunt=hunt, chosen=chosen, is_right=chosen == hunt.fault
    )
