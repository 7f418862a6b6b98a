"""Replies that are files."""

from flask import Response
from werkzeug.wsgi import FileWrapper

from webapp.web.spool import Spool


def from_spool(body: Spool, mimetype: str) -> Response:
    body.seek(0)
    response = Response(FileWrapper(body), mimetype=mimetype, direct_passthrough=True)
    response.content_length = body.size
    return response


def named(name: str, response: Response) -> Response:
    """`name` is one of ours, never a user's text."""
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def download(body: str | bytes, name: str, mimetype: str) -> Response:
    return named(name, Response(body, mimetype=mimetype))


def download_csv(text: str, name: str) -> Response:
    return download(for_excel(text), name, "text/csv")


def for_excel(csv: str) -> bytes:
    return csv.encode("utf-8-sig")  # the mark tells it that this is UTF-8
