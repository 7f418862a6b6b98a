"""Every route, tried by everyone. A route that is missing from RULES fails."""

import io
import zipfile
from collections import defaultdict

import pytest

from tests.school import FULL, Browser

pytestmark = pytest.mark.homework

OWNER, STAFF = {"owner"}, {"owner", "assistant"}
CLASS = STAFF | {"author", "classmate"}
EVERYONE = CLASS | {"colleague", "outsider", "stranger"}  # a stranger is another course's student

RULES = {
    "static lab.page lab.run lab.count importing.preview sharing.code sharing.embed api.solve": EVERYONE,
    "exporting.maze exporting.trace_json exporting.table_csv exporting.table_page": EVERYONE,
    "lab.listing lab.parts exporting.whole_program": EVERYONE,
    "checking.page checking.check checking.from_lab checking.download_pack": EVERYONE,
    "watching.page watching.run watching.open_file watching.runner watching.starter": EVERYONE,
    "bug_hunt.page bug_hunt.run bug_hunt.guess": EVERYONE,
    "health.check voting.enter voting.page voting.status voting.scene voting.vote": EVERYONE,
    "polling.start": STAFF | {"colleague"},
    "polling.screen polling.count polling.command progress.page": OWNER,
    "lessons.index lessons.examples": EVERYONE,
    "lessons.page lessons.scene lessons.handout polling.lesson_command": OWNER,  # of a private one
    "lessons.embed": set(),
    "lesson_editing.shelf lesson_editing.add lesson_editing.preview": STAFF | {"colleague"},
    "lesson_editing.editor lesson_editing.save_scene lesson_editing.arrange": OWNER,
    "lesson_teaching.notes lesson_teaching.handout lesson_teaching.export lesson_teaching.results": OWNER,
    "lesson_teaching.assign": STAFF | {"colleague"},
    "lesson_work.page lesson_work.scene": CLASS,
    "lesson_work.answers": STAFF,
    "compare.page practice.page practice.another practice.move worksheets.form worksheets.printable": EVERYONE,
    "teaching.home teaching.accept courses.home signing_in.use_code signing_in.sign_out": EVERYONE,
    "teaching.create_course teaching.invite_colleague": {"owner", "colleague"},
    "signing_in.staff_password": STAFF | {"colleague"},
    "signing_in.student_password answering.save_draft answering.appeal": {"author", "classmate"},
    "answering.download_maze answering.ask answering.checklist answering.watch": CLASS,
    "answering.outlook answering.submit answering.runner": CLASS,
    "answering.autograder": STAFF,
    "answering.receipt": STAFF | {"author"},
    "courses.manage authoring.overview staffing.overview": STAFF,
    "people.overview people.person people.new_code people.codes": STAFF,
    "marking.overview marking.next_answer marking.answer marking.change_rubric": STAFF,
    "grades.gradebook grades.gallery grades.gallery_summary grades.work": STAFF,
    "grades.export grades.export_grades grades.export_work": STAFF,
    "courses.settings courses.next_term courses.delete staffing.invite staffing.change": OWNER,
    "people.add people.edit people.change_ticked people.release people.set_joining": OWNER,
    "rosters.import_roster authoring.create authoring.change authoring.copy authoring.delete": OWNER,
    "authoring.add_question authoring.edit_question authoring.move authoring.regrade authoring.export": OWNER,
}
ALLOWED = {endpoint: people for names, people in RULES.items() for endpoint in names.split()}


def is_admitted(reply):
    to_sign_in = reply.status_code == 302 and "?next=" in reply.location
    assert reply.status_code < 500
    return reply.status_code not in (401, 403, 404) and not to_sign_in


@pytest.fixture
def world(school):
    people = {
        "owner": school.owner,
        "assistant": school.staff("assistant"),
        "colleague": school.staff("colleague"),
    }
    people |= {
        "author": school.student("1"),
        "classmate": school.student("2"),
        "outsider": Browser(school.app),
    }
    other = (
        people["colleague"]
        .do("/teach/courses", name="Other", time_zone="UTC")
        .removesuffix("/manage")
    )
    people["stranger"] = Browser(school.app).enter(other, number="1", name="Stranger")
    values = {
        "key": school.course.split("/")[-1],
        "assignment": 1,
        "question": 1,
        "member": 1,
        "kind": "design",
        "student": school.student("3").id,
        "layout": "plain",
        "part": "key",
        "name": "c",
        "language": "c",
        "code": people["author"].answer(school.question, FULL).location.split("/")[-1],
        "token": school.invitation("colleague").split("/")[-1],
        "stamp": "1",
        "version": "1",
        "filename": "icon.svg",
    }
    values["room"] = school.owner.do("/polls", link="step=1").split("/")[-1]
    values["lesson"] = school.owner.do("/teach/lessons", **{"from": "frames"}).split("/")[-1]
    values["id"] = school.owner.get(f"{school.course}/work.zip").location.split("=")[-1]
    return people, values, other


