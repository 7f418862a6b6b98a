"""What a request knows of its site: the settings, the time and the address."""

import time
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from flask import current_app, g, has_request_context, request

from webapp.settings import Settings

ARRIVED = "mazetrace.arrived"  # in the environ: the monotonic time at which the request was whole
WORKING_TIME = 25  # seconds from then. A hosting platform's router gives up at 30


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found


def _age() -> float:
    arrived = has_request_context() and request.environ.get(ARRIVED)
    return time.monotonic() - arrived if arrived else 0


def seconds_left() -> float:
    return WORKING_TIME - _age()


def now() -> datetime:
    """One time for the whole request. Waiting its turn behind others does not make work late."""
    if "now" not in g:
        g.now = datetime.now(UTC) - timedelta(seconds=_age())
    moment: datetime = g.now
    return moment


def is_private() -> bool:
    """Whether links to this site work on this computer alone."""
    return _is_local() and not settings().network_url


def public(path: str) -> str:
    """A link for other devices, even when this browser came in by loopback."""
    return ((_is_local() and settings().network_url) or request.host_url.rstrip("/")) + path


def _is_local() -> bool:
    return urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
