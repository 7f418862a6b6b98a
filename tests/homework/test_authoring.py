import io
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.forms import alerts, form_with, words
from tests.school import FULL, GOALS, Browser, School, id_in
from tests.servers import new_app
from webapp.course.database import migrate
from webapp.course.models import Assignment, Question
from webapp.tutor.ready_made import READY_MADE

pytestmark = pytest.mark.homework


def opened(staff, path, name="title"):
    return form_with(staff.get(path), name)


def test_a_stale_tab_keeps_a_colleagues_changes_and_is_told_of_a_clash(school):
    deputy = school.staff("owner", "deputy")
    stale, staler = (opened(school.owner, school.assignment) for _tab in range(2))
    deputy.send(opened(deputy, school.assignment), due_at="2100-01-01T12:00", attempts="3")
    school.owner.send(stale, title="Renamed")
    now = opened(deputy, school.assignment).fields
    assert [now[name] for name in ("title", "due_at", "attempts")] == [
        "Renamed",
        "2100-01-01T12:00",
        "3",
    ]
    clash = school.owner.send(staler, attempts="5", late_days="2")
    assert "changed the same thing, to “3”" in alerts(clash)[0]
    school.owner.send(form_with(clash, "title"))
    now = opened(deputy, school.assignment).fields
    assert [now[name] for name in ("title", "due_at", "attempts", "late_days")] == [
        "Renamed",
        "2100-01-01T12:00",
        "5",
        "2",
    ]


def test_two_edits_to_one_question_both_stand(school):
    first, second = (opened(school.owner, f"{school.question}/edit", "prompt") for _tab in range(2))
    school.owner.send(first, prompt="Two\r\nlines", shortest_low="5", order="ULDR")
    school.owner.send(second, points="4", dead_ends_high="3")
    now = opened(school.owner, f"{school.question}/edit", "prompt").fields
    changed = {
        "prompt": "Two\r\nlines",
        "shortest_low": "5",
        "order": "ULDR",
        "points": "4",
        "dead_ends_high": "3",
    }
    assert {name: now[name] for name in changed} == changed


def test_adding_a_question_first_saves_the_title_and_the_deadline(school):
    reply = school.owner.send(
        opened(school.owner, school.assignment), title="Typed", due_at="2100-01-01T12:00", do="open"
    )
    assert reply.location.endswith("/new/open")
    assert re.search(
        "Typed .*Due 2100-01-01 12:00", words(school.owner.get(f"{school.course}/manage"))
    )


def test_one_form_sent_many_times_at_once_makes_one_assignment(school):
    form, together = opened(school.owner, f"{school.course}/manage", "from"), threading.Barrier(4)

    def click(_time):
        twin = Browser(school.app)
        twin.client.set_cookie("mazetrace", school.owner.client.get_cookie("mazetrace").value)
        together.wait()
        return twin.send(form).location

    with ThreadPoolExecutor(4) as pool:
        addresses = set(pool.map(click, range(4)))
    assert addresses == {school.owner.send(form).location}
    assert school.count(Assignment) == 2
    school.owner.send(opened(school.owner, f"{school.course}/manage", "from"))
    assert school.count(Assignment) == 3


def test_a_prompt_is_markdown_and_its_html_stays_text(school):
    prompt = "**Bold** <script>x</script> [a](javascript:x) ![b](https://example.org/b.png)\n```\n#S.#\n```"
    page = school.student().get(school.add_question("open", size="3x3", prompt=prompt)).text
    shown = re.search('(?s)class="prose lede">(.*?)</div>', page)[1]
    assert re.findall(r"<(\w+)", shown) == ["p", "strong", "a", "pre", "code"]
    assert ("#S.#" in shown, 'href="javascript' in shown) == (True, False)


def test_questions_are_reordered_and_keep_their_work(school):
    student = school.student()
    student.answer(school.question, FULL)
    _second, third = (school.add_question("open", size="3x3", prompt=name) for name in ("B", "C"))
    for question, way in (third, "up"), (third, "up"), (third, "up"), (school.question, "down"):
        school.owner.do(f"{question}/move", **{way: ""})
    assert "1. C Not submitted 2. B Not submitted 3. Draw. 10 / 10" in words(
        student.get(school.course)
    )


def test_a_trace_can_be_set_on_the_instructors_own_maze(school):
    student, question = school.student(), school.add_question("trace", own="#####\n#S.E#\n#####")
    assert student.get(f"{question}/maze/native").text == "#####\n#S.E#\n#####\n"
    student.answer(question, text="push (1,1)\npush (1,2)\npush (1,3)")
    assert school.points() == ["10"]
    school.owner.send(opened(school.owner, f"{question}/edit", "own"), own="#####\n#E.S#\n#####")
    assert "#E.S#" in student.get(f"{question}/maze/native").text


