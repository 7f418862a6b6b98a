"""Between the network and Flask: an ASGI app that gives a request a thread only to be worked on.

Each route has a lane of a few threads, and its other requests queue for them without one. So a route
that is stuck, on a locked database or a full pool, stalls no other.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache, partial
from typing import Any, cast
from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import GatewayTimeout, HTTPException
from werkzeug.wsgi import FileWrapper

from webapp.pool.calls import Busy
from webapp.server import transfer
from webapp.server.cache import ReplyCache
from webapp.server.transfer import Receive, Reply, Scope, Send
from webapp.web import caching
from webapp.web.site import ARRIVED, WORKING_TIME
from webapp.web.spool import IN_MEMORY, Spool

LANE_WIDTH = 4  # more than can wait for the pool's long call, so that small ones still pass
LARGE_BODY = 2**20  # these share a lane of one thread: reading one takes several times its size
LONGEST_QUEUE = 12  # seconds from a request's arrival
LONGEST_ANSWER = WORKING_TIME + 3

App = Callable[[WSGIEnvironment, Any], Any]


class Gate:
    def __init__(self, app: Flask) -> None:
        self._app, self._cache = app, ReplyCache()
        self._lanes = defaultdict(partial(asyncio.Semaphore, LANE_WIDTH), large=asyncio.Semaphore())
        self._threads = ThreadPoolExecutor(LANE_WIDTH * (len(app.view_functions) + 3))
        self._route = lru_cache(1024)(self._match)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = transfer.environ_of(scope)
        with Spool() as body:
            try:
                if environ.get("CONTENT_LENGTH") or environ.get("HTTP_TRANSFER_ENCODING"):
                    await transfer.receive_body(environ, receive, body)
                environ[ARRIVED] = time.monotonic()
                reply = await self._answer(environ)
            except (Busy, HTTPException) as error:
                reply = await self._refuse(environ, error)
        await transfer.send_reply(reply, receive, send)

    def _match(self, method: str, path: str) -> tuple[str, float]:
        """The endpoint, and for how long its replies may be kept."""
        try:
            endpoint, _values = self._app.url_map.bind("").match(path, method)
        except HTTPException:
            return "nowhere", 0
        return endpoint, caching.lifetime(self._app.view_functions[endpoint])

    async def _answer(self, environ: WSGIEnvironment) -> Reply:
        endpoint, lifetime = self._route(environ["REQUEST_METHOD"], environ["PATH_INFO"][:1000])
        if int(environ.get("CONTENT_LENGTH") or 0) > LARGE_BODY:
            return await self._in_lane("large", environ)
        make = partial(self._in_lane, endpoint)
        return await (self._cache.fetch(environ, lifetime, make) if lifetime else make(environ))

    async def _in_lane(self, name: str, environ: WSGIEnvironment) -> Reply:
        lane, arrived = self._lanes[name], environ[ARRIVED]
        try:
            async with asyncio.timeout(arrived + LONGEST_QUEUE - time.monotonic()):
                await lane.acquire()
        except TimeoutError:
            raise Busy from None
        work = self._in_thread(self._app, environ)
        work.add_done_callback(lambda _work: lane.release())
        await asyncio.wait([work], timeout=arrived + LONGEST_ANSWER - time.monotonic())
        if not work.done():
            work.add_done_callback(_discard)
            raise GatewayTimeout
        return work.result()

    def _in_thread(self, app: App, environ: WSGIEnvironment) -> asyncio.Future[Reply]:
        return asyncio.get_running_loop().run_in_executor(self._threads, _call, app, environ)

    async def _refuse(self, environ: WSGIEnvironment, error: Exception) -> Reply:
        """In the app's own words, but with no view called."""

        def refusal(environ: WSGIEnvironment, start_response: Any) -> object:
            with self._app.request_context(environ):
                self._app.preprocess_request()
                response = self._app.finalize_request(self._app.handle_user_exception(error))
            return response(environ, start_response)

        environ["wsgi.input"].seek(0)
        async with self._lanes["refusals"]:
            reply = await self._in_thread(refusal, environ)
        if ARRIVED not in environ:  # the rest of its body may still come
            reply.headers.append((b"connection", b"close"))
        return reply


def _call(app: App, environ: WSGIEnvironment) -> Reply:
    """The whole reply, so that the thread is free before any of it is sent."""
    started: list[Any] = []
    chunks = app(environ, lambda *head: started.extend(head))
    status, headers = int(started[0][:3]), started[1]
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    if isinstance(chunks, FileWrapper):
        return Reply(status, encoded, cast(Spool, chunks.file))
    with closing(chunks):
        body = b"".join(chunks)
    try:
        return Reply(status, encoded, body if len(body) <= IN_MEMORY else Spool.of([body]))
    except Busy:  # the work is done, and must not be asked for again
        return Reply(status, encoded, body)


def _discard(work: asyncio.Future[Reply]) -> None:
    if not work.exception() and isinstance(body := work.result().body, Spool):
        body.close()
