"""Heavy requests are answered by a second, low-priority process, so that they cannot stall a class.

A view calls `heavy()` on seeing that its work is large. The whole request is then sent to the same
app in that process, where `heavy()` does nothing. It takes one at a time, and few may wait.
"""

import io
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from flask import Blueprint, Flask, Response, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable
from werkzeug.test import run_wsgi_app

from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.words import _

blueprint = Blueprint("side_lane", __name__)

LIGHT_CELLS = 101 * 101
LIGHT_BYTES = 48_000
LIGHT_EVENTS = 30_000  # of a search that can grow exponentially
LARGEST_LIGHT_BODY = 1_000_000
PLACES = 3  # one running and two waiting, of a worker's threads
LONGEST_WAIT = 30  # seconds
LONGEST_JOB = 120


class _Heavy(Exception):
    pass


def heavy(condition: bool = True) -> None:
    if condition and current_app and "side_lane" in current_app.extensions:
        raise _Heavy


def search(method: Method, maze: Maze) -> Trace:
    """The whole trace, made here if it is small."""
    heavy(len(maze.cells) > LIGHT_CELLS)
    trace = method.run(maze, LIGHT_EVENTS)
    heavy(trace.truncated)
    return method.run(maze) if trace.truncated else trace


@blueprint.before_app_request
def keep_body() -> None:
    if request.method == "POST":
        # Reading it now keeps it, so that it can be sent on after a view has parsed it.
        heavy(len(request.get_data()) > LARGEST_LIGHT_BODY)


@blueprint.app_errorhandler(_Heavy)
def send_aside(_error: _Heavy) -> ResponseReturnValue:
    lane: Lane = current_app.extensions["side_lane"]
    environ = {key: value for key, value in request.environ.items() if isinstance(value, str)}
    try:
        return lane.answer(environ, request.get_data())
    except (BlockingIOError, EOFError, OSError):
        busy = ServiceUnavailable(
            _("The server is busy with other large jobs. Try again in a few seconds.")
        )
        response = current_app.make_response(current_app.handle_http_exception(busy))
        response.retry_after = 3
        return response


class Lane:
    def __init__(self, make_app: Callable[[], Flask]) -> None:
        self._make_app = make_app
        self._places, self._turn = threading.Semaphore(PLACES), threading.Lock()
        self._pipe: Connection | None = None

    def answer(self, environ: dict[str, str], body: bytes) -> Response:
        if not self._places.acquire(blocking=False):
            raise BlockingIOError
        replies = self._converse(environ, body)
        status, headers = next(replies)
        return Response(replies, status, headers)

    def _converse(self, environ: dict[str, str], body: bytes) -> Iterator[Any]:
        """The status and headers, and then the body in pieces."""
        try:
            if not self._turn.acquire(timeout=LONGEST_WAIT):
                raise BlockingIOError
            # Until its reply has been read to the end, the process is not fit for another request.
            pipe, self._pipe = self._pipe, None
            try:
                pipe = pipe or self._start()
                pipe.send((environ, body))
                while (piece := _receive(pipe)) is not None:
                    yield piece
                pipe, self._pipe = None, pipe
            finally:
                if pipe:
                    pipe.close()
                self._turn.release()
        finally:
            self._places.release()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        context.Process(target=_serve, args=(self._make_app, theirs), daemon=True).start()
        theirs.close()
        return ours


def _receive(pipe: Connection) -> Any:
    if not pipe.poll(LONGEST_JOB):
        raise TimeoutError
    return pipe.recv()


def _serve(make_app: Callable[[], Flask], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its pipe closes
    if hasattr(os, "nice"):
        os.nice(15)
    app = make_app()
    with suppress(EOFError, OSError):
        while True:
            environ, body = pipe.recv()
            environ |= {
                "wsgi.input": io.BytesIO(body),
                "CONTENT_LENGTH": str(len(body)),
                "HTTP_TRANSFER_ENCODING": "",
            }
            chunks, status, headers = run_wsgi_app(app, environ)
            pipe.send((status, list(headers)))
            for chunk in chunks:
                pipe.send(chunk)
            pipe.send(None)
