import re
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select
from sqlalchemy.orm import Session

from tests.forms import form_with, words
from tests.school import FULL, PASSWORD, Browser, rows_of
from webapp.course import invitations
from webapp.course.models import Account, Base, Draft, StudentTask, Submission

pytestmark = pytest.mark.homework

ROSTER = "Number,Name\n1,First Listed\n2,Second Listed"


def later(**delta):
    return (datetime.now(UTC) + timedelta(**delta)).isoformat()


def reset_code(staff, student):
    return re.search(r"code=([\w-]+)", staff.get(staff.do(f"{student.page}/code")).text)[1]


def test_the_migrations_give_the_tables_that_the_models_describe(app):
    with app.extensions["engine"].connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_using_one_first_link_ends_them_all(app):
    with Session(app.extensions["engine"]) as db, db.begin():
        first, second = (invitations.invite(db, "first", datetime.now(UTC)) for _ in range(2))
    assert Browser(app).get("/invite/guess").status_code == 404
    Browser(app).do(f"/invite/{first}", name="A", login="a", password=PASSWORD)
    assert [Browser(app).get(f"/invite/{token}").status_code for token in (first, second)] == [
        404,
        404,
    ]


def test_an_invitation_outlasts_a_refused_form_but_not_a_week(school, clock):
    link = school.invitation("assistant")
    assert (
        "is taken"
        in Browser(school.app).post(link, name="B", login="OWNER", password=PASSWORD).text
    )
    assert Browser(school.app).get(link).status_code == 200
    clock(later(days=8))
    assert Browser(school.app).get(link).status_code == 404


def test_a_number_is_joined_once_and_its_password_is_hashed(school):
    school.student("A007")
    assert (
        "already joined"
        in Browser(school.app)
        .post(school.course, number="ａ007 ", name="B", password=PASSWORD)
        .text
    )
    with Session(school.engine) as db:
        assert (
            db.scalars(select(Account.password_hash).filter_by(staff_id=None))
            .one()
            .startswith("$argon2id$")
        )


def test_guessing_is_slowed_for_one_account_and_not_for_its_neighbours(school, clock):
    school.student("1"), school.student("2")
    browser = Browser(school.app)
    for _ in range(8):
        assert "do not match" in browser.post(school.course, login="1", password="guess").text
    assert "Wait a minute" in browser.post(school.course, login="1", password=PASSWORD).text
    Browser(school.app).do(school.course, login="2", password=PASSWORD)
    clock(later(seconds=61))
    browser.do(school.course, login="1", password=PASSWORD)


def test_a_strangers_guesses_keep_out_neither_a_known_browser_nor_a_code(school):
    student, stranger = school.student("1"), Browser(school.app)
    student.do("/sign-out", student="")
    for path, login in [(school.course, "1"), ("/teach", "owner")] * 9:
        refusal = stranger.post(path, login=login, password="guess")
    assert "too many wrong" in refusal.text
    student.enter(school.course, login="1")
    school.owner.enter("/teach", login="owner")
    assert "too many wrong" in stranger.post(school.course, login="1", password=PASSWORD).text
    new_phone = Browser(school.app).enter(
        f"/code?code={reset_code(school.staff('assistant'), student)}"
    )
    assert new_phone.get(school.question).status_code == 200


def test_a_known_browser_cannot_guess_freely_either(school):
    student = school.student("1")
    replies = [student.post(school.course, login="1", password="guess").text for _ in range(9)]
    assert ["too many wrong" in reply for reply in replies] == [False] * 8 + [True]


