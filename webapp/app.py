"""The application factory."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import views
from webapp.course import database
from webapp.maze.files import MAX_BYTES
from webapp.settings import Settings
from webapp.views import assets, wire

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_FORM_OVERHEAD = 64 * 1024


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, template_folder=ROOT / "templates", static_folder=None)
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
    assets.register(app, ROOT / "static")
    views.register(app)
    return app
