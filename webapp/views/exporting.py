"""Downloads of the maze and its trace. Pictures are made in the browser, by the board itself."""

from collections.abc import Iterable

from flask import Blueprint, Response, abort, render_template, stream_with_context

from webapp.maze.grid import Maze
from webapp.maze.write import FORMATS
from webapp.search import table
from webapp.search.method import Method
from webapp.search.report import json_chunks
from webapp.search.trace import Trace
from webapp.views.links import Source, posted_link
from webapp.views.side_lane import LIGHT_CELLS, heavy, search
from webapp.words import _

blueprint = Blueprint("exporting", __name__, url_prefix="/export")
blueprint.record(lambda setup: setup.app.jinja_env.globals.update(FORMATS=FORMATS))


def download(body: str | bytes | Iterable[str], name: str, mimetype: str) -> Response:
    """`name` is one of ours, never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, mimetype=mimetype, headers=headers)


def download_csv(text: str, name: str) -> Response:
    return download(text.encode("utf-8-sig"), name, "text/csv")  # the mark tells Excel it is UTF-8


def _trace(source: Source, method: Method) -> Trace:
    trace = search(method, source.maze())
    heavy(len(trace) > 500)  # writing a trace out costs far more than making it
    return trace


def download_as(name: str, maze: Maze) -> Response:
    heavy(len(maze.cells) > LIGHT_CELLS)
    form = FORMATS.get(name) or abort(404)
    return download(form.write(maze), f"maze.{form.suffix}", "text/plain")


@blueprint.post("/maze/<name>")
def maze(name: str) -> Response:
    return download_as(name, posted_link()[0].maze())


@blueprint.post("/trace.json")
def trace_json() -> Response:
    source, method = posted_link()
    chunks = json_chunks(method, _trace(source, method), _("Read from a link."), True)
    return download(stream_with_context(chunks), "trace.json", "application/json")


@blueprint.post("/table.csv")
def table_csv() -> Response:
    source, method = posted_link()
    return download_csv(table.as_csv(method, _trace(source, method)), "trace.csv")


@blueprint.post("/table")
def table_page() -> str:
    source, method = posted_link()
    trace = _trace(source, method)
    rows, headings = table.whole(method, trace), table.headings(method)
    return render_template(
        "exporting/table.html", maze=trace.maze, method=method, rows=rows, headings=headings
    )
