"""The application factory."""

import traceback
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, request
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import views
from webapp.course import database
from webapp.maze.files import MAX_BYTES
from webapp.settings import Settings
from webapp.views import assets, side_lane, wire
from webapp.views.reply_cache import ReplyCache

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_FORM_OVERHEAD = 64 * 1024


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Where it failed, but not the address or the message, which can hold a token or an answer."""
        kind, _error, frames = exc_info
        self.logger.error(
            "%s in %s\n%s", kind.__name__, request.endpoint, "".join(traceback.format_tb(frames))
        )


def create_worker(settings: Settings) -> Flask:
    """The app as the server runs it, with a process beside it for heavy requests."""
    app = create_app(settings)
    app.extensions["side_lane"] = side_lane.Lane(partial(create_app, settings))
    app.wsgi_app = ReplyCache(app.wsgi_app)  # type: ignore[method-assign]
    return app


def create_app(settings: Settings) -> Flask:
    app = _App(__name__, template_folder=ROOT / "templates", static_folder=None)
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=settings.secret_key,
        SESSION_COOKIE_NAME="mazetrace",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.hosted,
        WTF_CSRF_TIME_LIMIT=None,  # a token lasts as long as its sign-in
        MAX_CONTENT_LENGTH=MAX_BYTES + _FORM_OVERHEAD,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES + _FORM_OVERHEAD,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_LEVEL=4,
        COMPRESS_BR_LEVEL=5,
    )
    Compress(app).compress_mimetypes_set.add(wire.MIME_TYPE)
    if settings.database_url:
        app.extensions["engine"] = database.connect(settings.database_url)
    if settings.hosted:
        app.wsgi_app = ProxyFix(app.wsgi_app)  # type: ignore[method-assign]
    assets.register(app, ROOT / "static" / "built")
    views.register(app)
    return app
