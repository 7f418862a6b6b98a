"""The production server, for a laptop and a hosting platform alike."""

import os
import socket
from functools import partial

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from webapp.app import create_app
from webapp.course import database
from webapp.settings import Settings
from webapp.words import InputError

THREADS = 8


def serve(settings: Settings) -> None:
    _check_free(settings)
    if settings.database_url:
        engine = database.connect(settings.database_url)
        database.migrate(engine)
        engine.dispose()  # each worker makes connections of its own
    server = Granian(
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
    server.on_startup(partial(_announce, settings))
    server.serve(target_loader=partial(create_app, settings), wrap_loader=False)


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


def _announce(settings: Settings) -> None:
    print(f"Mazetrace is at {settings.local_url}  (Ctrl+C stops it)", flush=True)
    if settings.network_url and not settings.hosted:
        print(f"Other devices reach it at {settings.network_url}", flush=True)