def test_with_a_roster_a_number_gives_neither_a_place_nor_a_name(school):
    school.import_roster(ROSTER)
    reply = Browser(school.app).post(school.course, number="1", name="Impostor", password=PASSWORD)
    assert (reply.status_code, "takes a personal code" in reply.text) == (400, True)
    assert "Listed" not in reply.text
    school.owner.do(f"{school.people}/joining", joining="anyone")
    assert (
        "takes a personal code"
        in Browser(school.app).post(school.course, number="1", name="I", password=PASSWORD).text
    )
    school.owner.do(f"{school.people}/joining", joining="listed")
    assert (
        "not on this course"
        in Browser(school.app).post(school.course, number="9", name="I", password=PASSWORD).text
    )
    Browser(school.app).enter(school.course, number="1", name="Whatever")


def test_a_code_is_the_same_on_the_csv_and_the_slip_and_works_once(school):
    school.import_roster(ROSTER)
    codes, slips = school.codes(), words(school.owner.post(f"{school.people}/codes/slips"))
    assert re.findall(r"Listed (\d) .*? (\w{4}-\w{4}-\w{4})", slips) == list(codes.items())
    link = f"/code?code={codes['1'].upper().replace('-', ' ')}"
    assert "left unused" in school.owner.post(link, password=PASSWORD).text
    assert "is for First Listed" in Browser(school.app).get(link).text
    assert Browser(school.app).do(link, password=PASSWORD) == school.course
    assert "used or expired" in Browser(school.app).post(link, password=PASSWORD).text
    assert school.codes() == {"2": codes["2"]}
    link = rows_of(school.owner.post(f"{school.people}/codes/csv"))[1][5]
    Browser(school.app).enter(link)
    assert (
        f'href="{school.course}">Sign in with your password' in Browser(school.app).get(link).text
    )


def test_a_reset_code_keeps_the_work_ends_other_sign_ins_and_lasts_a_week(school, clock):
    student = school.student()
    student.answer(school.question, FULL)
    replaced, code = reset_code(school.owner, student), reset_code(school.owner, student)
    assert student.get(school.question).status_code == 200
    assert "used or expired" in Browser(school.app).get(f"/code?code={replaced}").text
    assert "Attempt 1" in Browser(school.app).enter(f"/code?code={code}").get(school.question).text
    assert student.get(school.question).status_code == 302
    code = reset_code(school.owner, student)
    clock(later(days=8))
    assert "used or expired" in Browser(school.app).get(f"/code?code={code}").text


def test_joining_can_be_closed_without_a_roster(school):
    student = school.student()
    school.owner.do(f"{school.people}/joining", joining="code")
    assert (
        Browser(school.app).post(school.course, number="2", name="B", password=PASSWORD).status_code
        == 400
    )
    student.enter(school.course, login="007")


@pytest.mark.parametrize("by", ["code", "number"])
def test_whoever_takes_over_a_released_number_gets_none_of_its_work(school, by):
    impostor = school.student("007", "Impostor")
    receipt = impostor.answer(school.question, FULL).location
    impostor.post(f"{school.question}/draft", revision="a", text="Impostor's words")
    school.owner.do(f"{impostor.page}/release")
    assert impostor.get(school.question).status_code == 302
    owner = (
        school.student()
        if by == "code"
        else Browser(school.app).enter(school.course, number="007", name="Own")
    )
    assert owner.get(receipt).status_code == 404
    assert not re.search("Attempt 1|s words", owner.get(school.question).text)
    assert school.points() == [""]
    assert "10 / 10" in school.owner.get(receipt).text


def test_signing_out_ends_the_sign_in_for_a_copy_of_the_cookie_too(school):
    student, thief = school.student(), Browser(school.app)
    thief.client.set_cookie("mazetrace", student.client.get_cookie("mazetrace").value)
    assert thief.get(school.question).status_code == 200
    student.do("/sign-out", student="")
    assert thief.get(school.question).status_code == 302


def test_a_sign_in_runs_out(school, clock, monkeypatch):
    monkeypatch.setattr("webapp.course.sign_ins.LIFETIME", timedelta(days=30))
    student = school.student()
    clock(later(days=31))
    assert student.get(school.question).status_code == 302


