"""Work whose size the visitor chooses goes to the site's pool, as a plain function and its arguments.

There the function has the visitor's language and the templates, but no request and no database. It
may be stopped and started again, so it must change nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from flask import Response, current_app, g, request

from webapp.pool import calls
from webapp.web import compression, language
from webapp.web.downloads import from_spool
from webapp.web.site import seconds_left
from webapp.web.spool import IN_MEMORY, Spool
from webapp.words import InputError, _

_PROBE_TIME = 1  # seconds

Body = str | bytes | Iterable[str | bytes]


def call[**P, T](function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    [result] = _in_pool(partial(_result, partial(function, *arguments, **named)))
    return result


def respond[**P](
    mimetype: str, function: Callable[P, Body], *arguments: P.args, **named: P.kwargs
) -> Response:
    """The function gives the body, which is compressed there and never held whole in this process."""
    is_packed = mimetype == "application/zip"
    encoding = None if is_packed else compression.choose(request.accept_encodings)
    # A trace's JSON can be most of a gigabyte.
    effort = compression.LEAST if mimetype == "application/json" else compression.USUAL
    chunks = _in_pool(partial(_body, partial(function, *arguments, **named), encoding, effort))
    response = from_spool(Spool.of(chunks), mimetype)
    if encoding:
        response.content_encoding = encoding
    return response


def fault() -> calls.Broken | None:
    """What keeps any heavy work from being done. Being busy is no fault."""
    try:
        Spool.of([bytes(2 * IN_MEMORY)]).close()
        list(calls.stream(current_app.extensions["pool"], _PROBE_TIME, tuple[None]))
    except calls.Broken as error:
        return error
    except calls.Busy, calls.Overrun:
        pass
    return None


def _in_pool[T](work: Callable[[], Iterator[T]]) -> Iterator[T]:
    try:
        pool = current_app.extensions["pool"]
        yield from calls.stream(pool, seconds_left(), _in_language, g.language, work)
    except calls.Overrun:
        raise InputError(
            _(
                "This took more time or memory than the server gives one job, and was stopped. Try something smaller, or try again when the site is quieter."
            )
        ) from None


def _in_language[T](name: str, work: Callable[[], Iterator[T]]) -> Iterator[T]:
    language.use(name)
    return work()


def _result[T](function: Callable[[], T]) -> Iterator[T]:
    yield function()


def _body(
    function: Callable[[], Body], encoding: str | None, effort: compression.Effort
) -> Iterator[bytes]:
    body = function()
    return compression.compress(
        _in_blocks([body] if isinstance(body, str | bytes) else body), encoding, effort
    )


def _in_blocks(chunks: Iterable[str | bytes]) -> Iterator[bytes]:
    """Small ones are joined, since each is compressed and sent by itself."""
    block = bytearray()
    for chunk in chunks:
        block += chunk.encode() if isinstance(chunk, str) else chunk
        if len(block) > IN_MEMORY:
            yield bytes(block)
            block.clear()
    yield bytes(block)
