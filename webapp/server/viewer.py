"""A site for one person to watch one run: on this machine alone, with no database and no pool."""

import logging
import secrets
import threading
from collections.abc import Callable, Generator
from contextlib import suppress

from werkzeug.serving import make_server

from webapp.app import create_app
from webapp.pool import calls
from webapp.settings import Settings


class _Here:
    def run(self, call: bytes, seconds: float) -> Generator[bytes]:
        yield from calls.answer(call)


def serve(first_page: str, on_ready: Callable[[str], None]) -> None:
    app = create_app(Settings(), _Here())
    path = f"/run-{secrets.token_urlsafe(8)}"  # other users of this machine cannot guess it
    app.add_url_rule(path, "first", lambda: first_page)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    # A browser in a terminal would not return until it had its page.
    url = f"http://127.0.0.1:{server.port}{path}"
    threading.Thread(target=on_ready, args=(url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
