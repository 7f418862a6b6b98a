"""The database: SQLite or PostgreSQL, behind one engine."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from webapp.course import gradebook
from webapp.words import InputError

MIGRATIONS = Path(__file__).parent / "migrations"
PATIENCE = 10  # seconds to wait for a lock or a connection
_SPARE_CONNECTIONS = 2  # for a backup, and the owner's own


def connect(url: str, connections: int = 2) -> Engine:
    address = make_url(url)
    if address.get_backend_name() == "sqlite":
        return _connect_sqlite(address)
    engine = create_engine(
        address.set(drivername="postgresql+psycopg"),
        hide_parameters=True,  # or a failed statement would put students' answers in the log
        connect_args={"connect_timeout": 5},
        pool_pre_ping=True,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=PATIENCE,
    )
    event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{PATIENCE}s'")
    connection.commit()


def free_connections(engine: Engine) -> int:
    """How many more PostgreSQL would give this site. SQLite has no limit."""
    if engine.dialect.name == "sqlite":
        return sys.maxsize
    with engine.connect() as connection:
        return int(connection.exec_driver_sql(_FREE_CONNECTIONS).scalar_one()) - _SPARE_CONNECTIONS


_FREE_CONNECTIONS = """
    WITH others AS (
        SELECT * FROM pg_stat_activity WHERE datid IS NOT NULL AND pid <> pg_backend_pid()
    )
    SELECT least(
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int
            - coalesce(current_setting('reserved_connections', true)::int, 0)
            - (SELECT count(*) FROM others),
        (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = current_user)
            - (SELECT count(*) FROM others WHERE usename = current_user),
        (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
            - (SELECT count(*) FROM others WHERE datname = current_database())
    )
"""


def _connect_sqlite(address: URL) -> Engine:
    file = Path(address.database or "")
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    # There is no limit to fit, and readers must not wait for the connections of blocked writers.
    engine = create_engine(
        address,
        hide_parameters=True,
        connect_args={"timeout": PATIENCE},
        pool_size=8,
        max_overflow=-1,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # With `synchronous = FULL` a commit survives a power cut, so a receipt can follow it.
    # On macOS that takes `fullfsync` too.
    for setting in (
        "journal_mode = WAL",
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {setting}")


@contextmanager
def exclusively(engine: Engine) -> Iterator[Connection]:
    """A transaction for changing the tables: all or nothing, and one process at a time."""
    with engine.begin() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        in_turn = "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(1)"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else in_turn)
        yield connection


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise InputError(
            "This data is from a newer version of Mazetrace. Upgrade it first."
        ) from error
    if revision == "head":
        with Session(connection) as db:
            gradebook.fill_in(db)


def migrate(engine: Engine) -> None:
    with exclusively(engine) as connection:
        upgrade(connection)


@contextmanager
def opened(url: str) -> Iterator[Engine]:
    """For a command: closed afterwards, and with a failure told in a line."""
    try:
        engine = connect(url)
    except ArgumentError as error:
        raise InputError(
            "DATABASE_URL should look like postgresql://user:password@host/name."
        ) from error
    try:
        yield engine
    except DBAPIError as error:
        raise InputError(
            f"The database {engine.url.database} cannot be used: {error.orig}"
        ) from error
    finally:
        engine.dispose()
