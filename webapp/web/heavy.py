"""Work whose size the visitor chooses goes to the site's pool, as a plain function and its arguments.

There the function has the visitor's language and the templates, but no request and no database. It
may be stopped and started again, so it must change nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ParamSpec, TypeVar

from flask import Response, current_app, g, request

from webapp.pool import calls
from webapp.web import compression, language
from webapp.web.downloads import from_spool
from webapp.web.site import seconds_left
from webapp.web.spool import Spool
from webapp.words import InputError, _

P = ParamSpec("P")
T = TypeVar("T")
Body = str | bytes | Iterable[str] | Iterable[bytes]


def call(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    [result] = _in_pool(_result, g.language, function, arguments, named)
    return result  # type: ignore[no-any-return]


def respond(
    mimetype: str, function: Callable[P, Body], *arguments: P.args, **named: P.kwargs
) -> Response:
    """The function gives the body, which is compressed there and never held whole in this process."""
    is_packed = mimetype == "application/zip"
    encoding = None if is_packed else compression.choose(request.accept_encodings)
    body = Spool.of(_in_pool(_body, g.language, encoding, function, arguments, named))
    response = from_spool(body, mimetype)
    if encoding:
        response.content_encoding = encoding
    return response


def _in_pool(function: Callable[..., Iterable[Any]], *arguments: object) -> Iterator[Any]:
    try:
        yield from calls.stream(
            current_app.extensions["pool"], seconds_left(), function, *arguments
        )
    except calls.Overrun:
        raise InputError(
            _(
                "This took more time or memory than the server gives one job, and was stopped. Try something smaller, or try again when the site is quieter."
            )
        ) from None


def _result(tongue: str, function: Callable[..., T], arguments: Any, named: Any) -> Iterator[T]:
    language.use(tongue)
    yield function(*arguments, **named)


def _body(
    tongue: str, encoding: str | None, function: Callable[..., Body], arguments: Any, named: Any
) -> Iterator[bytes]:
    language.use(tongue)
    body = function(*arguments, **named)
    chunks = [body] if isinstance(body, str | bytes) else body
    return compression.compress((c.encode() if isinstance(c, str) else c for c in chunks), encoding)
