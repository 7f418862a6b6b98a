"""The lab: draw a maze and watch a solver on it."""

from collections.abc import Iterator
from decimal import Decimal

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search.conventions import choose
from webapp.search.counting import OutOfReach, count_paths, in_full
from webapp.search.flow import flow
from webapp.search.listing import LANGUAGES
from webapp.search.method import Method
from webapp.search.optimum import optimum
from webapp.search.storage import Storage
from webapp.tutor.faults import parse_method
from webapp.web import code, heavy, wire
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
    maze = source.maze()
    best = optimum(method, maze)  # first, so that two large traces are never held at once
    trace = method.run(maze)
    if not source.recipe:
        source = Source.of(trace.maze)  # the editor's own links are not compressed
        if has_code and source == link.source:
            # The page fills in the one that it sent, which can be a third of the reply.
            source = Source.coded("")
    more = wire.setup(Link(source, link.options)) | wire.outcome(method, trace, best)
    return wire.pack(method, trace, more)


@blueprint.post("/lab/listing")
@cached()
def listing() -> dict[str, object]:
    method = Storage.parse(request.form).listed(parse_method(request.form))
    language = choose(request.form, "language", LANGUAGES) or "pseudocode"
    return code.shown(method, language) | flow(method, language) | {"ring": method.ring}


@blueprint.get("/lab/parts")
@cached()
def parts() -> str:
    """The words and the markup for the scripts that are fetched on demand."""
    return render_template("lab/on_demand.html")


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
