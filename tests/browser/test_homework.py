import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, follow, press, violations
from tests.school import PASSWORD
from tests.servers import Server

pytestmark = pytest.mark.homework


def fill(scope, **labels):
    for label, value in labels.items():
        scope.get_by_label(re.compile(f"^\\s*{label.replace('_', ' ')}")).first.fill(value)


def set_up_course(page, server):
    page.goto(re.search(r"http\S+/invite/\w+", server.log.read_text())[0])
    fill(page, Name="Instructor", User_name="teacher", New_password=PASSWORD)
    press(page, "Create my account")
    fill(page, Course_name="Data structures")
    press(page, "Create the course")
    link = page.get_by_label("Course link").input_value()
    follow(page, "People")
    roster = "Name,Seat,Student number\nFirst,9,001\n王小明,4,002".encode()
    page.get_by_label("A Canvas or Moodle export").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": roster}
    )
    press(page, "Preview the roster")
    page.get_by_label("Last name").select_option(label="Seat")
    expect(page.get_by_role("cell", name="First 9")).to_be_visible()
    page.get_by_label("Last name").select_option("")
    expect(page.get_by_role("cell", name="First", exact=True)).to_be_visible()
    assert violations(page) == []
    press(page, "Use this roster")
    return link


def add_question(page, kind, **labels):
    follow(page, kind)
    fill(page, **labels)
    assert violations(page) == []
    press(page, "Save")


def join(page, link, number):
    page.goto(link)
    fill(page, Student_number=number, Name="Typed", New_password=PASSWORD)
    assert violations(page) == []
    press(page, "Join")


def submit(page, points):
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator(".points")).to_contain_text(points)
    assert violations(page) == []
    follow(page, "← Data structures")


def test_from_first_start_to_exported_grades(new_page, database_url, tmp_path):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        teacher, first, second = new_page(), new_page(), new_page(**PHONE)
        link = set_up_course(teacher, server)
        follow(teacher, "Assignments")
        press(teacher, "Start from blank")
        goals = {
            "Rows ×": "3x3",
            "Wall cells: At least": "2",
            "Wall cells: Weight": "3",
            "Rows: At most": "3",
        }
        add_question(teacher, "Design a maze", What_to_ask="Two walls", **goals)
        add_question(teacher, "Open-ended", What_to_ask="Explain")
        fill(teacher, Title="Week 1", Due="2100-01-01T12:00")
        press(teacher, "Publish")
        assignment = teacher.url

        for page, number, stroke, met, points in (
            (first, "001", [(0, 1), (1, 1)], 2, "10 / 10"),
            (second, "002", [(1, 1)], 1, "2.5 / 10"),
        ):
            join(page, link, number)
            follow(page, "1. Two walls")
            Lab(page).drag(*stroke)
            expect(page.locator("#checklist")).to_contain_text(f"Yours: {len(stroke)}.")
            expect(page.locator(".met")).to_have_count(met)
            assert violations(page) == []
            submit(page, points)
            follow(page, "2. Explain")
            fill(page, Your_explanation="The queue is fair.")
            submit(page, "graded by hand")

        follow(teacher, "Gradebook")
        assert violations(teacher) == []
        teacher.get_by_role("row", name="王小明").get_by_role("link").click()
        fill(teacher, Due="2100-02-01T12:00")
        press(teacher, "Save the extension")
        fill(teacher.locator(".by-hand").last, Points="8", Comment="Clear.")
        teacher.get_by_role("button", name="Give these points").last.click()
        expect(teacher.get_by_text("Instructor gave 8 points")).to_be_visible()
        assert violations(teacher) == []
        second.reload()
        expect(second.locator("main")).to_contain_text("Due 2100-02-01 12:00")

        teacher.goto(assignment)
        follow(teacher, "Edit")
        fill(teacher, **{"Wall cells: At least": "1"})
        press(teacher, "Save")
        follow(teacher, "Regrade")
        expect(teacher.get_by_role("row", name="王小明")).to_contain_text(re.compile(r"2.5\s+10"))
        press(teacher, "Apply the regrade")
        follow(teacher, "The class's work")
        assert violations(teacher) == []
        follow(teacher, "Gradebook")
        with teacher.expect_download() as download:
            press(teacher, "CSV")
        assert download.value.path().read_text("utf-8-sig").split()[-2:] == [
            "001,First,10",
            "002,王小明,18",
        ]


def test_a_draft_survives_a_reload_a_dropped_connection_and_an_expired_sign_in(
    school, new_page, database_url, tmp_path
):
    question = school.add_question("open", size="3x3")
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        page = new_page()
        join(page, server.url + school.course, "1")
        page.goto(server.url + question)
        Lab(page).drag((1, 1))
        fill(page, Your_explanation="Hours of thought.")
        page.reload()
        page.context.set_offline(True)
        press(page, "Submit")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        page.context.set_offline(False)
        page.context.clear_cookies()
        press(page, "Submit")
        follow(page, "Sign in")
        fill(
            page.get_by_role("form", name="Already joined?"), Student_number="1", Password=PASSWORD
        )
        press(page, "Sign in")
        page.goto(server.url + question)
        press(page, "Submit")
        expect(page.locator(".written")).to_have_text("Hours of thought.")
        expect(page.locator(".walls")).to_have_attribute("d", "M1 1.5H2")
