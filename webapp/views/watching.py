"""A program's own run, which was recorded on its author's machine. Nothing here runs any code."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request

from webapp.tutor.programs import languages, watched
from webapp.web import heavy, runners, watching, wire
from webapp.web.caching import cached
from webapp.web.downloads import download
from webapp.web.site import public

blueprint = Blueprint("watching", __name__)


@blueprint.get("/watch")
@cached()
def page() -> str:
    return render_template("watching/page.html")


@blueprint.post("/watch/run")
def run() -> Response:
    return heavy.respond(wire.MIME_TYPE, _run, request.form.to_dict())


def _run(form: dict[str, str]) -> Iterator[bytes]:
    found = watched.read_code(form.get("run", ""))
    return watching.pack_textbook(found, form) if "compare" in form else watching.pack(found)


@blueprint.post("/watch/open")
def open_file() -> dict[str, str]:
    file = request.files.get("file")
    return {"query": heavy.call(_query, file.read() if file else b"")}


def _query(data: bytes) -> str:
    return watched.query_of(watched.read(data))


@blueprint.get(f"/{runners.NAME}")
def runner() -> Response:
    data = runners.runner({"site": public("")})
    return download(data, runners.NAME, "application/zip")


@blueprint.get("/starters/<language>")
def starter(language: str) -> Response:
    name = languages.STARTERS.get(language) or abort(404)
    return download(languages.starter(language), name, "text/plain")
