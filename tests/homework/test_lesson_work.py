"""A lesson as homework."""

import io
import re

import pytest

from tests.forms import form_with, words
from tests.lessons import own_lesson, scene_ids
from tests.mazes import maze_of
from tests.school import FULL, id_in
from webapp.course.models import Submission
from webapp.tutor.lessons.drawing import spelt

pytestmark = pytest.mark.homework

JSON = {"Accept": "application/json"}
RIGHT = {1: "0,1", 2: "4", 3: "1", 4: spelt(maze_of(FULL))}
WRONG = {1: "1,0", 2: "5", 3: "0", 4: spelt(maze_of("S..\n...\n..E"))}


def assign(school, credit, **terms):
    school.lesson = own_lesson(school.owner)
    form = {"lesson": school.lesson, "course": school.course.split("/")[-1], "credit": credit}
    school.assignment = school.owner.do("/teach/lessons/assign", **form)
    school.set_terms(**{"do": "publish", "attempts": "1", **terms})


def scene(school, student, at, **form):
    path = f"{school.assignment}/lesson"
    return student.post(path, JSON, scene=scene_ids(student.get(path))[at], **form).json


def take(school, number, answers):
    student = school.student(number)
    for at, answer in answers.items():
        assert "error" not in scene(school, student, at, answer=answer)
    return student


@pytest.mark.parametrize(
    ("credit", "points"), [("right", ["4", "1", "0"]), ("tried", ["4", "2", "4"])]
)
def test_answers_earn_credit_and_the_instructor_sees_what_the_class_thought(school, credit, points):
    assign(school, credit)
    for number, answers in enumerate([RIGHT, {1: WRONG[1], 2: RIGHT[2]}, WRONG], 1):
        take(school, str(number), answers)
    assert school.points() == points
    answers = words(school.owner.get(f"{school.assignment}/answers"))
    assert "(0,1) ✓ Correct 1 33% (1,0) Down is second. 2 67% Total 3" in answers
    assert re.search(
        "A choice Not submitted 1 .* A queue Not so. 1 50% B. A stack ✓ Correct 1", answers
    )


def test_the_key_follows_the_answer_and_then_earns_nothing(school):
    assign(school, "right")
    student = school.student()
    unanswered = "".join(str(scene(school, student, at)) for at in range(6))
    assert not re.search("SECRET|EXPLAINED|Not so|Down is|Answer:|'right'", unanswered)
    assert "That is all." in unanswered
    assert "Give just a number" in scene(school, student, 2, answer="four")["error"]
    for _click in "12":
        assert "EXPLAINED cell" in scene(school, student, 1, answer=WRONG[1])["ask"]
    assert "used all your attempts" in scene(school, student, 1, answer=RIGHT[1])["error"]
    assert scene(school, student, 1)["answer"] == WRONG[1]
    assert (school.count(Submission), school.points()) == (1, ["0"])


def test_with_attempts_left_a_wrong_answer_gets_its_feedback_but_not_the_key(school):
    assign(school, "right", attempts="2")
    student = school.student()
    first = scene(school, student, 1, answer=WRONG[1])
    assert (first["isOpen"], re.findall("EXPLAINED|Down is", first["ask"])) == (True, ["Down is"])
    assert "EXPLAINED" in scene(school, student, 1, answer=RIGHT[1])["ask"]
    assert school.points() == ["1"]
    assert "(1,0) Down is second. 1 100%" in words(school.owner.get(f"{school.assignment}/answers"))


def test_withheld_feedback_waits_for_the_deadline_and_a_late_try_is_not_counted(school, clock):
    clock("2030-01-01T00:00Z")
    assign(school, "right", due_at="2030-01-02T12:00", feedback="later")
    student = school.student()
    held = scene(school, student, 1, answer=RIGHT[1])
    assert (held["isOpen"], held["isRight"]) == (True, None)
    assert not re.search("EXPLAINED|Right|Grade", held["ask"])
    assert 'data-asks="answered"' in student.get(f"{school.assignment}/lesson").text
    assert "error" in scene(school, student, 4, draft=RIGHT[4])
    clock("2030-01-03T00:00Z")
    assert "EXPLAINED" in scene(school, student, 1)["ask"]
    late = scene(school, student, 3, answer=RIGHT[3])["ask"]
    assert ("EXPLAINED" in late, "not counted" in late, school.points()) == (True, True, ["1"])


def test_a_wrong_key_is_mended_and_regraded_and_every_page_of_the_work_opens(school):
    assign(school, "right")
    student = take(school, "1", WRONG)
    school.owner.do(f"/teach/lessons/{school.lesson}", delete="")
    questions = re.findall(r'"(/c/\w+/questions/\d+)"', school.owner.get(school.assignment).text)
    form = form_with(school.owner.get(f"{questions[2]}/edit"), "scenes")
    mended = (
        form.fields["scenes"].replace("[ ] A queue", "[x] A queue").replace("[x] A s", "[ ] A s")
    )
    assert school.owner.agree(school.owner.send(form, scenes=mended)).status_code == 302
    school.regrade(questions[2])
    assert school.points() == ["1"]
    for question in questions:
        receipt = re.search(r"/c/\w+/receipts/\w+", student.get(question).text)[0]
        pages = [receipt, f"{question}/gallery", f"{question}/mark/{student.id}", student.work]
        assert [school.owner.finish(page).status_code for page in pages] == [200] * 4
        assert "Ask for a regrade" in student.get(question).text
    assert school.owner.finish(f"{school.course}/work.zip").status_code == 200


def edit(school, number, old, new):
    """Change a question's scenes, and regrade it."""
    page = school.owner.get(school.assignment).text
    question = re.findall(r'"(/c/\w+/questions/\d+)"', page)[number - 1]
    form = form_with(school.owner.get(f"{question}/edit"), "scenes")
    assert old in form.fields["scenes"]
    reply = school.owner.send(form, scenes=form.fields["scenes"].replace(old, new))
    assert school.owner.agree(reply).status_code == 302
    school.owner.agree(school.owner.finish(f"{question}/regrade"))


@pytest.mark.parametrize(
    ("old", "new"),
    [("[x] A stack", "[x] The stack."), ("- [ ] A queue", "- [ ] A heap\r\n- [ ] A queue")],
)
def test_an_answer_follows_its_choice_when_that_is_reworded_or_moved(school, old, new):
    assign(school, "right")
    student = take(school, "1", {3: RIGHT[3]})
    edit(school, 3, old, new)
    assert (scene(school, student, 3)["isRight"], school.points()) == (True, ["1"])
    assert re.search("stack.? ✓ Correct 1", words(school.owner.get(f"{school.assignment}/answers")))


@pytest.mark.parametrize(
    ("number", "old", "new"), [(1, "step: 1\r", "step: 2\r"), (3, "[x] A stack", "[x] Neither")]
)
def test_an_answer_to_what_is_no_longer_asked_keeps_its_points(school, number, old, new):
    assign(school, "right")
    student = take(school, "1", {number: RIGHT[number]})
    edit(school, number, old, new)
    assert school.points() == ["1"]
    assert "changed since you answered it" in scene(school, student, number)["ask"]
    assert "not counted here: 1" in words(school.owner.get(f"{school.assignment}/answers"))


def test_it_passes_to_another_course_as_a_file_without_its_notes(school):
    assign(school, "tried")
    text = school.owner.get(f"{school.assignment}/file").data
    assert b"SECRET" not in text
    copy = school.owner.do(f"{school.course}/assignments", file=(io.BytesIO(text), "a.json"))
    assert id_in(copy) != id_in(school.assignment)
    assert school.owner.get(f"{copy}/file").data == text
