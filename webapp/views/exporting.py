"""Downloads of the maze and its trace. Pictures are made in the browser, by the board itself."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request

from webapp.maze.write import FORMATS
from webapp.search import table
from webapp.search.program import PROGRAMS, program
from webapp.search.report import json_chunks
from webapp.search.storage import Storage
from webapp.web import heavy
from webapp.web.downloads import for_excel, named
from webapp.web.links import Link
from webapp.words import _

blueprint = Blueprint("exporting", __name__, url_prefix="/export")


@blueprint.post("/maze/<name>")
def maze(name: str) -> Response:
    suffix = (FORMATS.get(name) or abort(404)).suffix
    return named(f"maze.{suffix}", heavy.respond("text/plain", Link.posted().source.text, name))


@blueprint.post("/program/<language>")
def whole_program(language: str) -> Response:
    name = (PROGRAMS.get(language) or abort(404)).file
    return named(name, heavy.respond("text/plain", _program, Link.posted(), _storage(), language))


def _program(link: Link, storage: Storage, language: str) -> str:
    return program(storage.listed(link.method), link.source.maze(), language)


@blueprint.post("/trace.json")
def trace_json() -> Response:
    return named("trace.json", heavy.respond("application/json", _json, Link.posted()))


def _json(link: Link) -> Iterator[str]:
    trace = link.method.run(link.source.maze())
    return json_chunks(link.method, trace, _("Read from a link."), True)


def _storage() -> Storage:
    return Storage.parse(request.form)


@blueprint.post("/table.csv")
def table_csv() -> Response:
    return named("trace.csv", heavy.respond("text/csv", _csv, Link.posted(), _storage()))


def _csv(link: Link, storage: Storage) -> bytes:
    return for_excel(table.as_csv(link.method, link.source.maze(), storage))


@blueprint.post("/table")
def table_page() -> Response:
    return heavy.respond("text/html", _table_page, Link.posted(), _storage())


def _table_page(link: Link, storage: Storage) -> str:
    maze, method = link.source.maze(), link.method
    rows, headings = table.whole(method, maze, storage), table.headings(method, storage)
    return render_template(
        "exporting/table.html",
        maze=maze,
        method=method,
        storage=storage,
        rows=rows,
        headings=headings,
    )
