"""The public HTTP interface. It mirrors the command line."""

from flask import Blueprint, Response, request, stream_with_context

from webapp.maze.read import parse_hints
from webapp.search.method import Method
from webapp.search.report import json_chunks
from webapp.views.importing import read_upload
from webapp.views.side_lane import heavy, search

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/solve")
def solve() -> Response:
    options = request.args
    method = Method.parse(options)
    hints = parse_hints(options.get("wall"), options.get("start"), options.get("exit"))
    reading = read_upload(request.get_data(), hints)
    with_events = options.get("events", "0").lower() not in ("0", "false", "no")
    trace = search(method, reading.maze)
    heavy(with_events and len(trace) > 3000)
    chunks = json_chunks(method, trace, reading.read_as, with_events)
    body = stream_with_context(chunks) if with_events else "".join(chunks)
    return Response(body, mimetype="application/json")
