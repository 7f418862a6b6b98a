"""What a request knows of its site: the settings, the database, the time and the address."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, g, request
from sqlalchemy.orm import Session

from webapp.settings import Settings
from webapp.words import _

blueprint = Blueprint("site", __name__)


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found


def db() -> Session:
    """This request's session. Nothing is kept unless the view commits it."""
    if "db" not in g:
        engine = current_app.extensions.get("engine")
        if not engine:
            abort(
                503,
                _(
                    "This site has no database, so it cannot keep homework, polls or short links. Its owner can set DATABASE_URL."
                ),
            )
        g.db = Session(engine, expire_on_commit=False)
    session: Session = g.db
    return session


@blueprint.teardown_app_request
def close_db(_error: BaseException | None) -> None:
    if session := g.pop("db", None):
        session.close()


def now() -> datetime:
    """One time for the whole request."""
    moment: datetime = g.setdefault("now", datetime.now(UTC))
    return moment


@blueprint.app_template_global()
def is_private() -> bool:
    """Whether links to this site work on this computer alone."""
    return _is_local() and not settings().network_url


@blueprint.app_template_global()
def public(path: str) -> str:
    """A link for other devices, even when this browser came in by loopback."""
    return ((_is_local() and settings().network_url) or request.host_url.rstrip("/")) + path


def _is_local() -> bool:
    return urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
