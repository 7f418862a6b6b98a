"""Accounts, courses, assignments, submissions and grades."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, DateTime, Double, Integer, Text

revision = "0002"
down_revision = "0001"


def _columns(nullable: bool = False, **types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name, kind in types.items()]


def _id() -> sa.Column[int]:
    return sa.Column("id", Integer, primary_key=True)


def _part_of(table: str, primary_key: bool = False, nullable: bool = False) -> sa.Column[int]:
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(
        f"{table}_id", Integer, parent, primary_key=primary_key, nullable=nullable, index=True
    )


def _account() -> list[sa.Column[Any]]:
    needed = _columns(login=Text, name=Text, stamp=Text, failures=Integer)
    return [_id(), *needed, *_columns(True, password_hash=Text, tried_at=DateTime)]


def upgrade() -> None:
    table, unique = op.create_table, sa.UniqueConstraint
    table("secret", sa.Column("name", Text, primary_key=True), *_columns(value=Text))
    table("staff", *_account(), *_columns(is_instructor=Boolean), unique("login"))
    table(
        "course",
        _id(),
        *_columns(key=Text, name=Text, time_zone=Text, has_roster=Boolean),
        unique("key"),
    )
    table("membership", _part_of("course", True), _part_of("staff", True), *_columns(role=Text))
    table(
        "invitation",
        sa.Column("token_hash", Text, primary_key=True),
        _part_of("course", nullable=True),
        *_columns(role=Text, expires_at=DateTime),
    )
    table(
        "student",
        *_account(),
        _part_of("course"),
        *_columns(number=Text, on_roster=Boolean, identity=JSON),
        unique("course_id", "login"),
    )
    table(
        "assignment",
        _id(),
        _part_of("course"),
        *_columns(title=Text, published=Boolean, withholds_feedback=Boolean),
        *_columns(late_days=Integer, late_percent=Integer, attempts=Integer),
        *_columns(True, opens_at=DateTime, due_at=DateTime),
    )
    table(
        "question",
        _id(),
        _part_of("assignment"),
        *_columns(kind=Text, prompt=Text, points=Double, settings=JSON, version=Integer),
    )
    table(
        "extension",
        _part_of("student", True),
        _part_of("assignment", True),
        *_columns(attempts=Integer),
        *_columns(True, due_at=DateTime),
    )
    table(
        "deal",
        _part_of("student", True),
        _part_of("question", True),
        *_columns(version=Integer, task=JSON),
    )
    table(
        "submission",
        _id(),
        _part_of("student"),
        _part_of("question"),
        *_columns(receipt=Text, attempt=Integer, submitted_at=DateTime, task=JSON, answer=JSON),
        unique("receipt"),
        unique("student_id", "question_id", "attempt"),
    )
    table(
        "grade",
        _part_of("submission", True),
        *_columns(version=Integer, feedback=JSON),
        *_columns(True, credit=Double),
    )
    table(
        "override",
        _id(),
        _part_of("student"),
        _part_of("question"),
        *_columns(reason=Text, given_by=Text, given_at=DateTime),
        *_columns(True, points=Double),
    )
    _forbid_updates()


def _forbid_updates() -> None:
    trigger = "CREATE TRIGGER submission_is_final BEFORE UPDATE ON submission FOR EACH ROW"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN SELECT RAISE(ABORT, 'a submission is final'); END")
        return
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql"
        " AS $$ BEGIN RAISE EXCEPTION 'a submission is final'; END $$"
    )
    op.execute(f"{trigger} EXECUTE FUNCTION refuse_update()")
