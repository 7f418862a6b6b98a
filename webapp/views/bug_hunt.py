"""Find the bug. The page knows the puzzle by its seed alone, and never the fault's name."""

import secrets
from collections.abc import Iterator
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search.method import Method
from webapp.tutor.bug_hunt import BugHunt, best_seed
from webapp.tutor.faults import FAULTS, faults_of
from webapp.web import heavy, wire
from webapp.web.caching import cached

blueprint = Blueprint("bug_hunt", __name__, url_prefix="/practice/bug")

SEEDS_TRIED = 12


def _puzzle() -> tuple[Method, str, bool]:
    form = request.form
    return Method.parse(form), form.get("seed", "")[:40], bool(form.get("costs"))


@blueprint.get("")
def page() -> ResponseReturnValue:
    method = Method.parse(request.args)
    if "seed" not in request.args:
        seed = heavy.call(best_seed, [secrets.token_hex(3) for _try in range(SEEDS_TRIED)], method)
        puzzle = method.options() | {"seed": seed} | ({"costs": "1"} if method.solver.key else {})
        return redirect(f"{request.path}?{urlencode(puzzle)}&step=0")
    suspects = faults_of(method, "log", bool(request.args.get("costs")))
    return render_template("practice/bug.html", method=method, suspects=suspects)


@blueprint.post("/run")
@cached()
def run() -> Response:
    return heavy.respond(wire.MIME_TYPE, _run, *_puzzle())


def _run(method: Method, seed: str, with_costs: bool) -> Iterator[bytes]:
    hunt = BugHunt(method, seed, with_costs)
    return wire.pack(hunt.fault.planted(method), hunt.trace)


@blueprint.post("/guess")
@cached()
def guess() -> str:
    (method, seed, with_costs), name = _puzzle(), request.form.get("guess", "")
    if FAULTS.get(name) not in faults_of(method, "log", with_costs):
        abort(400)
    return heavy.call(_outcome, method, seed, with_costs, name)


def _outcome(method: Method, seed: str, with_costs: bool, name: str) -> str:
    hunt, chosen = BugHunt(method, seed, with_costs), FAULTS[name]
    return render_template(
        "practice/guess.html", hunt=hunt, chosen=chosen, is_right=chosen == hunt.fault
    )
