"""What every table shares."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, Double, ForeignKey, Text, TypeDecorator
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
    registry = registry(
        type_annotation_map={
            str: Text,
            datetime: Moment,
            float: Double,
            dict[str, Any]: JSON,
            list[str]: JSON,
        }
    )


def part_of(table: str, primary_key: bool = False) -> Mapped[Any]:
    """Deleting a course takes everything under it along."""
    return mapped_column(
        ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key, index=True
    )
