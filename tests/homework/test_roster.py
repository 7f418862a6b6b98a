import io

import openpyxl
import pytest

from tests.school import FULL, PASSWORD, Browser
from webapp.course import roster
from webapp.words import InputError

pytestmark = pytest.mark.homework

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
,,,,,Manual Posting
    Points Possible,,,,,10
"One, Student",41,007,one,Lab A,9
王小明,42,008,wang,Lab B,
"Student, Test",99,,f00d,Lab A,
"""
PLAIN = "Student number,Name\n007,Student One\n008,王小明\n"


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in ["Class list"], [], ["学号", "姓名"], [7, "Student One"], ["008", "王小明"]:
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.save(data)
    return data.getvalue()


FILES = {
    "plain": PLAIN.encode(),
    "semicolons": ("sep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n")).encode("utf-8-sig"),
    "tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "a title": f"Spring, section 2\n,\n{PLAIN}\n,\n".encode(),
    "a footer": f"{PLAIN}Total: 2\n".replace("Student One", "Student\u00a0One").encode(),
    "no headings": "Student One,007\n王小明,008".encode(),
    "gbk": "学号,姓名\n007,Student One\n008,王小明\n".encode("gbk"),
    "big5": "學號,姓名\n007,Student One\n008,王小明\n".encode("big5"),
    "moodle": "First name,Last name,ID number,Email address\nStudent,One,007,a@example.org\n王小明,,008,b@example.org".encode(),
    "xlsx": workbook(),
}


def entries(data):
    table = roster.read(roster.file_text(data))
    return table.entries(table.guess())


@pytest.mark.parametrize("name", FILES)
def test_every_spelling_gives_the_same_students(name):
    assert [entry[:2] for entry in entries(FILES[name])] == [
        ("007", "Student One"),
        ("008", "王小明"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + "007,Again", "Line 4 repeats"),
        (PLAIN + ",Nobody", "Line 4 has no"),
        ("Name,Student number\nStudent One,007\nNo Number,", "Line 3 has no"),
        (PLAIN + "2.02E+11,Long", "rounded"),
        (PLAIN + '9,"Open', "not a row"),
        ("", "No students"),
    ],
)
def test_a_doubtful_roster_is_refused_by_line(text, cause):
    with pytest.raises(InputError, match=cause):
        entries(text.encode())


def test_only_the_roster_joins_and_grades_go_back_under_its_ids(school, clock):
    school.student("early")
    school.import_roster(CANVAS.encode("utf-8-sig"))
    assert (
        "not on this course"
        in Browser(school.app).post(school.course, number="7", name="B", password=PASSWORD).text
    )
    school.student("007", "Whatever").answer(school.question, FULL)
    assert school.grades("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["    Points Possible", "", "", "", "", "10"],
        ["One, Student", "41", "007", "one", "Lab A", "10"],
        ["王小明", "42", "008", "wang", "Lab B", ""],
    ]
    school.import_roster(FILES["moodle"])
    school.set_terms(due_at="2100-01-01T00:00")
    clock("2100-02-01T00:00Z")
    assert school.grades("moodle")[1:] == [
        ["007", "a@example.org", "10"],
        ["008", "b@example.org", "0"],
    ]
    assert [row[0] for row in school.grades()[1:]] == ["007", "008", "early"]


def test_work_done_before_the_roster_is_kept_or_pointed_out(school):
    for number in "7", "typo":
        school.student(number).answer(school.question, FULL)
    school.import_roster(PLAIN.encode())
    assert school.grades("moodle")[1] == ["007", "", "10"]
    assert "leave them out: Student (typo)" in school.owner.get(f"{school.course}/gradebook").text
