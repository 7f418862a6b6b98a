"""The production server, for a laptop and a hosting platform alike.

Its first process only starts the others and holds the pool, so it does not import the app.
"""

import socket
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.mp import WorkerProcess

from webapp.pool import Pool, helper, remote
from webapp.server import host
from webapp.settings import Settings
from webapp.words import InputError

PRELOAD = "webapp.server.preload"

# How long a connection may be idle, or take over a request's headers, in seconds.
IDLE_TIME = 4  # a browser opens another, and a hall's idle ones would take a quarter of 512 MB
PROXY_IDLE_TIME = 95  # a proxy must be the one to close, or it loses a request now and then
SCARCE_IDLE_TIME = 1
ENOUGH_FILES = 8192


def serve(settings: Settings) -> None:
    _check_free(settings)
    workers, files = host.workers(), host.raise_file_limit()
    host.keep_memory_lean()
    pool = new_pool(quick_helpers=max(1, workers - 1))
    with ProcessPoolExecutor(1, helper.CONTEXT) as elsewhere:
        settings, first_link = elsewhere.submit(_in_app, "prepare", settings, workers).result()
    server = _granian(settings, workers, files)
    server.on_startup(partial(announce, settings, first_link))
    server.on_shutdown(pool.close)
    loader = partial(_in_app, "create_worker", settings, remote.share(pool))
    server.serve(target_loader=loader, wrap_loader=False)


def new_pool(quick_helpers: int = 1) -> Pool:
    if helper.START_METHOD == "forkserver":
        helper.CONTEXT.set_forkserver_preload([PRELOAD])
    return Pool(PRELOAD, quick_helpers)


def _in_app(name: str, *arguments: object) -> Any:
    return getattr(import_module("webapp.server.worker"), name)(*arguments)


def _granian(settings: Settings, workers: int, files: int) -> Any:
    # Granian has no option for this. Without it each worker holds its own 40 MB of imports.
    WorkerProcess._spawn_method = helper.START_METHOD
    has_enough = files >= ENOUGH_FILES
    idle_time = PROXY_IDLE_TIME if settings.hosted else IDLE_TIME
    return Granian(
        "mazetrace",
        address=settings.host,
        port=settings.port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=1000 * (idle_time if has_enough else SCARCE_IDLE_TIME),
            keep_alive=has_enough,
            max_buffer_size=128 * 1024,
        ),
        workers=workers,
        backlog=4096,
        backpressure=100_000,  # the gate does the queueing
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


def announce(settings: Settings, first_link: str | None) -> None:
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