def test_sign_in_returns_to_the_right_page_of_the_right_course(school):
    other = school.owner.do("/teach/courses", name="Other course", time_zone="UTC").removesuffix(
        "/manage"
    )
    student = school.student()
    student.enter(other, number="007", name="Student").do("/sign-out", student="")
    sign_in = student.get(f"{school.question}?attempt=1").location
    assert student.do(other, login="007", password=PASSWORD) == other
    assert student.do(sign_in, login="007", password=PASSWORD) == f"{school.question}?attempt=1"
    for elsewhere in "//example.org", "/%5Cexample.org", "https://example.org", f"{other}/password":
        assert (
            student.do(f"{school.course}?next={elsewhere}", login="007", password=PASSWORD)
            == school.course
        )
    staff = Browser(school.app)
    sign_in = staff.get(f"{school.course}/gradebook?q=a").location
    assert staff.do(sign_in, login="owner", password=PASSWORD) == f"{school.course}/gradebook?q=a"


def test_a_browser_lists_its_courses_but_no_name_once_signed_out(school):
    student = school.student("007", "Distinctive")
    assert 'href="/courses"' in student.get("/").text
    assert "Data structures Distinctive" in words(student.get("/courses"))
    student.do("/sign-out", student="")
    assert "Data structures Signed out" in words(student.get("/courses"))
    assert "Data structures" not in Browser(school.app).get("/courses").text


def test_invitations_are_listed_withdrawn_and_voided_with_their_maker(school):
    deputy = school.staff("owner", "deputy")
    theirs, withdrawn, kept = (
        school.invitation("assistant", maker) for maker in (deputy, None, None)
    )
    to_the_site, page = (
        school.invitation("colleague", deputy),
        school.owner.get(f"{school.course}/staff"),
    )
    assert re.findall(r"Made by (\w+)", page.text) == ["Deputy", "Owner", "Owner"]
    school.owner.post(
        f"{school.course}/staff/invite",
        withdraw=re.findall(r'"withdraw" value="(\w+)', page.text)[1],
    )
    school.owner.do(f"{school.course}/staff/{deputy.id}", remove="")
    assert Browser(school.app).get(to_the_site).status_code == 404
    assert [Browser(school.app).get(link).status_code for link in (theirs, withdrawn, kept)] == [
        404,
        404,
        200,
    ]


def test_a_preview_grades_like_the_real_thing_and_stores_nothing(school):
    assert "This is what a student sees" in school.owner.get(school.course).text
    assert "Grade 2.5 / 10" in words(school.owner.answer(school.question, "S..\n.#.\n..E"))
    assert (
        school.owner.post(school.course, number="1", name="Me", password=PASSWORD).status_code
        == 400
    )
    assert [school.count(table) for table in (Submission, StudentTask, Draft)] == [0, 0, 0]


def test_a_student_signing_out_leaves_the_staff_of_another_course_signed_in(school):
    colleague = school.staff("colleague").enter(school.course, number="1", name="Trying it")
    colleague.send(form_with(colleague.get(school.course), "student"), student="")
    assert colleague.get(school.question).status_code == 302
    assert colleague.get("/teach/password").status_code == 200


def test_the_command_resets_an_instructors_password(school, run, database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    printed = run("reset-password", "Owner")[1]
    assert school.owner.get(f"{school.course}/manage").status_code == 302
    school.owner.do("/teach", login="owner", password=printed.split()[-1])
    Browser(school.app).enter("/code?code=" + re.search(r"\w+-\w+-\w+", printed)[0])
    assert run("reset-password", "nobody")[0] == 2


def test_removed_staff_keep_no_reset_code_and_no_hold_on_an_answer(school):
    assistant, student = school.staff("assistant"), school.student()
    code = reset_code(assistant, student)
    assistant.get(f"{school.question}/mark/{student.id}")
    school.owner.do(f"{school.course}/staff/{assistant.id}", remove="")
    assert "used or expired" in Browser(school.app).get(f"/code?code={code}").text
    school.owner.mark(school.question, student, points="1")
