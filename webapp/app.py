"""The application factory."""

from pathlib import Path
from typing import Any

import sqlalchemy.exc
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.course import database
from webapp.maze.files import MAX_BYTES
from webapp.pool import calls
from webapp.settings import Settings
from webapp.views import BLUEPRINTS
from webapp.web import (
    access,
    compression,
    errors,
    forms,
    language,
    security,
    templating,
    transaction,
)
from webapp.web.assets import Assets
from webapp.web.foreman import Foreman
from webapp.words import InputError

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
LARGEST_BODY = MAX_BYTES + 64 * 1024  # with the rest of its form


class _App(Flask):
    request_class = forms.Request

    def dispatch_request(self) -> Response:
        return transaction.run(super().dispatch_request)

    def log_exception(self, exc_info: Any) -> None:
        """Not the address, which can hold a token."""
        self.logger.error("Failure in %s: %s", request.endpoint, calls.place_of(exc_info[1]))


def create_app(settings: Settings, pool: calls.Runner | None = None) -> Flask:
    """With no pool it can render pages, but do no heavy work."""
    app = _App(__name__, template_folder=None, static_folder=None)
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=settings.secret_key,
        SESSION_COOKIE_NAME="mazetrace",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.hosted,
        WTF_CSRF_TIME_LIMIT=None,  # a token lasts as long as its sign-in
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
    )
    app.extensions["pool"] = pool
    if settings.database_url:
        app.extensions["engine"] = database.connect(settings.database_url, settings.connections)
        app.extensions["foreman"] = Foreman(app)
    if settings.hosted:
        app.wsgi_app = ProxyFix(app.wsgi_app)  # type: ignore[method-assign]
    _add_pages(app)
    _add_hooks(app)
    _add_error_handlers(app)
    return app


def _add_pages(app: Flask) -> None:
    assets = Assets(ROOT / "static" / "built")
    templating.set_up(app.jinja_env, ROOT / "templates", assets.icon)
    app.add_url_rule("/static/<version>/<filename>", "static", assets.serve)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.url_defaults(assets.add_version)
    app.url_defaults(access.add_course_key)


def _add_hooks(app: Flask) -> None:
    app.before_request(language.choose)
    app.before_request(access.begin_as_nobody)
    app.after_request(compression.compress_reply)
    app.after_request(language.vary)
    app.after_request(security.add_headers)
    app.teardown_appcontext(language.forget)
    app.teardown_appcontext(transaction.close)


def _add_error_handlers(app: Flask) -> None:
    app.register_error_handler(InputError, errors.refuse_input)
    app.register_error_handler(HTTPException, errors.refuse_request)
    app.register_error_handler(calls.Busy, errors.ask_to_retry)
    app.register_error_handler(sqlalchemy.exc.TimeoutError, errors.ask_to_retry)
    app.register_error_handler(sqlalchemy.exc.DBAPIError, errors.report_database)
