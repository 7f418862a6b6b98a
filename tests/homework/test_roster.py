import io
import re

import openpyxl
import pytest

from tests.forms import form_with, words
from tests.school import FULL, PART, Browser
from webapp.course import roster
from webapp.course.models import Submission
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
    found = [(entry.number, entry.name) for entry in entries(FILES[name])]
    assert found == [("007", "Student One"), ("008", "王小明")]


SHAPES = {
    "007,A One\n008,Nom": [("007", "A One", ""), ("008", "Nom", "")],
    "Section,SIS User ID,ID,Student\n,,,Points Possible\nL1,7001.0,41,A One": [
        ("7001", "A One", "L1")
    ],
    "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n  Points Possible,,,,,\nOne,A,41,007,a,L1\nStudent,Test,9,,f0,L1": [
        ("007", "A One", "L1")
    ],
    "First name,Last name,Email address,Groups\nA,One,a@example.org,L1": [
        ("a@example.org", "A One", "L1")
    ],
    "Vorname;Nachname;ID-Nummer;E-Mail-Adresse;Gruppen\nA;One;007;a@example.org;L1": [
        ("007", "A One", "L1")
    ],
    'Nombre,Apellido(s),"Dirección de correo",Grupos\nA,One,a@example.org,L1': [
        ("a@example.org", "A One", "L1")
    ],
    "Prénom,Nom,Numéro d’identification,Adresse de courriel\nA,One,007,a@example.org": [
        ("007", "A One", "")
    ],
    "名,姓,学号\n小明,王,007": [("007", "王小明", "")],
    "Etunimi,Sukunimi,Sähköposti\nA,One,a@example.org\nB,Two,b@example.org": [
        ("a@example.org", "A One", ""),
        ("b@example.org", "B Two", ""),
    ],
    "aone,One,A\nbtwo2,Two,B": [("aone", "One A", ""), ("btwo2", "Two B", "")],
    "aone,A One\nbtwo,B Two": [("aone", "A One", ""), ("btwo", "B Two", "")],
}


@pytest.mark.parametrize("text", SHAPES, ids=range(len(SHAPES)))
def test_the_columns_are_found_in_each_systems_export(text):
    assert [entry[1:4] for entry in entries(text.encode())] == SHAPES[text]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(PLAIN + "2.02E+11,Long", "rounded"), (PLAIN + '9,"Open', "not a row"), ("", "No students")],
)
def test_a_damaged_roster_is_refused_by_line(text, cause):
    with pytest.raises(InputError, match=cause):
        entries(text.encode())


def test_only_canvass_own_id_is_taken_for_canvass():
    assert entries(b"Student,ID,Section\nA One,41,L1")[0].identity == {}
    assert entries(b"Student,ID,Section\nPoints Possible,,\nA One,41,L1")[0].identity["ID"] == "41"


def test_ten_thousand_students_fit_under_a_heading_and_no_more():
    text = "Number,Name\n" + "".join(f"{n},Someone\n" for n in range(10_000))
    assert len(entries(text.encode())) == 10_000
    with pytest.raises(InputError, match="at most 10000"):
        entries(f"{text}x,Extra".encode())


def test_a_doubtful_row_is_flagged_and_taken_only_if_ticked(school):
    text = "Name,ID number,Email\nTeacher,,t@example.org\nOne,1,\nNobody,,\nAgain,1,\nTwo,2,"
    preview = words(school.preview_roster(text))
    flags = [
        "Line 2: Has no student number: perhaps",
        "Line 4: Has no student number or",
        "Line 5: Repeats the number on line 3",
    ]
    assert [flag for flag in flags if flag not in preview] == []
    assert school.codes() == {}
    school.import_roster(text, line=["3", "4", "5"])
    assert list(school.codes()) == ["1"]
    school.import_roster(text)
    assert list(school.codes()) == ["1", "2"]


def test_an_import_previews_who_is_added_changed_and_dropped(school):
    school.import_roster("Number,Name,Section\n1,Same,A\n2,Moved,A\n3,Gone,A")
    gone = school.student("3")
    receipt = gone.answer(school.question, FULL).location
    text = "Number,Name,Section\n1,Same,A\n2,Moved,B\n4,New,B"
    assert re.search(
        "To add 1 .* New 4 B .*To change 1 .* Moved 2 A Section: A → B .*Not in this file 1 .* Gone 3",
        words(school.preview_roster(text)),
    )
    assert [row[0] for row in school.grades()[1:]] == ["1", "2", "3"]
    school.import_roster(text)
    assert [(row[0], row[3]) for row in school.grades()[1:]] == [("1", "A"), ("2", "B"), ("4", "B")]
    assert "Answers: 0." in school.owner.get(f"{school.course}/marking").text
    assert "cannot submit" in gone.answer(school.question, PART).text
    assert "10 / 10" in gone.get(receipt).text
    school.import_roster(text + "\n3,Gone,A")
    assert school.points() == ["", "", "10", ""]


def test_a_one_row_file_takes_nobody_off(school):
    school.import_roster(CANVAS)
    school.import_roster("Number,Name\n009,Latecomer")
    school.set_terms(due_at="2020-01-01T00:00")
    assert [row[2] for row in school.grades("canvas")[2:]] == ["007", "008", "009"]