def test_a_draft_follows_the_student_and_outlasts_an_edit_and_a_stale_tab(school):
    question, laptop = school.add_question("open", size="3x3"), school.student()
    phone = Browser(school.app).enter(school.course, login="007")

    def save(browser, revision, after, text):
        return browser.post(f"{question}/draft", revision=revision, after=after, text=text).json

    save(laptop, "a", "", "One")
    save(laptop, "c", "a b", "\nThree </textarea>")  # the reply to b was lost
    assert save(laptop, "b", "a", "Two")["revision"] == "c"  # and b itself was overtaken
    assert save(phone, "x", "", "Stale")["fields"]["text"] == "\nThree </textarea>"
    school.owner.do(f"{question}/edit", prompt="Reworded", points="10", size="4x4")
    assert opened(phone, question, "text").fields["text"] == "\r\nThree </textarea>"
    for text in "First attempt", "Second attempt":
        laptop.answer(question, FULL, text=text)
    assert opened(phone, f"{question}?attempt=1", "text").fields["text"] == "First attempt"


def test_a_copy_is_a_draft_in_the_other_course(school):
    other = school.owner.do("/teach/courses", name="Next term", time_zone="UTC").split("/")[2]
    address = school.owner.do(f"{school.assignment}/copy", course=other)
    assert address.startswith(f"/c/{other}/")
    assert re.search(r"(?s)Week 1.*Draft.*at least 6", school.owner.get(address).text)


def test_next_terms_dates_keep_their_spacing_and_their_hour_across_a_change_of_clocks(school):
    school.student().answer(school.question, FULL)
    school.set_terms(opens_at="2027-02-01T09:00", due_at="2027-02-08T23:59", late_days="2")
    school.owner.do(
        school.owner.do(f"{school.course}/assignments"), title="Week 9", due_at="2027-04-05T23:59"
    )
    manage = school.owner.do(
        f"{school.course}/next-term", new_name="Autumn", first_due="2027-09-20"
    )
    assert re.search(
        "Autumn.*Week 1 Draft Due 2027-09-20 23:59 EDT.*Week 9 Draft Due 2027-11-15 23:59 EST",
        words(school.owner.get(manage)),
    )
    first = opened(school.owner, manage.replace("manage", "assignments/3")).fields
    assert (first["opens_at"], first["late_days"]) == ("2027-09-13T09:00", "2")
    assert "No students yet" in school.owner.get(manage.replace("manage", "people")).text


def upload(school, data):
    return school.owner.post(f"{school.course}/assignments", file=(io.BytesIO(data), "a.json"))


def test_an_assignment_travels_whole_to_another_site(school, tmp_path):
    for source in "detour", "break", "trace":
        for draft in READY_MADE[source].questions:
            school.add_question(draft.kind, prompt=f"*{draft.prompt}* 迷宫", **draft.form)
    school.add_question("program", own="S.\n.E", preset="horowitz", strict="on")
    school.owner.do(
        f"{school.question}/mark/{school.student().id}/rubric", words="Too short", cost="2"
    )
    school.set_terms(late_days="2", attempts="3")
    file = school.owner.get(f"{school.assignment}/file").data
    app = new_app(database_url=f"sqlite:///{tmp_path}/other.sqlite3")
    migrate(app.extensions["engine"])
    elsewhere = School(app)
    address = upload(elsewhere, file).location
    assert elsewhere.owner.get(f"{address}/file").data == file
    assert ("Too short" in file.decode(), elsewhere.count(Question), id_in(address)) == (
        True,
        9,
        "2",
    )
    app.extensions["engine"].dispose()


VERSION_1 = {"format": "mazetrace assignment", "version": 1, "title": "T"}
QUESTION = {"kind": "design", "prompt": "P", "points": 10, **GOALS}


def test_a_file_of_version_1_opens_and_a_bad_one_names_its_fault(school):
    assert (
        upload(
            school, json.dumps(VERSION_1 | {"questions": [QUESTION]}).encode("utf-16")
        ).status_code
        == 302
    )
    bad = {
        "damaged at line 2": '{\n"format": }',
        "not an assignment": "[1]",
        "newer version": json.dumps(VERSION_1 | {"version": 2}),
        "must be a list": json.dumps(VERSION_1 | {"questions": [3]}),
        "Question 2: “Points” must be": json.dumps(
            VERSION_1 | {"questions": [QUESTION, QUESTION | {"points": [1]}]}
        ),
        "no such kind": json.dumps(VERSION_1 | {"questions": [QUESTION | {"kind": "quiz"}]}),
    }
    assert [
        cause
        for cause, text in bad.items()
        if cause not in alerts(upload(school, text.encode()))[0]
    ] == []
    assert school.count(Assignment) == 2


def test_deleting_a_question_warns_of_the_drafts_that_go_with_it(school):
    school.student().post(f"{school.question}/draft", revision="a", text="Hours")
    warning = school.owner.post(f"{school.question}/edit", delete="")
    assert ("will be erased: 1." in warning.text, school.count(Question)) == (True, 1)
    school.owner.agree(warning)
    assert school.count(Question) == 0


def test_a_question_says_what_may_be_moved(school):
    personal = school.add_question("design", **READY_MADE["first"].questions[0].form)
    student = school.student()
    assert "You can drag S and E. Tap the pencil first. The size is fixed." in words(
        student.get(school.question)
    )
    assert "Your start, exit and framed cells are fixed." in words(student.get(personal))
