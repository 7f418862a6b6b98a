"""A hall asks for the same few things at once, so those replies are made once, and kept in memory.

The app is given a request that holds nothing but the key, so no reply can depend on anything else.
"""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from cachetools import TLRUCache
from werkzeug.wrappers import Request

from webapp.server.transfer import Reply
from webapp.web import compression, language
from webapp.web.site import ARRIVED
from webapp.web.spool import Spool

MEMORY = 10 * 2**20  # in each worker
LARGEST_REPLY = 2 * 2**20

_AS_SENT = "REQUEST_METHOD", "PATH_INFO", "QUERY_STRING", "CONTENT_TYPE", "HTTP_HX_REQUEST_TYPE"
_CHOSEN_FROM = "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE", "HTTP_ACCEPT_ENCODING", "HTTP_ACCEPT"
_ANY_HOST = {
    "SCRIPT_NAME": "",
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
    "wsgi.url_scheme": "http",
}

Make = Callable[[WSGIEnvironment], Awaitable[Reply]]


class ReplyCache:
    """For one event loop."""

    def __init__(self) -> None:
        self._kept: TLRUCache[bytes, tuple[Reply, float]] = TLRUCache(
            MEMORY, lambda _key, kept, now: now + kept[1], getsizeof=_size
        )
        self._coming: dict[bytes, asyncio.Task[Reply]] = {}

    async def fetch(self, environ: WSGIEnvironment, lifetime: float, make: Make) -> Reply:
        facts = {name: environ[name] for name in _AS_SENT if name in environ}
        facts |= _choices(*(environ.get(name, "") for name in _CHOSEN_FROM))
        key = _key(facts, environ["wsgi.input"])
        if kept := self._kept.get(key):
            return kept[0]
        if key in self._coming:
            reply = await asyncio.shield(self._coming[key])
            if _can_share(reply):
                return reply
        plumbing = ("wsgi.input", "wsgi.errors", "CONTENT_LENGTH", ARRIVED)
        bare = facts | _ANY_HOST | {name: environ.get(name) for name in plumbing}
        self._coming[key] = task = asyncio.create_task(self._keep(key, lifetime, make(bare)))
        return await task

    async def _keep(self, key: bytes, lifetime: float, making: Awaitable[Reply]) -> Reply:
        try:
            reply = await making
        finally:
            self._coming.pop(key, None)
        if isinstance(reply.body, Spool) and reply.body.size <= LARGEST_REPLY:
            with reply.body as file:
                reply = reply._replace(body=file.read())
        if reply.status < 400 and _can_share(reply):
            self._kept[key] = reply, lifetime
        return reply


def _can_share(reply: Reply) -> bool:
    """A file can be sent only once, and a cookie is for one visitor."""
    has_cookie = any(name.lower() == b"set-cookie" for name, _value in reply.headers)
    return isinstance(reply.body, bytes) and not has_cookie


def _key(facts: dict[str, str], body: io.BytesIO | Spool) -> bytes:
    digest = hashlib.blake2b(repr(facts).encode())
    while data := body.read(2**16):
        digest.update(data)
    body.seek(0)
    return digest.digest()


@lru_cache(256)
def _choices(*headers: str) -> dict[str, str]:
    """What the app would make of these headers, so that browsers of all kinds share a reply."""
    request = Request(dict(zip(_CHOSEN_FROM, headers, strict=True)), populate_request=False)
    wants_json = request.accept_mimetypes.best == "application/json"
    return {
        "HTTP_COOKIE": f"language={language.preferred(request)}",
        "HTTP_ACCEPT_ENCODING": compression.choose(request.accept_encodings) or "",
        "HTTP_ACCEPT": "application/json" if wants_json else "",
    }


def _size(kept: tuple[Reply, float]) -> int:
    return len(kept[0].body) + 2000 if isinstance(kept[0].body, bytes) else 0
