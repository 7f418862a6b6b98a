import re
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select
from sqlalchemy.orm import Session

from tests.school import FULL, PASSWORD, Browser
from webapp.course import invitations
from webapp.course.models import Base, Student

pytestmark = pytest.mark.homework


def test_the_migrations_give_the_tables_that_the_models_describe(app):
    with app.extensions["engine"].connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_using_one_first_link_ends_them_all(app):
    with Session(app.extensions["engine"]) as db:
        first, second = (invitations.invite(db, "first", datetime.now(UTC)) for _ in range(2))
    assert Browser(app).get("/invite/guess").status_code == 404
    Browser(app).do(f"/invite/{first}", name="A", login="a", password=PASSWORD)
    assert [Browser(app).get(f"/invite/{token}").status_code for token in (first, second)] == [
        404,
        404,
    ]


def test_an_invitation_outlasts_a_refused_form_but_not_a_week(school, clock):
    link = school.invitation("assistant")
    assert (
        "is taken"
        in Browser(school.app).post(link, name="B", login="OWNER", password=PASSWORD).text
    )
    assert Browser(school.app).get(link).status_code == 200
    clock((datetime.now(UTC) + timedelta(days=8)).isoformat())
    assert Browser(school.app).get(link).status_code == 404


def test_a_number_is_joined_once_and_its_password_is_hashed(school):
    school.student("A007")
    assert (
        "already joined"
        in Browser(school.app)
        .post(school.course, number="ａ007 ", name="B", password=PASSWORD)
        .text
    )
    with Session(school.engine) as db:
        assert db.scalars(select(Student.password_hash)).one().startswith("$argon2id$")


def test_guessing_is_slowed_for_one_account_and_not_for_its_neighbours(school, clock):
    school.student("1"), school.student("2")
    browser = Browser(school.app)
    for _ in range(8):
        assert "do not match" in browser.post(school.course, login="1", password="guess").text
    assert "Wait a minute" in browser.post(school.course, login="1", password=PASSWORD).text
    Browser(school.app).do(school.course, login="2", password=PASSWORD)
    clock((datetime.now(UTC) + timedelta(seconds=61)).isoformat())
    browser.do(school.course, login="1", password=PASSWORD)


def test_reset_and_release_end_sign_ins_and_keep_the_work(school):
    student = school.student()
    student.answer(school.question, FULL)
    path = f"{school.course}/people/{student.id}"
    password = re.search("<code>(.*)</code>", school.owner.post(f"{path}/reset").text)[1]
    assert student.get(school.question).status_code == 302
    assert student.do(school.course, login="007", password=password) == school.question
    school.owner.post(f"{path}/release")
    assert student.get(school.question).status_code == 302
    assert "Attempt 1" in school.student().get(school.question).text


def test_the_command_resets_an_instructors_password(school, run, database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    password = run("reset-password", "Owner")[1].split()[-1]
    assert school.owner.get(f"{school.course}/manage").status_code == 302
    school.owner.do("/teach", login="owner", password=password)
    assert run("reset-password", "nobody")[0] == 2
