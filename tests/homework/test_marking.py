import re

import pytest

from tests.forms import alerts, form_with, words
from tests.school import FULL, PART, id_in, rows_of

pytestmark = pytest.mark.homework


@pytest.fixture
def essay(school):
    return school.add_question("open", size="3x3")


def writers(school, essay, count):
    students = [school.student(str(n), f"Writer {n}") for n in range(count)]
    for student in students:
        student.answer(essay, FULL, text=f"Essay {student.id}")
    return students


def next_answer(staff, address):
    return staff.get(address, follow_redirects=True)


def test_a_comment_alone_keeps_the_mark_and_reaches_the_student(school):
    student = school.student()
    receipt = student.answer(school.question, PART).location
    school.owner.mark(school.question, student, comment="Before any points")
    assert "Grade 2.5 / 10 Attempt 1 counts. Owner: Before any points" in words(
        student.get(receipt)
    )
    school.owner.mark(school.question, student, points="2")
    school.owner.mark(school.question, student, comment="See me")
    for path in school.course, school.question, receipt:
        assert "2 / 10 Marked by hand, on attempt 1. Owner: See me" in words(student.get(path))
        assert "2.5" not in words(student.get(path))


def test_a_mark_belongs_to_the_attempt_that_was_read_and_a_later_one_is_flagged(school, essay):
    (student,) = writers(school, essay, 1)
    form = form_with(next_answer(school.owner, f"{essay}/mark"), "points")
    student.answer(essay, FULL, text="Sent while the first was being read")
    school.owner.send(form, points="6")
    assert "6 / 10 Marked by hand, on attempt 1. Attempt 2 came later" in words(student.get(essay))
    page = next_answer(school.owner, f"{essay}/mark")
    assert re.search("Attempt 2 came after the last mark.*Sent while", words(page))
    school.owner.send(form_with(page, "points"), comment="Yet to read it")
    assert "6 / 10 Marked by hand, on attempt 1. Attempt 2 came later" in words(student.get(essay))
    school.owner.mark(essay, student, points="9")
    assert "9 / 10 Marked by hand, on attempt 2. Attempt 2 " in words(student.get(essay))
    assert "waiting" not in words(school.owner.get(f"{school.course}/marking"))


def test_marking_shows_the_lateness_and_takes_no_penalty(school, essay, clock):
    school.set_terms(due_at="2027-02-01T12:00", late_days="5", late_percent="20")
    clock("2027-02-04T12:00Z")
    writers(school, essay, 1)
    page = next_answer(school.owner, f"{essay}/mark")
    assert "Days late: 3. Points by hand take no penalty." in words(page)
    school.owner.send(form_with(page, "points"), points="9")
    assert school.points() == ["9"]


def test_two_markers_get_different_answers_until_a_claim_runs_out(school, essay, clock):
    clock("2027-02-01T12:00Z")
    first, second, third = writers(school, essay, 3)
    assistant = school.staff("assistant")
    mine, theirs = (next_answer(staff, f"{essay}/mark") for staff in (school.owner, assistant))
    assert [id_in(page.request.path) for page in (mine, theirs)] == [str(first.id), str(second.id)]
    intruding = assistant.get(mine.request.path)
    assert (
        "Owner is marking" in alerts(assistant.send(form_with(intruding, "points"), points="1"))[0]
    )
    assert id_in(assistant.send(form_with(theirs, "points"), points="5").location) == str(third.id)
    clock("2027-02-01T12:16Z")
    assistant.mark(essay, first, points="3")
    refused = school.owner.send(form_with(mine, "points"), points="8", comment="Typed at length")
    assert "Assistant has saved 3" in alerts(refused)[0]
    assert school.points() == ["3", "5", ""]
    school.owner.send(form_with(refused, "points"))
    assert "8 / 10 Marked by hand, on attempt 1. Owner: Typed at length" in words(first.get(essay))


