"""Whether the database can take work, and if not, why. No word here comes from users' data."""

import secrets
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Engine, exc, inspect
from sqlalchemy.orm import Session

from webapp.course.models import Base, Secret
from webapp.course.statements import insert_into

LEAST_ROOM = 16 * 2**20  # on the disk: SQLite can still rewrite its log when it cannot grow

# How the codes of SQLite and of PostgreSQL begin.
_CAUSES = {
    "full": ("SQLITE_FULL", "53100"),
    "read-only": ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501"),
    "damaged": ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002", "42P01"),
    "locked": ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    "failing": ("SQLITE_IOERR", "58030"),
    "unreachable": ("SQLITE_CANTOPEN", "08", "53300", "57P", "no connection"),
}
_next_inspection: dict[str, float] = {}  # of each SQLite file that was last found sound


class Trouble(NamedTuple):
    cause: str
    sign: str

    @classmethod
    def of(cls, error: BaseException) -> Trouble:
        """From the driver's code. Its message can quote a row."""
        if isinstance(error, exc.TimeoutError):
            return cls("locked", "every connection is in use")
        error = getattr(error, "orig", error)
        code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
        code = code or "no connection"
        causes = (cause for cause, codes in _CAUSES.items() if code.startswith(codes))
        return cls(next(causes, "refusing"), f"{type(error).__name__}, {code}")

    def __str__(self) -> str:
        return f"the database is {self.cause} ({self.sign})"


def check(engine: Engine) -> Trouble | None:
    try:
        if missing := Base.metadata.tables.keys() - inspect(engine).get_table_names():
            return Trouble("damaged", f"it has no table {min(missing)}")
        _write(engine)
        return _check_file(engine.url.database or "") if engine.dialect.name == "sqlite" else None
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        return Trouble.of(error)


def _write(engine: Engine) -> None:
    with Session(engine) as db, db.begin():
        value = {"value": secrets.token_hex(4)}
        probe = insert_into(db, Secret).values(name="health", **value)
        db.execute(probe.on_conflict_do_update(index_elements=["name"], set_=value))


def _check_file(file: str) -> Trouble | None:
    if not Path(file).exists():
        return Trouble("unreachable", "its file is gone")
    if (free := shutil.disk_usage(Path(file).parent).free) < LEAST_ROOM:
        return Trouble("full", f"{free:,} bytes are free on its disk")
    if (began := time.monotonic()) < _next_inspection.get(file, 0):
        return None
    # A new connection, since the others remember pages as they were before any damage.
    with closing(sqlite3.connect(file)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            return Trouble("damaged", "PRAGMA quick_check")
    # That reads the whole file, so it gets a hundredth of the time.
    _next_inspection[file] = began + 100 * (time.monotonic() - began)
    return None