def requests(app, values):
    adapter = app.url_map.bind("localhost")
    last = (
        "authoring.delete",
        "teaching.accept",
        "signing_in.sign_out",
    )  # these change who the visitor is
    for rule in sorted(
        app.url_map.iter_rules(), key=lambda rule: [r == rule.endpoint for r in last[::-1]]
    ):
        own = values | ({"layout": "csv"} if rule.endpoint == "people.codes" else {})
        own |= {"name": values["lesson"]} if "/lessons/" in rule.rule else {}
        for method in sorted(rule.methods & {"GET", "POST"}):
            yield (
                rule,
                method,
                adapter.build(
                    rule.endpoint,
                    {
                        name: own[
                            "room" if name == "code" and "key" not in rule.arguments else name
                        ]
                        for name in rule.arguments
                    },
                    method,
                ),
            )


def send(browser, method, path, **form):
    with browser.get(path) if method == "GET" else browser.post(path, **form) as reply:
        return reply


def test_every_route_admits_just_those_it_should(school, world):
    people, values, _ = world
    assert {rule.endpoint for rule in school.app.url_map.iter_rules()} == set(ALLOWED)
    for rule, method, path in requests(school.app, values):
        if (rule.endpoint, method) == ("teaching.accept", "POST"):
            continue  # the first to use it spends it, which test_accounts.py covers
        admitted = {
            name
            for name, browser in people.items()
            if is_admitted(send(browser, method, path, course=values["key"]))
        }
        assert admitted == ALLOWED[rule.endpoint], (method, path)


def test_an_instructor_cannot_reach_another_courses_things_through_their_own(school, world):
    people, values, other = world
    values["key"] = other.split("/")[-1]
    for rule, method, path in requests(school.app, values):
        if "key" in rule.arguments and rule.arguments & {
            "assignment",
            "question",
            "student",
            "code",
            "member",
        }:
            visitor = "colleague" if "owner" in ALLOWED[rule.endpoint] else "stranger"
            assert send(people[visitor], method, path).status_code == 404, path


def test_every_form_that_needs_an_account_needs_its_csrf_token(school, world):
    people, values, _ = world
    for rule, method, path in requests(school.app, values):
        if method == "POST" and ".homework." in school.app.view_functions[rule.endpoint].__module__:
            browser = people[min(ALLOWED[rule.endpoint])]
            assert (
                "This page has expired"
                in browser.post(path, csrf_token=people["stranger"].token).text
            ), path


def test_every_form_that_needs_an_account_is_bound_to_who_opened_it(school, world):
    people, values, _ = world
    for rule, method, path in requests(school.app, values):
        needs_account = ALLOWED[rule.endpoint] != EVERYONE and rule.endpoint != "lessons.scene"
        if method == "POST" and needs_account:
            browser = people[min(ALLOWED[rule.endpoint])]
            assert browser.post(path, who=people["stranger"].who).status_code == 409, path


def test_an_assistant_with_sections_reaches_nobody_outside_them(school):
    school.import_roster("Number,Name,Section\n1,Inside,A\n2,Outside,B")
    assistant, students = school.staff("assistant"), [school.student(number) for number in "12"]
    receipts = [student.answer(school.question, FULL).location for student in students]
    school.import_roster("Number,Name,Section\n3,Outside too,B")
    school.owner.do(f"{school.course}/staff/{assistant.id}", section="A")
    values = {
        "key": school.course.split("/")[-1],
        "assignment": 1,
        "question": 1,
        "layout": "plain",
        "lesson": "frames",
    }
    values |= {"student": students[1].id, "code": receipts[1].split("/")[-1]}
    seen = ""
    for rule, method, path in requests(
        school.app, defaultdict(lambda: "key", values | {"member": 1})
    ):
        if "key" in rule.arguments and "assistant" in ALLOWED[rule.endpoint]:
            with (
                assistant.get(f"{path}?section=B&assignment=1&every=1", follow_redirects=True)
                if method == "GET"
                else assistant.post(f"{path}?section=B") as reply
            ):
                assert reply.status_code == 404 or not rule.arguments & {"student", "code"}, path
                is_zip = reply.mimetype == "application/zip"
                archive = is_zip and zipfile.ZipFile(io.BytesIO(reply.data))
                seen += (
                    b"".join(map(archive.read, archive.namelist())).decode()
                    if is_zip
                    else reply.text
                )
    assert ("Inside" in seen, "Outside" in seen) == (True, False)