def test_a_second_import_merges_identifiers_and_wipes_none(school):
    school.import_roster(
        "First name,Last name,Email address\nStudent,One,A@example.org\n王小明,,b@example.org"
    )
    student = school.student("A@example.org")
    student.answer(school.question, FULL)
    for text in FILES["moodle"], CANVAS, PLAIN, "Name,Email\nStudent One,a@example.org":
        school.import_roster(text)
    assert school.grades("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["    Points Possible", "", "", "", "", "10"],
        ["One, Student", "41", "007", "one", "Lab A", "10"],
    ]
    assert school.grades("moodle") == [
        ["Email address", "ID number", "Week 1"],
        ["a@example.org", "007", "10"],
    ]
    for login in "007", "A@example.org":
        assert Browser(school.app).enter(school.course, login=login).who == student.who


def test_work_done_before_the_roster_is_kept_or_pointed_out_and_a_typo_can_be_mended(school):
    zeroless, mistyped = students = [school.student(number) for number in ("7", "088")]
    for student in students:
        student.answer(school.question, FULL)
    school.import_roster(PLAIN)
    assert school.grades("moodle") == [
        ["Name", "ID number", "Week 1"],
        ["Student One", "007", "10"],
    ]
    export = words(school.owner.get(f"{school.course}/export?layout=moodle&assignment=1"))
    assert "not on the roster or lack an identifier: 1." in export
    assert "already has that" in school.owner.post(mistyped.page, number="007", name="X").text
    assert "already has that" in school.owner.post(zeroless.page, number="008", name="X").text
    warning = school.owner.post(mistyped.page, number="008", name="X")
    assert "account and work will become 王小明's" in words(warning)
    school.owner.agree(warning)
    assert school.grades("moodle")[2] == ["王小明", "008", "10"]


def test_one_student_is_added_and_many_are_removed_only_after_a_warning(school):
    page = school.owner.do(f"{school.people}/add", number="1", name="Added", section="A")
    assert school.codes()["1"] in school.owner.get(page).text
    spam = [school.student(f"x{n}", "Spam") for n in range(2)]
    spam[0].answer(school.question, FULL)
    warning = school.owner.post(f"{school.people}/ticked?q=spam", every="on", do="remove")
    assert re.search(r"Remove: 2 in all .*submissions \(1\)", words(warning))
    assert school.count(Submission) == 1
    school.owner.agree(warning)
    assert ([row[1] for row in school.grades()[1:]], school.count(Submission)) == (["Added"], 0)
    assert spam[1].get(school.question).status_code == 302
    assert school.student("x1").id > spam[1].id  # so a stale page cannot reach the newcomer


def test_a_latecomer_takes_nobody_off_the_exports_of_a_course_with_no_roster(school):
    for number in "12":
        school.student(number).answer(school.question, FULL)
    school.owner.do(f"{school.people}/add", number="guest@example.org", name="Guest")
    assert [row[1] for row in school.grades("moodle")[1:]] == ["1", "2"]
    school.import_roster("Number,Name\n3,Latecomer")
    assert [row[2] for row in school.grades("canvas")[2:]] == ["1", "2"]


def test_someone_who_is_not_in_the_roster_can_be_put_on_it(school):
    student = school.student("auditor")
    student.answer(school.question, FULL)
    school.import_roster(PLAIN)
    assert school.grades("canvas")[2:] == []
    school.owner.do(f"{school.people}/ticked", student=student.id, do="list")
    assert school.grades("canvas")[2][2] == "auditor"


def test_work_stays_with_its_author_when_canvas_swaps_two_numbers(school):
    school.import_roster(CANVAS)
    school.student("007").answer(school.question, FULL)
    swapped = CANVAS.replace("41,007", "41,008").replace("42,008", "42,007")
    half = form_with(school.preview_roster(swapped), "confirm")
    assert "the same number" in school.owner.send(half, confirm="", line="4").text
    school.import_roster(swapped)
    assert school.grades("canvas")[2:] == [["One, Student", "41", "008", "one", "Lab A", "10"]]


def test_a_spreadsheets_lost_zeros_and_another_letter_case_change_nothing(school):
    school.import_roster(CANVAS)
    preview = school.preview_roster(CANVAS.replace(",00", ",").replace("Lab", "lab"))
    assert "New: 0. Changed: 0. Unchanged: 2." in words(preview)
    school.owner.do(f"{school.people}/add", number="9", name="José", section="LAB a")
    assert "José 9 Lab A" in words(school.owner.get(f"{school.people}?q=jose"))


def test_a_shared_email_never_stands_for_two_students(school):
    school.import_roster(
        "Number,Name,Email\n1,One,a@example.org\n2,Two,a@example.org\n3,Three,b@example.org"
    )
    school.set_terms(due_at="2020-01-01T00:00")
    assert school.grades("moodle")[:2] == [["Name", "ID number", "Week 1"], ["One", "1", "0"]]
    added = school.owner.post(
        f"{school.people}/add", number="4", name="Four", email="B@example.org"
    )
    assert "Three already has that email" in added.text
    preview = school.preview_roster("Number,Name,Email\n5,Five,b@example.org")
    assert form_with(preview, "confirm").fields["line"] == []
