"""revision_0003/ holds a database and a backup that commit 078a754 made, and what it showed of them."""

import html
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.forms import form_with, words
from tests.school import PASSWORD, Browser, rows_of
from tests.servers import new_app
from webapp.course.database import migrate

pytestmark = pytest.mark.homework

FOLDER = Path(__file__).parent / "revision_0003"
SHOWN = json.loads((FOLDER / "as_shown.json").read_text())
COURSE = SHOWN["course"]


@pytest.fixture(params=["database", "backup into sqlite", "backup into postgresql"])
def site(request, tmp_path, run, monkeypatch, clock):
    url = f"sqlite:///{tmp_path}/site.sqlite3"
    if request.param == "database":
        shutil.copy(FOLDER / "site.sqlite3", tmp_path)
    else:
        url = (
            request.getfixturevalue("postgres").new_database()
            if "postgresql" in request.param
            else url
        )
        monkeypatch.setenv("DATABASE_URL", url)
        assert run("restore", FOLDER / "backup.zip")[0] == 0
    app = new_app(database_url=url)
    migrate(app.extensions["engine"])
    clock("2027-01-01T00:00Z")
    yield app
    app.extensions["engine"].dispose()


def grades(owner):
    return [row[:3] for row in rows_of(owner.get(f"{COURSE}/grades/plain.csv?assignment=1"))]


def test_everything_opens_and_no_grade_moves(site):
    owner = Browser(site).enter("/teach", login="owner")
    assert grades(owner) == SHOWN["grades"]
    pages = [f"{COURSE}/work/{student}/1" for student in range(1, 9)] + list(
        SHOWN["receipts"].values()
    )
    for question in range(1, 6):
        pages += [
            f"{COURSE}/questions/{question}{part}"
            for part in ("", "/edit", "/gallery", "/gallery/summary", "/mark/8", "/regrade")
        ]
    pages += [f"{COURSE}/{part}" for part in ("staff", "people", "work.zip", "assignments/1/file")]
    for path in [*pages, SHOWN["invitation"]]:
        with owner.finish(path) as reply:
            assert reply.status_code == 200, path
    assert owner.post("/lab/run", stored=SHOWN["short_link"]).status_code == 200
    assert grades(owner) == SHOWN["grades"]

    student = Browser(site).enter(COURSE, login="003")
    assert "Lab B" in words(student.get(COURSE))
    page = student.get(f"{COURSE}/questions/2")
    assert "6.5 / 10 Marked by hand, on attempt 1. Attempt 2 came later" in words(page)
    assert form_with(page, "text").fields["text"] == "Second try."
    prompt = re.search('(?s)class="prose lede"><p>(.*?)</p>\n</div>', page.text)[1]
    assert html.unescape(prompt) == SHOWN["prompt"]


def test_old_faults_are_put_right_only_after_a_preview(site):
    owner = Browser(site).enter("/teach", login="owner")
    preview = owner.send(form_with(owner.get(f"{COURSE}/assignments/1"), "title"))
    assert (
        "down: 1. Grades that go up: 0. Student Question Now After Late 001 Week 1, question 1 8 4"
        in words(preview)
    )
    assert "Erased 002 Week 1, question 1 2.5 0" in words(
        owner.finish(f"{COURSE}/questions/1/regrade")
    )
    assert grades(owner) == SHOWN["grades"]


def test_a_number_that_was_released_passes_on_none_of_its_work(site):
    owner = Browser(site).enter("/teach", login="owner")
    assert Browser(site).post(COURSE, number="006", name="X", password=PASSWORD).status_code == 400
    codes = {row[0]: row[4] for row in rows_of(owner.post(f"{COURSE}/people/codes/csv"))}
    heir, receipt = Browser(site).enter(f"/code?code={codes['004']}"), SHOWN["receipts"]["Released"]
    assert (heir.get(receipt).status_code, owner.get(receipt).status_code) == (404, 200)


def test_a_round_that_was_open_keeps_its_question_and_its_votes(tmp_path, clock):
    shutil.copy(FOLDER / "site.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "site.sqlite3")) as old, old:
        old.execute("INSERT INTO vote (poll_id, voter, row, col) VALUES (1, 'a', 1, 2)")
        [(code,)] = old.execute("SELECT code FROM room")
    app = new_app(database_url=f"sqlite:///{tmp_path}/site.sqlite3")
    migrate(app.extensions["engine"])
    clock("2026-12-05T13:00Z")
    owner = Browser(app).enter("/teach", login="owner")
    revealed = words(owner.post(f"/polls/{code}", poll="1", do="reveal").json["ask"])
    app.extensions["engine"].dispose()
    assert "Which cell is pushed next? Answer Count (1,2) ✓ Correct 1 100%" in revealed
