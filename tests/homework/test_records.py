import io
import re
import zipfile

import pytest
from sqlalchemy import select

from tests.forms import words
from tests.school import FULL, NONE, PART, Browser
from tests.servers import new_app
from webapp.course import database
from webapp.course.models import Base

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
    paths += [
        f"{question}/gallery",
        f"{question}/mark/{students[1].id}",
        f"{school.course}/marking",
    ]
    for path in [*paths, students[1].work, students[1].page, receipts[1]]:
        page = school.owner.get(path).text
        assert "&lt;b&gt;" in page
        assert not re.search("<b>(Why|because|<)", page)
    assert [row[1] for row in school.grades()[1:]] == ["'=1+1", "<b>", "王小明"]
    with (
        school.owner.finish(f"{school.course}/work.zip") as reply,
        zipfile.ZipFile(io.BytesIO(reply.data)) as archive,
    ):
        assert archive.namelist() == [
            "grades.csv",
            "marks.csv",
            "extensions.csv",
            "regrade-requests.csv",
            "work/___0-1.txt",
            "work/___1-2.txt",
            "work/___2-3.txt",
        ]
        assert re.search(
            f"(?s)王小明.*{FULL}.*<b>because", archive.read("work/___2-3.txt").decode()
        )


def test_the_gallery_sorts_and_finds_missed_goals_and_absentees(school):
    for name, maze in {"Full": FULL, "Turned": "..S\n.##\n..E", "Part": PART, "Zero": NONE}.items():
        school.student(name, name).answer(school.question, maze)
    school.student("Absent", "Absent")
    summary = words(school.owner.get(f"{school.question}/gallery/summary"))
    assert re.search(
        r"at least 6 2 Wall cells: from 1 to 3 1 .*mirroring None.*Not submitted 1 Absent", summary
    )
    exhibits = words(school.owner.get(f"{school.question}/gallery?sort=walls&first=least"))
    assert re.findall("Full|Turned|Part|Zero", exhibits) == ["Part", "Full", "Turned", "Zero"]


def test_the_gallery_shows_essays_flags_only_real_copies_and_can_hide_every_name(school):
    question, rich = school.add_question("open", size="5x5"), "S####\n.#..#\n.#.##\n.#..#\n....E"
    mirrored = "\n".join(row[::-1] for row in rich.split())
    for name, maze in {"Rich": rich, "Mirrored": mirrored, "Bare": PART, "Barer": PART}.items():
        school.student(name, name).answer(question, maze, text="An essay.")
    school.student("Absent", "Absent")
    assert "mirroring Mirrored · Rich Mazes with" in words(
        school.owner.get(f"{question}/gallery/summary")
    )
    page = school.owner.get(f"{question}/gallery?anonymous=on&sort=walls")
    assert page.text.count("An essay.") == 4
    summary = school.owner.get(re.search(r'hx-get="([^"]+)', page.text)[1])
    assert not re.search("Rich|Bare|Absent", page.text + summary.text)


def test_the_zip_holds_marks_comments_extensions_and_the_work_of_the_dropped(school):
    student = school.student()
    student.answer(school.question, PART)
    school.owner.mark(school.question, student, points="7", comment="=Well, nearly")
    school.owner.do(student.work, attempts="2")
    student.do(f"{school.question}/appeal", reason="Look again")
    school.owner.do(f"{school.people}/ticked", student=student.id, do="drop")
    with (
        school.owner.finish(f"{school.course}/work.zip") as reply,
        zipfile.ZipFile(io.BytesIO(reply.data)) as archive,
    ):
        files = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    assert (
        """007,Student,dropped,"Week 1, question 1",1,7,"'=Well, nearly",Owner,"""
        in files["marks.csv"]
    )
    assert "007,Student,dropped,Week 1,,2" in files["extensions.csv"]
    assert "Look again" in files["regrade-requests.csv"]
    assert "007" not in files["grades.csv"]
    assert re.search(
        f"(?s)dropped.*7 / 10 Marked by hand.*Well, nearly.*{PART}", files["work/007-1.txt"]
    )


def test_long_lists_are_paged_searched_and_filtered(school):
    listed = (f"{n:03},{'Émile' if n == 77 else 'Someone'},{'AB'[n % 2]}" for n in range(120))
    school.import_roster("Number,Name,Section\n" + "\n".join(listed))
    for path in school.people, f"{school.course}/gradebook":
        numbers = [
            re.findall(r"<td>(\d+)</td>", school.owner.get(f"{path}?{query}").text)
            for query in ("", "p=3", "p=2&section=B", "q=éMILE", "q=émile&section=A")
        ]
        assert [(len(found), found[:1]) for found in numbers] == [
            (50, ["000"]),
            (20, ["100"]),
            (10, ["101"]),
            (1, ["077"]),
            (0, []),
        ]
        assert "?section=B&amp;p=2" in school.owner.get(f"{path}?section=B").text


def test_deleting_a_course_erases_its_people(school, tmp_path):
    student = school.student("007", "Distinctive")
    student.answer(school.question, FULL)
    school.owner.mark(school.question, student, points="1", comment="Distinctive")
    student.do(f"{school.question}/appeal", reason="Distinctive")
    student.post(f"{school.question}/draft", revision="a", text="Distinctive")
    school.owner.do(student.work, attempts="1")
    assert "type its name" in school.owner.post(f"{school.course}/delete", confirm="yes").text
    school.owner.do(f"{school.course}/delete", confirm="Data structures")
    assert [
        name for name, rows in contents(school.engine).items() if rows and name != "handled_form"
    ] == [
        "staff",
        "account",
        "sign_in",
    ]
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
    app = new_app(database_url=target)
    assert contents(app.extensions["engine"]) == contents(school.engine)
    student = Browser(app)
    student.enter(school.course, login="007")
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
