import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, cell_point, follow, press, sign_in, violations
from tests.browser.test_homework import fill
from tests.hall.test_polls import LINK
from tests.school import PASSWORD

pytestmark = pytest.mark.hall


def test_a_lecture_asks_the_room_and_a_sleeping_phone_catches_up(course, new_page):
    screen, phone = new_page(), new_page(**PHONE)
    screen.goto(f"{course.url}/?{LINK}&step=4")
    Lab(screen).settle().page.get_by_text("Tools").click()
    follow(screen, "Ask the room")
    fill(screen, User_name="owner", Password=PASSWORD)
    press(screen, "Sign in")
    screen.wait_for_url("**/polls#*", wait_until="load")
    press(screen, "Open the poll")

    phone.goto(f"{course.url}/p")
    fill(phone, The_code=screen.locator("#code").inner_text())
    press(phone, "Join")
    expect(phone.locator(".prompt")).to_contain_text("Which cell is dequeued next?")
    assert Lab(phone).settle().container == [(1, 2), (2, 1)]
    point = cell_point(phone, 2, 1)
    phone.touchscreen.tap(*point)
    expect(phone.locator(".ask")).to_contain_text("(2,1) Your vote is in")
    assert cell_point(phone, 2, 1) == point
    for shown in ".prompt", ".stage canvas", ".container":
        expect(phone.locator(shown).first).to_be_in_viewport(ratio=1)
    expect(screen.locator("#votes")).to_have_text("Votes: 1")
    assert violations(phone) == violations(screen) == []

    follow(screen, "Back to the lab")
    assert Lab(screen).settle().step == 0
    expect(screen.locator(".profile")).to_be_hidden()
    follow(screen, "Back to the open poll")
    expect(screen.locator("#votes")).to_have_text("Votes: 1")

    press(screen, "Reveal")
    expect(screen.locator(".votes")).to_contain_text("A stack is used for the queue")
    expect(phone.locator(".verdict")).to_contain_text("Not quite. Your answer: (2,1)")
    assert violations(screen) == []

    phone.context.set_offline(True)
    press(screen, "Ask the next step")
    expect(phone.get_by_role("alert")).to_contain_text("may be behind")
    phone.context.set_offline(False)
    expect(phone.locator(".prompt")).to_contain_text("Which cell is enqueued next?")
    expect(phone.locator(".count")).to_have_text("1")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_on_a_large_maze_the_reveal_closes_in_on_the_answer_which_no_label_had_shown(course, page):
    link = "v=1&gen=braid&size=81x81&seed=a&solver=astar&step=2001"
    sign_in(page, course.url + course.owner.do("/polls", link=link), "owner")
    expect(page.locator(".prompt")).to_contain_text("dequeued next")
    entries = page.locator(".container li")
    arrivals = entries.locator("[data-entry]:not(.gap)").evaluate_all(
        "all => all.map(each => Number(each.dataset.entry))"
    )
    assert len(arrivals) > 2
    assert arrivals == sorted(arrivals)
    expect(page.locator('.container li:not([data-end=""])')).to_have_count(0)
    expect(page.locator(".scrubber")).to_be_hidden()

    press(page, "Reveal")
    right = page.locator(".votes .right b").inner_text()
    expect(entries.first).to_contain_text(right)
    x, y = cell_point(page, *map(int, right.strip("()").split(",")))
    board = page.locator("canvas").first
    box = board.bounding_box()
    assert box["x"] < x < box["x"] + box["width"]
    assert box["y"] < y < box["y"] + box["height"]
    assert board.evaluate("({board}) => board.view.scale") > 24
