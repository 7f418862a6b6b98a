"""The lab: draw a maze and watch a solver on it."""

from collections.abc import Iterator
from decimal import Decimal

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search.counting import OutOfReach, count_paths, in_full
from webapp.search.method import Method
from webapp.web import heavy, wire
from webapp.web.caching import cached
from webapp.web.links import Link, Source
from webapp.words import InputError, _

blueprint = Blueprint("lab", __name__)


@blueprint.get("/")
@cached()
def page() -> ResponseReturnValue:
    try:
        source = Link.parse(request.args).source
        if not source.recipe:  # which is sound once parsed, but a code only once decoded
            source.maze()
    except InputError as error:
        return render_template("lab/damaged.html", message=str(error)), 400
    return render_template("lab/page.html")


@blueprint.post("/lab/run")
@cached()
def run() -> Response:
    link, has_code = Link.parse(request.form), request.form.keys() & {"maze", "stored"} == {"maze"}
    if link.is_light:
        return wire.respond(_run(link, has_code))
    return heavy.respond(wire.MIME_TYPE, _run, link, has_code)


def _run(link: Link, has_code: bool) -> Iterator[bytes]:
    source, method = link.source, link.method
    trace = method.run(source.maze())
    if not source.recipe:
        source = Source.of(trace.maze)  # the editor's own links are not compressed
        if has_code and source == link.source:
            # The page fills in the one that it sent, which can be a third of the reply.
            source = Source.coded("")
    return wire.pack(method, trace, wire.setup(source, method) | wire.outcome(method, trace))


@blueprint.post("/lab/count")
@cached()
def count() -> str:
    return heavy.call(_count, Source.parse(request.form), Method.parse(request.form))


def _count(source: Source, method: Method) -> str:
    try:
        total = count_paths(source.maze(), method.conventions)
    except OutOfReach as error:
        return str(error)
    shown = in_full(total, ",") if total < 10**30 else format(Decimal(total), ".3e")
    return _("Counted without listing them, there are {count} paths in all.", count=shown)
