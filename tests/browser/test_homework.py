import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, fill, follow, press, violations
from tests.school import PASSWORD
from tests.servers import Server

pytestmark = pytest.mark.homework


def set_up_course(page, server):
    page.goto(re.search(r"http\S+/invite/\w+", server.log.read_text())[0])
    fill(page, Name="Instructor", User_name="teacher", New_password=PASSWORD)
    press(page, "Create my account")
    fill(page, Course_name="Data structures")
    press(page, "Create the course")
    follow(page, "People")
    roster = "Name,Seat,Student number\nFirst,9,001\n王小明,4,002".encode()
    page.get_by_label("A Canvas or Moodle export").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": roster}
    )
    press(page, "Preview the roster")
    page.get_by_label("Last name").select_option(label="Seat")
    expect(page.get_by_role("cell", name="First 9").last).to_be_visible()
    page.get_by_label("Last name").select_option("")
    expect(page.get_by_role("cell", name="First", exact=True).last).to_be_visible()
    assert violations(page) == []
    press(page, "Apply what is ticked")
    with page.expect_download() as download:
        press(page, "CSV for mail merge")
    assert violations(page) == []
    return [
        row["Link"]
        for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    ]


def add_question(page, kind, **labels):
    press(page, kind)
    fill(page, **labels)
    assert violations(page) == []
    press(page, "Save")


def submit(page, points):
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator(".points")).to_contain_text(points)
    assert violations(page) == []
    follow(page, "← Data structures")


def test_from_first_start_to_exported_grades(new_page, database_url, tmp_path):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        teacher, first, second = new_page(), new_page(), new_page(**PHONE)
        links = set_up_course(teacher, server)
        follow(teacher, "Assignments")
        press(teacher, "Start from blank")
        goals = {
            "Rows ×": "3x3",
            "Wall cells: At least": "2",
            "Wall cells: Weight": "3",
            "Steps on the shortest path: At least": "6",
        }
        fill(teacher, Title="Week 1", Due="2100-01-01T12:00")
        add_question(teacher, "Design a maze", What_to_ask="Two walls", **goals)
        add_question(teacher, "Open-ended", What_to_ask="Explain")
        press(teacher, "Publish")
        assignment = teacher.url

        for page, link, stroke, met, points in (
            (first, links[0], [(0, 1), (1, 1)], 1, "7.5 / 10"),
            (second, links[1], [(1, 1)], 0, "0 / 10"),
        ):
            page.goto(link)
            fill(page, New_password=PASSWORD)
            assert violations(page) == []
            press(page, "Join")
            follow(page, "1. Two walls")
            Lab(page).drag(*stroke)
            expect(page.locator("#checklist")).to_contain_text(f"Yours: {len(stroke)}.")
            expect(page.locator(".met")).to_have_count(met)
            assert violations(page) == []
            submit(page, points)
            follow(page, "2. Explain")
            fill(page, Your_explanation="The queue is fair.")
            submit(page, "– / 10")

        follow(teacher, "Gradebook")
        assert violations(teacher) == []
        teacher.get_by_role("row", name="王小明").get_by_role("link").last.click()
        fill(teacher, Due="2100-02-01T12:00")
        press(teacher, "Save the extension")
        expect(teacher.get_by_text("Saved.")).to_be_visible()
        teacher.get_by_role("link", name="Give a mark").last.click()
        fill(teacher.locator(".by-hand"), Points="8", Comment="Clear.")
        press(teacher, "Save")
        expect(teacher.locator(".comment")).to_have_text("Instructor: Clear.")
        assert violations(teacher) == []
        second.reload()
        expect(second.locator("main")).to_contain_text("Due 2100-02-01 12:00")

        teacher.goto(assignment)
        follow(teacher, "Edit")
        fill(teacher, **{"Wall cells: At least": "1"})
        press(teacher, "Save")
        follow(teacher, "Regrade")
        expect(teacher.get_by_role("row", name="王小明")).to_contain_text(re.compile(r"0\s+7.5"))
        press(teacher, "Apply the regrade")
        follow(teacher, "The class's work")
        teacher.get_by_label("Hide names").check()
        teacher.wait_for_url("**/*anonymous=on")
        teacher.get_by_label("Sort by").select_option("walls")
        teacher.wait_for_url("**/*sort=walls*")
        expect(teacher.get_by_text("Goals missed most")).to_be_visible()
        expect(teacher.locator("main")).not_to_contain_text("王小明")
        assert violations(teacher) == []
        follow(teacher, "Gradebook")
        follow(teacher, "Export")
        press(teacher, "For Canvas")
        expect(teacher.get_by_text("await marks: 1")).to_be_visible()
        assert violations(teacher) == []
        with teacher.expect_download() as download:
            press(teacher, "CSV")
        assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
            "001,First,7.5,,Week 1",
            "002,王小明,15.5,,",
        ]
