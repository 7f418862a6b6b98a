"""The database: SQLite or PostgreSQL, behind one engine."""

import sqlite3
from pathlib import Path

from sqlalchemy import Engine, create_engine, event, make_url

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
    Path(address.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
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


def migrate(engine: Engine, revision: str = "head") -> None:
    """All or nothing, and one process at a time."""
    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else "SELECT pg_advisory_xact_lock(1)"
        )
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, revision)
