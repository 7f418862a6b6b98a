"""Accounts apart from people; sections, drafts, marking and stored scores.

No table is rebuilt: on SQLite, dropping one would delete all that hangs on it.
"""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, DateTime, Double, Integer, Text

revision = "0004"
down_revision = "0003"


def _columns(nullable: bool = False, **types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name, kind in types.items()]


def _id() -> sa.Column[int]:
    return sa.Column("id", Integer, primary_key=True)


def _key_to(table: str, nullable: bool = False, index: bool = True, **more: Any) -> sa.Column[int]:
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", Integer, parent, nullable=nullable, index=index, **more)


def _answer(primary_key: bool = True) -> list[sa.Column[int]]:
    return [_key_to(table, primary_key=primary_key) for table in ("student", "question")]


def _add(table: str, name: str, kind: Any, default: str) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))


def upgrade() -> None:
    _separate_accounts()
    _extend_people()
    _extend_assignments()
    _tie_marks_to_attempts()
    _add_marking()


def _separate_accounts() -> None:
    def tries() -> list[sa.Column[Any]]:
        return [_id(), *_columns(failures=Integer), *_columns(True, tried_at=DateTime)]

    op.create_table(
        "account",
        *tries(),
        *(
            _key_to(table, nullable=True, index=False, unique=True)
            for table in ("staff", "student")
        ),
        *_columns(True, password_hash=Text, code=Text, code_expires_at=DateTime),
        sa.UniqueConstraint("code"),
    )
    op.create_table(
        "sign_in",
        *tries(),
        _key_to("account"),
        *_columns(browser_hash=Text, token_hash=Text, ends_at=DateTime),
        sa.UniqueConstraint("token_hash"),
        sa.UniqueConstraint("browser_hash", "account_id"),
    )
    for table in "staff", "student":
        op.execute(
            f"INSERT INTO account ({table}_id, password_hash, failures)"
            f" SELECT id, password_hash, 0 FROM {table} WHERE password_hash IS NOT NULL"
        )
        for column in "password_hash", "stamp", "failures", "tried_at":
            op.drop_column(table, column)


def _extend_people() -> None:
    _add("course", "joining", Text, "anyone")
    op.execute("UPDATE course SET joining = 'code' WHERE has_roster")
    _add("membership", "sections", JSON, "[]")
    op.execute("ALTER TABLE invitation ADD COLUMN staff_id INTEGER REFERENCES staff (id)")
    _add("student", "status", Text, "enrolled")
    _add("student", "section", Text, "")
    student = sa.table("student", sa.column("section", Text), sa.column("identity", JSON))
    from_canvas = student.c.identity["Section"].as_string()
    op.execute(student.update().values(section=sa.func.coalesce(from_canvas, "")))


def _extend_assignments() -> None:
    _add("assignment", "section_due", JSON, "{}")
    op.add_column("assignment", sa.Column("most_days_charged", Integer))
    op.execute("UPDATE assignment SET most_days_charged = late_days + 1")
    _add("question", "position", Integer, "0")
    question = sa.table("question", sa.column("id"), sa.column("prompt"))
    for id, prompt in op.get_bind().execute(question.select()).all():
        op.execute(question.update().filter_by(id=id).values(prompt=_as_markdown(prompt)))


def _as_markdown(text: str) -> str:
    """Markdown that shows just this plain text."""
    text = re.sub(r"[\\`*_#<>\[\]&|~]", r"\\\g<0>", text)
    text = re.sub(r"(?m)^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)
    return re.sub(r"(?m)^[ \t]", lambda blank: f"&#{ord(blank[0])};", text)


def _tie_marks_to_attempts() -> None:
    op.execute("ALTER TABLE override RENAME COLUMN reason TO comment")
    _add("override", "attempt", Integer, "0")
    _add("override", "seen", Integer, "0")
    op.execute(
        "UPDATE override SET seen = (SELECT count(*) FROM submission AS work"
        " WHERE work.student_id = override.student_id AND work.question_id = override.question_id"
        " AND work.submitted_at <= override.given_at)"
    )
    op.execute("UPDATE override SET attempt = seen")


def _add_marking() -> None:
    table = op.create_table
    table("draft", *_answer(), *_columns(revision=Text, fields=JSON))
    table("rubric_line", _id(), _key_to("question"), *_columns(comment=Text, cost=Double))
    table("claim", *_answer(), _key_to("staff"), *_columns(ends_at=DateTime))
    table(
        "appeal", _id(), *_answer(False), *_columns(reason=Text, asked_at=DateTime, is_open=Boolean)
    )
    table(
        "score",
        *_answer(),
        *_columns(True, points=Double),
        *_columns(attempt=Integer, attempts=Integer, days_late=Integer, penalty=Double),
        *_columns(by_hand=Boolean, marker=Text, comment=Text, awaits=Boolean, appealed=Boolean),
    )
    table(
        "handled_form",
        sa.Column("digest", Text, primary_key=True),
        sa.Column("handled_at", DateTime, nullable=False, index=True),
        *_columns(address=Text),
    )
