"""The course is in New York, where clocks go forward on 14 March 2027 and back on 7 November."""

import pytest

from tests.school import FULL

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
