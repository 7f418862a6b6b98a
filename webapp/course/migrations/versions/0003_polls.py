"""Live polls."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _part_of(table: str, primary_key: bool = False) -> sa.Column[int]:
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(
        f"{table}_id", sa.Integer, parent, primary_key=primary_key, nullable=False, index=True
    )


def upgrade() -> None:
    op.create_table(
        "room",
        sa.Column("id", sa.Integer, primary_key=True),
        _part_of("staff"),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("used_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "poll",
        sa.Column("id", sa.Integer, primary_key=True),
        _part_of("room"),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("link", "op")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("done", "round")),
        sa.Column("is_open", sa.Boolean, nullable=False),
    )
    op.create_table(
        "vote",
        _part_of("poll", primary_key=True),
        sa.Column("voter", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("row", "col")),
    )
