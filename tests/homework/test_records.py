import io
import re
import zipfile

import pytest
from sqlalchemy import select

from tests.school import FULL, NONE, PART, PASSWORD, Browser
from webapp.app import create_app
from webapp.course import database
from webapp.course.models import Base
from webapp.settings import Settings

pytestmark = pytest.mark.homework


def contents(engine):
    with engine.connect() as connection:
        return {
            t.name: sorted(map(repr, connection.execute(select(t))))
            for t in Base.metadata.sorted_tables
        }


def test_names_stay_text_everywhere(school):
    question = school.add_question("open", size="3x3", prompt="<b>Why?")
    students = [school.student(f"../{n}", name) for n, name in enumerate(["=1+1", "<b>", "王小明"])]
    receipts = [student.answer(question, FULL, text="<b>because").location for student in students]
    paths = [f"{school.course}/{page}" for page in ("people", "gradebook")]
    for path in [*paths, f"{question}/gallery", students[1].work, receipts[1]]:
        page = school.owner.get(path).text
        assert "&lt;b&gt;" in page
        assert not re.search("<b>(Why|because|<)", page)
    assert [row[1] for row in school.grades()[1:]] == ["'=1+1", "<b>", "王小明"]
    with (
        school.owner.get(f"{school.course}/work.zip") as reply,
        zipfile.ZipFile(io.BytesIO(reply.data)) as archive,
    ):
        assert archive.namelist() == [
            "grades.csv",
            "work/___0-1.txt",
            "work/___1-2.txt",
            "work/___2-3.txt",
        ]
        assert re.search(
            f"(?s)王小明.*{FULL}.*<b>because", archive.read("work/___2-3.txt").decode()
        )


def test_the_gallery_sorts_and_finds_missed_goals_look_alikes_and_absentees(school):
    for name, maze in {"Full": FULL, "Turned": "..S\n.##\n..E", "Part": PART, "Zero": NONE}.items():
        school.student(name, name).answer(school.question, maze)
    school.student("Absent", "Absent")
    page = school.owner.get(f"{school.question}/gallery?sort=walls&first=least").text
    summary, exhibits = re.sub(r"<[^>]+>|\s+", " ", page).split("Sort by")
    assert re.search(
        r"at least 6 +2 +Wall cells: at most 3 +1 .*mirroring +Full +· +Turned +Not submitted +1 +Absent",
        summary,
    )
    assert re.findall("Full|Turned|Part|Zero", exhibits) == ["Part", "Full", "Turned", "Zero"]


def test_a_copy_is_a_draft_in_the_other_course(school):
    other = school.owner.do("/teach/courses", name="Next term", time_zone="UTC").split("/")[2]
    address = school.owner.do(f"{school.assignment}/copy", course=other)
    assert address.startswith(f"/c/{other}/")
    assert re.search(r"(?s)Week 1.*Draft.*at least 6", school.owner.get(address).text)


def test_deleting_a_course_erases_its_people(school, tmp_path):
    student = school.student("007", "Distinctive")
    student.answer(school.question, FULL)
    school.owner.do(student.work, question="1", points="1", reason="Distinctive")
    school.owner.do(student.work, attempts="1")
    assert "type its name" in school.owner.post(f"{school.course}/delete", confirm="yes").text
    school.owner.do(f"{school.course}/delete", confirm="Data structures")
    assert [name for name, rows in contents(school.engine).items() if rows] == ["staff"]
    assert not any(b"Distinctive" in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("into", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_into_either_database(
    school, run, database_url, monkeypatch, tmp_path, postgres, into
):
    school.student("007", "王小明").answer(school.question, FULL)
    monkeypatch.setenv("DATABASE_URL", database_url)
    with school.engine.begin() as writer:  # a write in progress is neither copied nor a hindrance
        writer.exec_driver_sql("UPDATE student SET name = 'half done'")
        assert run("backup", tmp_path / "b.zip")[0] == 0
        writer.rollback()
    assert "already holds data" in run("restore", tmp_path / "b.zip")[2]
    target = (
        postgres.new_database() if into == "postgresql" else f"sqlite:///{tmp_path}/new.sqlite3"
    )
    monkeypatch.setenv("DATABASE_URL", target)
    assert "not a Mazetrace backup" in run("restore", b"nonsense")[2]
    assert run("restore", tmp_path / "b.zip")[0] == 0
    app = create_app(Settings(database_url=target, secret_key="other"))
    assert contents(app.extensions["engine"]) == contents(school.engine)
    student = Browser(app)
    student.do(school.course, login="007", password=PASSWORD)
    assert "Attempt 2" in student.get(student.answer(school.question, PART).location).text
    app.extensions["engine"].dispose()


def test_a_database_from_the_first_release_keeps_its_links(database_url):
    with database.opened(database_url) as engine:
        with database.exclusively(engine) as connection:
            database.upgrade(connection, "0001")
            connection.exec_driver_sql(
                "INSERT INTO stored_maze VALUES ('a', 1, '2027-01-01 00:00:00', 'code')"
            )
        database.migrate(engine)
        assert "'code'" in contents(engine)["stored_maze"][0]
