"""A hall asks for the same few things at once, so those replies are kept, compressed, in memory."""

import hashlib
import io
import re
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from werkzeug.test import run_wsgi_app

MEMORY = 48_000_000  # bytes, in each worker
LONGEST_BODY = 1_000_000

# These depend on nothing but the request: no account, no time, no chance.
_PAGES = {"/", "/examples", "/embed", "/compare", "/practice"}
_POSTS = {"/lab/run", "/lab/count"}
_LANGUAGE = re.compile(r"(?:^|; ?)language=([\w-]+)")

Reply = tuple[str, list[tuple[str, str]], bytes]


class ReplyCache:
    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._lock = app, threading.Lock()
        self._replies: LRUCache[bytes, Reply] = LRUCache(MEMORY, lambda reply: len(reply[2]) + 2000)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key = _key(environ)
        if not key:
            return self._app(environ, start_response)
        with self._lock:
            reply = self._replies.get(key)
        if not reply:
            chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
            reply = status, list(headers), b"".join(chunks)
            if status.startswith("200") and len(reply[2]) < MEMORY / 4:
                with self._lock:
                    self._replies[key] = reply
        start_response(reply[0], reply[1])
        return [reply[2]]


def _key(environ: WSGIEnvironment) -> bytes | None:
    method, path, body = environ["REQUEST_METHOD"], environ["PATH_INFO"], b""
    facts = [path, environ.get("HTTP_ACCEPT_ENCODING")]
    if (
        method == "POST"
        and path in _POSTS
        and 0 < int(environ.get("CONTENT_LENGTH") or 0) <= LONGEST_BODY
    ):
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        environ["wsgi.input"] = io.BytesIO(body)
    elif method != "GET" or not (path in _PAGES or path.startswith("/static/")):
        return None
    if not path.startswith("/static/"):
        facts += (
            environ["QUERY_STRING"],
            environ.get("CONTENT_TYPE"),
            environ.get("HTTP_ACCEPT_LANGUAGE"),
            _LANGUAGE.findall(environ.get("HTTP_COOKIE", "")),
        )
    return hashlib.blake2b(repr(facts).encode() + body).digest()
