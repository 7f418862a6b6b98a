"""A database that is full, read-only, damaged, locked or short of connections."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from sqlalchemy import event, text

from tests.crowd import Visitor, enrol
from tests.forms import hidden
from tests.hall.phone import Phone, play
from tests.mazes import maze_of
from tests.school import FULL, School
from tests.servers import Server, new_app
from webapp.course.database import migrate
from webapp.course.models import Submission
from webapp.maze.drawing import to_fields

pytestmark = pytest.mark.hall


def on_each_connection(engine, statement):
    def configure(connection, _record):
        connection.execute(statement)
        connection.commit()

    event.listen(engine, "connect", configure)
    engine.dispose()


def fill_the_disk(engine, monkeypatch):
    with engine.begin() as connection:  # so that a submission needs pages that it has not got
        connection.execute(text("CREATE TABLE ballast (data)"))
        connection.execute(
            text(
                "CREATE TRIGGER grow AFTER INSERT ON submission"
                " BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
            )
        )
    on_each_connection(engine, "PRAGMA max_page_count = 1")
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=0))


def forbid_writing(engine, _monkeypatch):
    is_sqlite = engine.dialect.name == "sqlite"
    read_only = "PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = on"
    on_each_connection(engine, read_only)


def lose_a_table(engine, _monkeypatch):
    with engine.begin() as connection:
        connection.execute(text("DROP TABLE grade"))


def damage_a_table(engine, _monkeypatch):
    with engine.connect() as connection:
        page = connection.scalar(text("SELECT rootpage FROM sqlite_master WHERE name = 'grade'"))
    engine.dispose()
    with open(engine.url.database, "r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("kind", "mishap", "cause"),
    [
        ("sqlite", fill_the_disk, "full"),
        ("sqlite", forbid_writing, "read-only"),
        ("sqlite", damage_a_table, "damaged"),
        ("postgresql", lose_a_table, "damaged"),
        ("postgresql", forbid_writing, "read-only"),
    ],
)
def test_when_work_cannot_be_stored_health_fails_and_the_log_says_why(
    request, tmp_path, monkeypatch, caplog, kind, mishap, cause
):
    url = f"sqlite:///{tmp_path}/site.sqlite3"
    app = new_app(
        database_url=url if kind == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
    engine = app.extensions["engine"]
    request.addfinalizer(engine.dispose)
    migrate(engine)
    school = School(app)
    student = school.student("1", "Private Name")
    form = {"task": hidden(student.get(school.question), "task"), **to_fields(maze_of(FULL))}
    assert student.get("/health").json == {"database": "ok"}

    mishap(engine, monkeypatch)
    monkeypatch.setattr("webapp.course.health._next_inspection", {})
    refused, health = student.post(school.question, **form), student.get("/health")
    assert (refused.status_code, "may not be saved" in refused.text) == (503, True)
    assert (health.status_code, health.json) == (503, {"database": cause})
    assert f"answering.submit: the database is {cause}" in caplog.text
    assert f"Health check failed: the database is {cause}" in caplog.text
    assert not any(private in caplog.text for private in ("Private", "S#E", school.course))


def test_a_form_whose_commit_fails_is_never_said_to_be_saved(school):
    def refuse(_connection):
        raise sqlite3.OperationalError

    event.listen(school.engine, "commit", refuse)
    assert school.owner.post(school.assignment, title="Renamed").status_code >= 500
    event.remove(school.engine, "commit", refuse)
    page = school.owner.get(school.assignment).text
    assert "Renamed" not in page
    assert "Saved." not in page


def test_while_sqlite_is_locked_only_those_who_write_wait(site):
    school, before = site.school, site.school.count(Submission)
    students = [Visitor(site.port).be(school, next(site.students)) for _ in range(20)]
    forms = [student.prepare(school.question, FULL) for student in students]

    def ask(path, form=None, student=students[0]):
        phone = Phone(site.port)
        phone.cookie = student.cookies["mazetrace"].OutputString([])
        return phone.request(path, form, then_close=True)

    async def scene(lock):
        pending = asyncio.gather(*map(ask, [school.question] * 20, forms, students, strict=False))
        await asyncio.sleep(1)
        for path in "/?new", "/worksheets", school.course, school.question:
            assert (await ask(path)).status == 200
        assert (await ask("/lab/run", "solver=astar&order=LURD")).status == 200
        assert (pending.done(), school.count(Submission)) == (False, before)
        lock.rollback()
        return await pending

    with closing(sqlite3.connect(school.engine.url.database, check_same_thread=False)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        assert {reply.status for reply in play(scene(lock))} == {303}
    assert school.count(Submission) == before + 20


def test_four_workers_fit_a_postgresql_that_allows_twenty_connections(postgres, tmp_path):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE ROLE hobby LOGIN CONNECTION LIMIT 20")
        connection.execute("GRANT ALL ON SCHEMA public TO hobby")
    url = url.replace("postgres@", "hobby@")
    app = new_app(database_url=url)
    migrate(app.extensions["engine"])
    school = School(app)
    enrol(school, 0)
    room = school.owner.do("/polls", link="step=4").replace("polls", "p")
    school.engine.dispose()

    async def visit(port):
        phone = Phone(port)
        asked = [(room, None), (f"{room}/vote", "poll=1&answer=1,1"), (school.course, None)] * 2
        asked += [("/teach", None), ("/health", None), ("/code?code=a", None)]
        statuses = [(await phone.request(*each)).status for each in asked]
        phone.close()
        return statuses

    async def scene(port):
        return await asyncio.gather(*(visit(port) for _ in range(120)))

    with Server(tmp_path, DATABASE_URL=url, WEB_CONCURRENCY="4") as server:
        statuses = Counter(status for each in play(scene(server.port)) for status in each)
    assert statuses == {200: 1080}
