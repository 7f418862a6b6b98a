"""The public HTTP interface. It mirrors the command line."""

from collections.abc import Iterator

from flask import Blueprint, Response, request

from webapp.search.method import Method
from webapp.search.report import json_chunks
from webapp.web import heavy
from webapp.web.uploads import Upload, hints_in

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/solve")
def solve() -> Response:
    options = request.args
    method = Method.parse(options)
    with_events = options.get("events", "0").lower() not in ("0", "false", "no")
    upload = Upload(request.get_data(), hints_in(options))
    return heavy.respond("application/json", _report, upload, method, with_events)


def _report(upload: Upload, method: Method, with_events: bool) -> Iterator[str]:
    reading = upload.read()
    return json_chunks(method, method.run(reading.maze), reading.read_as, with_events)
