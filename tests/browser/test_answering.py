"""A student's work is never lost, and never filed under anyone else."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    Lab,
    cell_point,
    fill,
    follow,
    hold,
    paste,
    press,
    sign_in,
    violations,
)
from tests.school import PASSWORD
from webapp.tutor.ready_made import READY_MADE

pytestmark = pytest.mark.homework


@pytest.fixture
def essay(course):
    course.student("1", "First"), course.student("2", "Second")
    return course.url + course.add_question("open", size="3x3")


def text_of(page):
    return page.get_by_label("Your explanation")


def write(page, words, status="Draft saved"):
    text_of(page).fill(words)
    expect(page.locator("[data-part=draft]")).to_contain_text(status)


def outcome(page):
    return page.locator("[data-part=outcome]")


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_two_people_in_one_browser_never_get_each_others_work(course, essay, page):
    other = page.context.new_page()
    other.goto(course.url + course.course)
    sign_in(page, essay, "1")
    fill(other, Student_number_or_email="2", Password=PASSWORD)
    press(other, "Sign in")
    expect(other.locator(".who")).to_have_text("Second")
    write(page, "First's essay", "Someone else has signed in")
    press(page, "Submit")
    expect(outcome(page)).to_contain_text("Not submitted")
    other.goto(essay)
    expect(text_of(other)).to_be_empty()
    assert "Answers: 1" not in course.owner.get(f"{course.course}/marking").text

    press(other, "Sign out")
    sign_in(other, essay, "1")
    expect(text_of(other)).to_have_value("First's essay")
    press(page, "Submit")
    expect(page.locator(".facts")).to_contain_text("First (1)")


def test_signing_out_clears_that_persons_drafts_and_tabs(essay, page):
    other = sign_in(page, essay, "1").context.new_page()
    other.goto(essay)
    page.route("**/draft", lambda route: route.abort())
    write(page, "Private words", "has not reached the server")
    assert "Private words" in stored(page)
    asked = []
    other.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    press(other, "Sign out")
    page.wait_for_url("**/courses?*")
    assert ("will erase it" in asked[0], "Private words" in stored(page)) == (True, False)
    assert violations(page) == []


def test_a_draft_follows_to_another_device_and_a_second_tab_does_not_overwrite_it(
    essay, page, new_page
):
    stale = sign_in(page, essay, "1").context.new_page()
    stale.goto(essay)
    Lab(page).drag((1, 1))
    write(page, "The long version")
    write(stale, "x", "in this browser only")
    expect(stale.get_by_role("alert")).to_contain_text("The long version")
    assert violations(stale) == []
    phone = sign_in(new_page(**PHONE), essay, "1")
    expect(text_of(phone)).to_have_value("The long version")
    assert Lab(phone).board_cells[4] == 0
    press(stale, "Use the other")
    expect(text_of(stale)).to_have_value("The long version")
    write(stale, "The longer version")
    phone.reload()
    expect(text_of(phone)).to_have_value("The longer version")


def test_a_draft_outlasts_an_edit_a_dead_network_and_an_expired_sign_in(course, essay, page):
    Lab(sign_in(page, essay, "1")).drag((1, 1))
    write(page, "Hours")
    course.owner.do(
        f"{essay.removeprefix(course.url)}/edit", prompt="Again", points="10", size="4x4"
    )
    page.context.set_offline(True)
    write(page, "Hours of thought.", "has not reached the server")
    press(page, "Submit")
    expect(outcome(page)).to_contain_text("may not be submitted")
    page.context.clear_cookies()
    page.context.set_offline(False)
    press(page, "Submit")
    expect(outcome(page)).to_contain_text("signed out")
    sign_in(page, course.url + page.get_by_role("link", name="Sign in").get_attribute("href"), "1")
    press(page, "Submit")
    expect(page.locator(".written")).to_have_text("Hours of thought.")
    expect(page.locator(".walls")).to_have_attribute("d", "M1 1.5H2")


def test_a_draft_that_revision_0003_left_in_the_browser_is_taken_up(essay, page):
    key = sign_in(page, essay, "1").locator("[data-part=draft]").get_attribute("data-key")
    old = '{"size":"3x3","cells":"111101111","start":"0,0","exit":"2,2","text":"From last term"}'
    page.evaluate(
        "([key, old]) => localStorage.setItem(key, old)", [f"draft {key} 0123456789ab", old]
    )
    page.reload()
    expect(page.locator("[data-part=draft]")).to_contain_text("Draft saved")
    assert "last term" not in stored(page)
    page.reload()
    expect(text_of(page)).to_have_value("From last term")


def test_a_slow_or_failed_submit_says_where_the_work_stands(essay, page):
    write(sign_in(page, essay, "1"), "Words")
    held = hold(page, essay)
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.get_by_role("button", name="Submitting…")).to_be_visible()
    expect(outcome(page)).to_contain_text("Until you see a receipt")
    (request,) = held
    request.fulfill(status=502, body="<h1>Bad gateway</h1>")
    expect(outcome(page)).to_contain_text("being sent again")
    expect(page.locator("[data-part=draft]")).to_contain_text("Draft saved")
    write(page, "Better words")
    page.route(
        essay, lambda route: route.continue_() if "Better" in route.request.post_data else None
    )
    press(page, "Submitting…")
    expect(page.locator(".written")).to_have_text("Better words")


def test_an_uploads_refusal_stays_on_screen(course, essay, page):
    sign_in(page, course.url + course.question, "1").clock.install()
    paste(page, "S.#.\n...E")
    press(page, "Use this maze")
    page.clock.run_for(60_000)
    expect(page.get_by_role("alert")).to_contain_text(
        "That maze is 2 × 4, but this question takes 3 × 3."
    )
    assert Lab(page).board_cells == [1] * 9


@pytest.mark.parametrize(
    ("locale", "verbs"), [("en", ("enqueue", "dequeue")), ("zh-CN", ("入队", "出队"))]
)
def test_on_a_phone_the_goals_the_maze_and_the_switch_are_seen_together(
    course, essay, new_page, locale, verbs
):
    design = course.add_question("design", **READY_MADE["detour"].questions[0].form)
    trace, page = course.add_question("trace", own="S.\n.E", solver="bfs"), new_page(**PHONE)
    sign_in(page, course.url + design, "1").set_extra_http_headers({"Accept-Language": locale})
    for question, control in (design, ".tools"), (trace, ".pen"):
        page.goto(course.url + question)
        page.locator(".brief").evaluate("brief => brief.scrollIntoView()")
        for part in ".brief", control, ".board":
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    for verb, cell in (1, (0, 0)), (0, (0, 1)), (0, (1, 0)), (1, (0, 1)), (0, (1, 1)):
        page.get_by_label(verbs[verb], exact=True).tap()
        page.touchscreen.tap(*cell_point(page, *cell))
    expect(page.locator(".last-line")).to_have_text(f"6. {verbs[0]} (1,1)")
    assert violations(page) == []
    page.locator("[data-do=submit]").tap()
    expect(page.locator("h1")).to_have_text("Submitted" if locale == "en" else "已提交")
    expect(page.locator(".points")).to_have_text("10 / 10")


def test_continuing_an_attempt_loses_neither_new_words_nor_an_unsent_draft(essay, page):
    text_of(sign_in(page, essay, "1")).fill("Sent")
    press(page, "Submit")
    follow(page, "Continue from this attempt")
    write(page, "Sent, and more")
    page.reload()
    expect(text_of(page)).to_have_value("Sent, and more")
    expect(page.get_by_text("changes that you have not submitted")).to_be_visible()
    follow(page, "Continue")
    text_of(page).fill("Sent!")
    expect(page.get_by_role("alert")).to_contain_text("Sent, and more")


def test_signing_out_saves_what_was_just_drawn_and_the_goals_describe_it_later(course, essay, page):
    Lab(sign_in(page, course.url + course.question, "1")).drag((0, 1), (1, 1))
    press(page, "Sign out")
    expect(page.get_by_role("status")).to_have_text("You are signed out.")
    sign_in(page, course.url + course.question, "1")
    expect(page.locator(".met")).to_have_count(1)
    expect(page.locator("#checklist")).to_contain_text("Yours: 2.")


def test_on_a_laptop_the_whole_maze_is_on_the_first_screen(course, page):
    course.student("1")
    sign_in(page, course.url + course.add_question("program", size="6x6"), "1")
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
