"""The database: SQLite or PostgreSQL, behind one engine."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from webapp.course import gradebook
from webapp.words import InputError

MIGRATIONS = Path(__file__).parent / "migrations"


def connect(url: str) -> Engine:
    address = make_url(url)
    # Without `hide_parameters`, a failed statement would put students' answers in the log.
    if address.get_backend_name() != "sqlite":
        address = address.set(drivername="postgresql+psycopg")
        arguments = {"connect_timeout": 5}
        return create_engine(
            address, pool_pre_ping=True, hide_parameters=True, connect_args=arguments
        )
    file = Path(address.database or "")
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    engine = create_engine(address, hide_parameters=True, connect_args={"timeout": 30})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # With `synchronous = FULL` a commit survives a power cut, so a receipt can follow it.
    for setting in (
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {setting}")


@contextmanager
def exclusively(engine: Engine) -> Iterator[Connection]:
    """A transaction for changing the tables: all or nothing, and one process at a time."""
    with engine.begin() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else "SELECT pg_advisory_xact_lock(1)"
        )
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
        raise InputError(f"The database cannot be used: {error.orig}") from error
    finally:
        engine.dispose()
