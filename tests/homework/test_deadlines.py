"""The course is in New York, where clocks go forward on 14 March 2027 and back on 7 November."""

import re

import pytest

from tests.forms import form_with, words
from tests.school import FULL, GOALS, PART
from webapp.pool.calls import Busy

pytestmark = pytest.mark.homework


def outcomes(school, clock, moments):
    for number, moment in enumerate(moments):
        clock(moment)
        reply = school.student(str(number)).answer(school.question, FULL)
        yield school.grades()[-1][2] if reply.status_code == 303 else "closed"


def test_a_deadline_includes_its_whole_minute(school, clock):
    school.set_terms(due_at="2027-02-01T23:59")
    assert list(outcomes(school, clock, ["2027-02-02T04:59:59.999Z", "2027-02-02T05:00:00Z"])) == [
        "10",
        "closed",
    ]


def test_late_days_follow_the_calendar_when_the_clocks_change(school, clock):
    school.set_terms(due_at="2027-03-13T23:59", late_days="2", late_percent="20")
    moments = [
        "03-14T04:59:59",
        "03-14T05:00:00",
        "03-15T03:59:59",
        "03-15T04:00:00",
        "03-16T04:00:00",
    ]
    assert list(outcomes(school, clock, [f"2027-{m}Z" for m in moments])) == [
        "10",
        "8",
        "8",
        "6",
        "closed",
    ]


def test_a_time_that_is_skipped_is_refused_and_one_that_repeats_means_the_later(school, clock):
    assert (
        "clocks go forward"
        in school.owner.post(school.assignment, title="T", due_at="2027-03-14T02:30").text
    )
    school.set_terms(due_at="2027-11-07T01:30")
    assert list(outcomes(school, clock, ["2027-11-07T06:30:30Z", "2027-11-07T06:31Z"])) == [
        "10",
        "closed",
    ]


def test_a_question_is_hidden_until_it_opens(school, clock):
    school.set_terms(opens_at="2027-02-01T09:00")
    student = school.student()
    clock("2027-02-01T13:59:59Z")
    assert student.get(school.question).status_code == 404
    assert "Draw." not in student.get(school.course).text
    clock("2027-02-01T14:00:00Z")
    assert student.get(school.question).status_code == 200


def test_an_extension_lifts_a_penalty_for_that_student_alone(school, clock):
    school.set_terms(due_at="2027-02-01T12:00", late_days="3", late_percent="50")
    clock("2027-02-01T20:00Z")
    students = [school.student(number) for number in "12"]
    for student in students:
        student.answer(school.question, FULL)
    school.owner.do(students[0].work, due_at="2027-02-03T12:00")
    assert [row[2] for row in school.grades()[1:]] == ["10", "5"]


def late_answer(school, clock):
    school.set_terms(due_at="2027-02-01T12:00", late_days="5", late_percent="20")
    clock("2027-02-04T12:00Z")
    student = school.student("1", "Tardy")
    student.answer(school.question, FULL)
    assert school.points() == ["4"]
    return student


def test_accepting_fewer_late_days_does_not_lessen_a_penalty(school, clock):
    late_answer(school, clock)
    school.set_terms(due_at="2027-02-01T12:00", late_days="0", late_percent="20")
    assert school.points() == ["4"]


def test_every_change_of_terms_previews_the_grades_that_it_moves(school, clock):
    student = late_answer(school, clock)
    terms = {"title": "Week 1", "due_at": "2027-02-01T12:00", "late_days": "5"}
    school.set_terms(**terms, late_percent="20", **{"due for B": "2027-02-02T12:00"})
    changes = [
        (student.page, {"number": "1", "name": "Tardy", "section": "B"}, "4", "6"),
        (student.work, {"due_at": "2027-02-03T12:00"}, "6", "8"),
        (school.assignment, terms | {"late_percent": "50"}, "8", "5"),
        (f"{school.question}/edit", {"prompt": "Draw.", "points": "20", **GOALS}, "5", "10"),
    ]
    for path, form, before, after in changes:
        preview = school.owner.post(path, **form)
        assert f"Tardy 1 Week 1, question 1 {before} {after}" in words(preview)
        assert school.points() == [before]
        school.owner.agree(preview)
        assert school.points() == [after]


def test_a_preview_that_is_out_of_date_is_shown_again(school, clock):
    late_answer(school, clock)
    preview = school.owner.post(school.assignment, title="Week 1")
    school.student("2", "Another").answer(school.question, FULL)
    again = words(school.owner.send(form_with(preview, "agreed")))
    assert ("Things have changed" in again, "Another" in again) == (True, True)
    assert school.points() == ["4", "4"]


def test_a_section_has_its_own_deadline(school, clock):
    school.import_roster("Number,Name,Section\n1,A,Monday\n2,B,Friday\n3,C,")
    own = {"due for Monday": "2027-02-01T12:00", "due for Friday": "2027-02-05T12:00"}
    school.set_terms(due_at="2027-02-03T12:00", **own)
    students = [school.student(number) for number in "123"]
    for moment, statuses in ("02", [400, 303, 303]), ("04", [400, 303, 400]):
        clock(f"2027-02-{moment}T12:00Z")
        maze = FULL if moment == "02" else PART
        assert [
            student.answer(school.question, maze).status_code for student in students
        ] == statuses


def test_a_student_sees_the_attempts_left_and_the_penalty_before_submitting(school, clock):
    student = late_answer(school, clock)
    school.set_terms(due_at="2027-02-01T12:00", late_days="5", late_percent="20", attempts="3")
    for path in school.question, f"{school.question}/outlook":
        assert (
            "Days late: 3. An attempt sent now loses 60% of its points. Attempts left: 2."
            in words(student.get(path))
        )


def test_closing_an_assignment_previews_the_zeros_for_missing_work(school, clock):
    late_answer(school, clock)
    school.student("2", "Absent")
    preview = school.owner.post(
        school.assignment, title="Week 1", due_at="2027-02-01T12:00", late_percent="20"
    )
    assert re.search("go down: 1.* Absent 2 Week 1, question 1 – 0", words(preview))
    assert school.points() == ["4", ""]


def test_withheld_feedback_waits_for_the_last_section(school, clock):
    clock("2027-01-31T12:00Z")
    school.set_terms(
        due_at="2027-02-01T12:00", feedback="later", **{"due for B": "2027-02-05T12:00"}
    )
    student = school.student()
    receipt = student.answer(school.question, FULL).location
    for day, is_shown in ("02", False), ("06", True):
        clock(f"2027-02-{day}T12:00Z")
        assert ("10 / 10" in student.get(receipt).text) == is_shown


@pytest.mark.parametrize(
    ("again", "resent_at", "status"),
    [(FULL, "05:10", 303), (PART, "05:10", 400), (FULL, "05:15", 400)],
    ids=["the same work", "other work", "too long after"],
)
def test_work_that_a_busy_server_put_off_counts_from_when_it_was_first_sent(
    school, clock, monkeypatch, again, resent_at, status
):
    def no_room(*_arguments):
        raise Busy

    school.set_terms(due_at="2027-02-01T23:59")
    student = school.student()
    with monkeypatch.context() as patch:
        patch.setattr("webapp.course.courses.lock", no_room)
        for moment in "04:59:55", "05:00:07":
            clock(f"2027-02-02T{moment}Z")
            assert student.answer(school.question, FULL).status_code == 503
    clock(f"2027-02-02T{resent_at}:00Z")
    assert student.answer(school.question, again).status_code == status
    assert school.points() == ["10" if status == 303 else "0"]
