"""Jobs, and who made each short link."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, DateTime, Integer, LargeBinary, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("stored_maze", sa.Column("sharer", Text, nullable=False, server_default=""))
    op.add_column("stored_maze", sa.Column("by_staff", Boolean, nullable=False, server_default="0"))
    op.create_index("ix_stored_maze_sharer", "stored_maze", ["sharer", "created_at", "size"])
    op.create_index("ix_stored_maze_by_staff", "stored_maze", ["by_staff", "size"])
    owners = (
        sa.Column(
            f"{table}_id",
            Integer,
            sa.ForeignKey(f"{table}.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        )
        for table in ("course", "staff")
    )
    op.create_table(
        "job",
        sa.Column("id", Text, primary_key=True),
        *owners,
        *(sa.Column(name, Text, nullable=False) for name in ("kind", "language", "state")),
        *(sa.Column(name, JSON, nullable=False) for name in ("options", "items")),
        *(sa.Column(name, Integer, nullable=False) for name in ("total", "done")),
        sa.Column("touched_at", DateTime, nullable=False),
    )
    job = sa.ForeignKey("job.id", ondelete="CASCADE")
    op.create_table(
        "job_part",
        sa.Column("job_id", Text, job, primary_key=True, index=True),
        sa.Column("first", Integer, primary_key=True),
        sa.Column("data", LargeBinary, nullable=False),
    )
