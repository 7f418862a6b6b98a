"""SQL that both databases have, but that SQLAlchemy spells for each."""

from typing import Any

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session


def insert_into(db: Session, table: Any) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict, so that a race is settled in one statement."""
    is_sqlite = db.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)
