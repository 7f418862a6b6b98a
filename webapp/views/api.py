"""The public HTTP interface. It mirrors the command line."""

from collections.abc import Iterator

from flask import Blueprint, Response, request

from webapp.maze.read import parse_hints
from webapp.search.method import Method
from webapp.search.report import json_chunks
from webapp.web import heavy
from webapp.web.uploads import Upload

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/solve")
def solve() -> Response:
    options = request.args
    method = Method.parse(options)
    hints = parse_hints(options.get("wall"), options.get("start"), options.get("exit"))
    with_events = options.get("events", "0").lower() not in ("0", "false", "no")
    upload = Upload(request.get_data(), hints)
    return heavy.respond("application/json", _report, upload, method, with_events)


def _report(upload: Upload, method: Method, with_events: bool) -> Iterator[str]:
    reading = upload.read()
    return json_chunks(method, method.run(reading.maze), reading.read_as, with_events)
