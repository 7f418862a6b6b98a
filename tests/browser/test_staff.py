"""Several staff at once, and marking from the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, fill, follow, press, sign_in, violations
from tests.school import FULL, PART

pytestmark = pytest.mark.homework


def test_two_staff_on_one_form_lose_nothing_of_each_others(course, new_page):
    course.staff("owner", "deputy")
    first, second = (
        sign_in(new_page(), course.url + course.assignment, who) for who in ("owner", "deputy")
    )
    fill(first, Due="2100-01-01T12:00", Attempts="2")
    press(first, "Save")
    expect(first.get_by_role("status")).to_have_text("Saved.")
    fill(second, Title="Renamed", Attempts="5")
    follow(second, "Edit")  # leaving the page loses nothing, and hides no clash
    follow(second, "← Week 1")
    expect(second.locator(".kept")).to_be_visible()
    assert violations(second) == []
    second.get_by_label("Title").press("Enter")
    expect(second.get_by_role("alert")).to_contain_text("changed the same thing, to “2”")
    press(second, "Save")
    expect(second.get_by_role("status")).to_have_text("Saved.")
    expect(second.locator(".kept")).to_have_count(0)
    first.reload()
    for label, value in {"Title": "Renamed", "Due": "2100-01-01T12:00", "Attempts": "5"}.items():
        expect(first.get_by_label(re.compile(f"^\\s*{label}"))).to_have_value(value)


def test_a_double_click_makes_one_assignment(course, page):
    sign_in(page, f"{course.url}{course.course}/manage", "owner")
    page.get_by_role("button", name="Stack against queue").dblclick(delay=60)
    expect(page.get_by_role("status")).to_be_visible()
    follow(page, "Assignments")
    expect(page.get_by_role("link", name="Stack against queue")).to_have_count(1)


def test_an_answer_is_marked_with_one_keystroke_and_no_pointer(course, page):
    essay = course.add_question("open", size="3x3")
    for number in "1234":
        student = course.student(number, f"Writer {number}")
        student.answer(essay, FULL, text=f"Essay {number}")
    for words, cost in ("No order", "3"), ("One route", "2.5"):
        course.owner.do(f"{essay}/mark/{student.id}/rubric", words=words, cost=cost)
    sign_in(page, f"{course.url}{essay}/mark", "owner")
    keystrokes = [
        ["f"],
        ["Shift+Digit1"],
        ["1", "2", "Enter"],
        ["p", "9", "Tab", *"ff1", "Control+Enter"],
    ]
    for number, keys in enumerate(keystrokes, 1):
        expect(page.locator(".written")).to_have_text(f"Essay {number}")
        expect(Lab(page).settle().sentence).to_contain_text("exit")
        assert number > 1 or violations(page) == []
        page.wait_for_timeout(250)  # no reader is quicker
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Marking")
    assert course.points() == ["10", "7", "4.5", "9"]
    assert "ff1" in student.get(essay).text


def test_a_double_click_or_press_marks_one_answer(course, page):
    for number in "12":
        course.student(number).answer(course.question, PART)
    sign_in(page, f"{course.url}{course.question}/mark?every=1", "owner")
    page.clock.set_fixed_time(1e9)  # however slow the machine, the second click follows at once
    with page.expect_navigation():
        press(page, "Full marks")
    page.mouse.down(), page.mouse.up()
    page.keyboard.press("f")
    page.get_by_role("button", name="Skip").focus()
    page.keyboard.press("Space")
    expect(page.locator("h1")).to_have_text("Marking")
    assert course.points() == ["10", "2.5"]


def test_a_rubric_takes_points_only_off_what_was_earned(course, page):
    student = course.student()
    student.answer(course.question, PART)
    for words, cost in ("See me", "0"), ("Untidy", "1"), ("Unsigned", "0.5"):
        course.owner.do(f"{course.question}/mark/{student.id}/rubric", words=words, cost=cost)
    sign_in(page, f"{course.url}{course.course}/marking", "owner")
    for digit, points in enumerate(["2.5", "1.5", "1"], 1):
        follow(page, "Go through them all")
        page.wait_for_timeout(250)
        page.keyboard.press(f"Shift+Digit{digit}")
        expect(page.get_by_role("status").first).to_have_text(f"Saved for Student: {points} / 10.")


def test_a_tick_never_raises_a_mark_and_unticking_undoes_it(course, page):
    student = course.student()
    student.answer(course.question, FULL)
    course.owner.do(f"{course.question}/mark/{student.id}/rubric", words="Untidy", cost="3")
    address = f"{course.url}{course.question}/mark/{student.id}"
    points, line = (
        sign_in(page, address, "owner").locator("[name=points]"),
        page.locator("[data-cost]"),
    )

    def tick_and_untick():
        return [(line.set_checked(ticked), points.input_value())[1] for ticked in (True, False)]

    assert tick_and_untick() == ["7", ""]
    course.owner.mark(course.question, student, points="4")
    page.reload()
    assert tick_and_untick() == ["1", ""]
    points.fill("2")
    assert tick_and_untick() == ["0", "2"]


def test_a_comment_outlasts_adding_to_the_rubric(course, page):
    course.student().answer(course.question, FULL)
    sign_in(page, f"{course.url}{course.question}/mark?every=1", "owner")
    fill(page.locator(".by-hand"), Points="4", Comment="Half written")
    page.get_by_text("Edit the rubric").click()
    fill(page, Comment_to_reuse="Too short")
    press(page, "Save the rubric")
    expect(page.locator(".rubric")).to_contain_text("Too short")
    expect(page.get_by_label("Comment to reuse")).to_be_empty()
    press(page, "Save and next")
    expect(page.get_by_role("status").first).to_have_text("Saved for Student: 4 / 10.")


def test_trying_the_course_as_a_student_costs_no_tab(course, page):
    staff_tab = sign_in(page, course.url + course.assignment, "owner")
    trying = page.context.new_page()
    trying.goto(course.url + course.course)
    follow(trying, "1. Draw.")
    Lab(trying).drag((1, 1))
    press(trying, "Submit")
    expect(trying.locator("#trial .points")).to_have_text("2.5 / 10")
    assert violations(trying) == []
    press(staff_tab, "Save")
    expect(staff_tab.get_by_role("status")).to_have_text("Saved.")
    assert course.points() == []


def test_on_a_phone_a_refused_mark_says_so_in_sight(course, new_page):
    course.student().answer(course.question, FULL)
    page = sign_in(new_page(**PHONE), f"{course.url}{course.question}/mark?every=1", "owner")
    press(page, "Save and next")
    refusal = page.locator("#mark [role=alert]")
    expect(refusal).to_have_text("Give points or a comment.")
    Lab(page).settle()
    expect(refusal).to_be_in_viewport(ratio=0.99)
