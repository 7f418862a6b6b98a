"""Moving bodies over the network. All of it is awaited, so a slow client holds no thread."""

import asyncio
import io
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout

from webapp.app import LARGEST_BODY
from webapp.web.spool import IN_MEMORY, Spool

# In seconds.
UPLOAD_STALL = 20  # in which not a byte arrives
DOWNLOAD_STALL = 120  # a slow reader looks stalled until it has drained megabytes of buffers
LONGEST_UPLOAD, LONGEST_DOWNLOAD = 600, 1800
_MOST_DRAINED = 64 * 2**20

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | Spool


def environ_of(scope: Scope) -> WSGIEnvironment:
    """With no body yet."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" not in name:  # which would pass for the header with a hyphen
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            separator = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + separator + text if key in environ else text
    return environ


async def receive_body(environ: WSGIEnvironment, receive: Receive, body: Spool) -> None:
    """Puts it in the environ only once all of it has come."""
    declared, is_chunked = (
        environ.pop("CONTENT_LENGTH", "0"),
        environ.pop("HTTP_TRANSFER_ENCODING", ""),
    )
    size, end, has_more = 0, time.monotonic() + LONGEST_UPLOAD, True
    is_too_large = int(declared) > LARGEST_BODY
    # Too much is still read, since a client that is sending sees a broken connection and no reason.
    while has_more and size < _MOST_DRAINED:
        data, has_more = await _next_part(receive, min(UPLOAD_STALL, end - time.monotonic()))
        size += len(data)
        if not (is_too_large := is_too_large or size > LARGEST_BODY):
            body.write(data)
    if is_too_large:
        raise RequestEntityTooLarge
    if not is_chunked and size != int(declared):
        raise RequestTimeout
    body.seek(0)
    environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size)}


async def _next_part(receive: Receive, seconds: float) -> tuple[bytes, bool]:
    try:
        async with asyncio.timeout(seconds):
            message = await receive()
    except TimeoutError:
        raise RequestTimeout from None
    if message["type"] != "http.request":
        raise RequestTimeout
    return message["body"], message["more_body"]


async def send_reply(reply: Reply, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    if isinstance(reply.body, bytes) and len(reply.body) <= IN_MEMORY:
        return await send({"type": "http.response.body", "body": reply.body})
    has_gone = asyncio.create_task(_hang_up(receive))
    try:
        with io.BytesIO(reply.body) if isinstance(reply.body, bytes) else reply.body as file:
            await asyncio.wait_for(_send_file(file, send, has_gone), LONGEST_DOWNLOAD)
    except TimeoutError:
        pass  # the reply is cut short of its stated length, which every client notices
    finally:
        has_gone.cancel()
    return None


async def _send_file(file: IO[bytes], send: Send, has_gone: asyncio.Task[None]) -> None:
    while not has_gone.done() and (data := file.read(IN_MEMORY)):
        async with asyncio.timeout(DOWNLOAD_STALL):
            await send({"type": "http.response.body", "body": data, "more_body": True})
        await asyncio.sleep(0)  # a fast reader must not keep the loop to itself
    await send({"type": "http.response.body", "body": b""})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
