"""The tables. A change here needs a migration in migrations/versions/."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry


class Moment(TypeDecorator[datetime]):
    """Stored as UTC, since SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    registry = registry(type_annotation_map={str: Text, datetime: Moment, dict[str, Any]: JSON})


class StoredMaze(Base):
    """The maze behind a short link."""

    __tablename__ = "stored_maze"
    id: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]
    created_at: Mapped[datetime]
    code: Mapped[str]
