"""Lessons, and polls on any of their questions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, DateTime, Integer, Text

revision = "0006"
down_revision = "0005"


def _owner() -> sa.Column[int]:
    staff = sa.ForeignKey("staff.id", ondelete="CASCADE")
    return sa.Column("staff_id", Integer, staff, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "lesson",
        sa.Column("name", Text, primary_key=True),
        _owner(),
        *(sa.Column(name, Text, nullable=False) for name in ("title", "text")),
        sa.Column("is_shared", Boolean, nullable=False),
        sa.Column("changed_at", DateTime, nullable=False),
    )
    op.create_table(
        "poll_result",
        sa.Column("id", Text, primary_key=True),
        _owner(),
        *(sa.Column(name, Text, nullable=False) for name in ("lesson", "scene")),
        sa.Column("closed_at", DateTime, nullable=False),
        sa.Column("tally", JSON, nullable=False),
    )
    for table, names in ("poll", "lesson scene_id scene"), ("vote", "answer counted_as"):
        for name in names.split():
            op.add_column(table, sa.Column(name, Text, nullable=False, server_default=""))
    cell = """CAST("row" AS TEXT) || ',' || CAST(col AS TEXT)"""
    op.execute(f"UPDATE vote SET answer = {cell}, counted_as = {cell}")
    for table, name in ("vote", "row"), ("vote", "col"), ("poll", "op"):
        op.execute(f'ALTER TABLE {table} DROP COLUMN "{name}"')