def test_a_run_keeps_to_its_section_and_comes_back_to_what_was_skipped(school, essay):
    school.import_roster("Number,Name,Section\n0,W,A\n1,X,B\n2,Y,A")
    writers(school, essay, 3)
    address, visited = school.owner.get(f"{essay}/mark?section=A").location, []
    for action in {"skip": ""}, {"points": "1"}, {"points": "2"}:
        visited.append(id_in(address))
        address = school.owner.send(
            form_with(school.owner.get(address), "points"), **action
        ).location
    assert (visited, address) == (["1", "3", "1"], f"{school.course}/marking?section=A")
    assert school.points() == ["2", "", "1"]


def test_a_rubrics_comments_are_reused_and_outlast_it(school, essay):
    (student,) = writers(school, essay, 1)
    page = f"{essay}/mark/{student.id}"
    school.owner.do(f"{page}/rubric", words="No mention of order", cost="2.5")
    school.owner.mark(essay, student, points="7.5", line1="on", comment="Otherwise good")
    again = form_with(school.owner.get(page), "points").fields
    assert (again["line1"], again["comment"]) == (["on"], "Otherwise good")
    school.owner.do(f"{page}/rubric", words1="Reworded", cost1="1")
    assert "Reworded −1" in words(school.owner.get(page))
    school.owner.do(f"{page}/rubric", remove="1")
    assert 'name="line1"' not in school.owner.get(page).text
    assert "No mention of order (−2.5) Otherwise good" in words(student.get(essay))
    school.owner.do(f"{essay}/edit", prompt="Draw.", points="20", size="3x3")
    assert re.search(r"15 / 20 .* order \(−5\) Otherwise", words(student.get(essay)))


def test_a_regrade_request_is_queued_and_answered(school):
    student = school.student()
    assert "once there is a grade" in student.post(f"{school.question}/appeal", reason="Early").text
    student.answer(school.question, PART)
    unaware = form_with(school.owner.get(f"{school.question}/mark/{student.id}"), "points")
    student.do(f"{school.question}/appeal", reason="The route is long")
    assert "one at a time" in student.post(f"{school.question}/appeal", reason="Again").text
    school.owner.send(unaware, points="3")
    page = next_answer(school.owner, f"{school.question}/mark")
    assert "Regrade request: The route is long" in words(page)
    school.owner.send(form_with(page, "points"), comment="It has 4 steps")
    shown = words(student.get(school.question))
    assert "which Owner has looked at: The route is long" in shown
    assert ("3 / 10" in shown, "It has 4 steps" in shown, "has been asked" in shown) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("layout", ["canvas", "moodle"])
def test_a_file_for_an_lms_has_no_blank_and_no_total_that_awaits_marks(school, essay, layout):
    marked, awaiting = writers(school, essay, 2)
    school.student("absent")
    awaiting.answer(school.question, FULL)
    school.owner.mark(essay, marked, points="7")
    second = school.owner.do(f"{school.assignment}/copy", course=school.course.split("/")[-1])
    school.owner.do(second, title="Final Score (2)", due_at="2020-01-01T00:00")
    assert rows_of(school.owner.get(f"{school.course}/grades/{layout}.csv?assignment=2"))[2:] == []
    school.owner.do(second, title="Final Score (2)", due_at="2020-01-01T00:00", do="publish")
    page = school.owner.get(f"{school.course}/export?layout={layout}&assignment=1&assignment=2")
    assert re.search(
        "in this file: 1. .*await marks: 1. .*still can: 1. .*in this file: 3.", words(page)
    )
    files = [
        rows_of(school.owner.get(link)) for link in re.findall(r'href="(\S+\.csv[^"]+)', page.text)
    ]
    title, above = ("Final-Score [2]", ["20"]) if layout == "canvas" else ("Final Score (2)", [])
    assert [[row[-1] for row in rows] for rows in files] == [
        ["Week 1", *above, "7"],
        [title, *above, "0", "0", "0"],
    ]
    assert school.grades()[2] == ["1", "Writer 1", "10", "", "Week 1"]


def test_two_assignments_with_one_title_never_share_a_column(school):
    school.owner.do(f"{school.assignment}/copy", course=school.course.split("/")[-1])
    files = (school.owner.get(f"{school.course}/grades/canvas.csv?assignment={n}") for n in (1, 2))
    assert [rows_of(file)[0][-1] for file in files] == ["Week 1", "Week 1 #2"]
