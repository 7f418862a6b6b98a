"""The whole database as a zip of JSON lines. It restores into SQLite or PostgreSQL alike."""

import json
import os
import tempfile
import zipfile
import zlib
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO, Any

from sqlalchemy import Connection, DateTime, Engine, MetaData, Table, func, select

from webapp.course import database
from webapp.words import InputError

_MADE_AT_START_UP = "alembic_version", "secret", "invitation"
_NOT_WORTH_KEEPING = "job", "job_part"


def back_up(engine: Engine, target: Path) -> None:
    """From one snapshot, so it is whole even while the site is serving."""
    if target.exists():
        raise InputError(f"{target} already exists. Choose a new name.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder, engine.connect() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        draft, tables = Path(folder, "backup"), _tables(connection).sorted_tables
        if not tables:
            raise InputError("There is no site here to back up. Check --data-dir or DATABASE_URL.")
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                for table in tables:
                    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as lines:
                        if table.name not in _NOT_WORTH_KEEPING:
                            _dump(connection, table, lines)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(0o600)  # it holds password hashes and the cookie key
        draft.rename(target)


def _dump(connection: Connection, table: Table, lines: IO[bytes]) -> None:
    for row in connection.execute(select(table).execution_options(yield_per=1000)).mappings():
        lines.write(json.dumps(dict(row), default=datetime.isoformat).encode() + b"\n")


def restore(engine: Engine, source: Path) -> None:
    """Into the tables of the backup's own version, which are then migrated."""
    try:
        with zipfile.ZipFile(source) as archive, database.exclusively(engine) as connection:
            _clear(connection)
            database.upgrade(
                connection, json.loads(archive.read("alembic_version.jsonl"))["version_num"]
            )
            for table in _tables(connection).sorted_tables:
                if table.name != "alembic_version":
                    with archive.open(f"{table.name}.jsonl") as lines:
                        _load(connection, table, lines)
            database.upgrade(connection)
    except (zipfile.BadZipFile, zlib.error, KeyError, json.JSONDecodeError) as error:
        raise InputError(f"{source} is not a Mazetrace backup, or it is damaged.") from error


def _tables(connection: Connection) -> MetaData:
    metadata = MetaData()
    metadata.reflect(connection)
    return metadata


def _clear(connection: Connection) -> None:
    metadata = _tables(connection)
    for table in metadata.sorted_tables:
        if (
            table.name not in _MADE_AT_START_UP
            and connection.execute(select(table).limit(1)).first()
        ):
            raise InputError(
                "This site already holds data. Restore into a new data directory or an empty database."
            )
    metadata.drop_all(connection)


def _load(connection: Connection, table: Table, lines: IO[bytes]) -> None:
    moments = [column.name for column in table.columns if isinstance(column.type, DateTime)]

    def revive(line: bytes) -> dict[str, Any]:
        row: dict[str, Any] = json.loads(line)
        return row | {name: datetime.fromisoformat(row[name]) for name in moments if row[name]}

    while rows := list(map(revive, islice(lines, 1000))):
        connection.execute(table.insert(), rows)
    if (
        connection.dialect.name == "postgresql"
        and (serial := table.autoincrement_column) is not None
    ):
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        connection.execute(select(func.setval(sequence, func.max(serial))))
