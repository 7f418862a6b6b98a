"""The production server, for a laptop and a hosting platform alike."""

import os
import socket
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from sqlalchemy.orm import Session

from webapp.app import create_worker
from webapp.course import database, invitations, tokens
from webapp.settings import Settings
from webapp.words import InputError

THREADS = 8


def serve(settings: Settings) -> None:
    _check_free(settings)
    settings, first_link = _prepare(settings)
    server = granian_for(settings)
    server.on_startup(partial(_announce, settings, first_link))
    server.serve(target_loader=partial(create_worker, settings), wrap_loader=False)


def granian_for(settings: Settings) -> Any:
    return Granian(
        "mazetrace",
        address=settings.host,
        port=settings.port,
        interface=Interfaces.WSGI,
        workers=int(os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 4)),
        blocking_threads=THREADS,
        backlog=4096,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )


def _check_free(settings: Settings) -> None:
    """The server's workers share their port, and would silently share it with another site."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {settings.host}, port {settings.port}: {error}."
            " Choose another with --host or --port."
        ) from error


def _prepare(settings: Settings) -> tuple[Settings, str | None]:
    """Migrate, and fetch the cookie key. A site with no instructor also gets a link to make one."""
    if not settings.database_url:
        return settings, None
    with database.opened(settings.database_url) as engine, Session(engine) as db:
        database.migrate(engine)
        token = (
            None
            if invitations.has_staff(db)
            else invitations.invite(db, "first", datetime.now(UTC))
        )
        db.commit()
        return replace(settings, secret_key=tokens.secret_key(db)), token and f"/invite/{token}"


def _announce(settings: Settings, first_link: str | None) -> None:
    print(f"Mazetrace is at {settings.local_url}  (Ctrl+C stops it)", flush=True)
    if settings.network_url and not settings.hosted:
        print(f"Other devices reach it at {settings.network_url}", flush=True)
    if first_link:
        site = "https://YOUR-SITE" if settings.hosted else settings.local_url
        print(f"To set homework, become its first instructor: {site}{first_link}", flush=True)
    if not settings.database_url:
        print(
            "There is no database, so no homework, polls or short links. Set DATABASE_URL.",
            flush=True,
        )
