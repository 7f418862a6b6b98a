import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, cell_point, first_screen, follow, press, violations
from tests.browser.test_homework import fill
from tests.hall.test_polls import LINK
from tests.school import PASSWORD
from tests.servers import Server

pytestmark = pytest.mark.hall


def test_a_lecture_asks_the_room_and_a_sleeping_phone_catches_up(
    school, new_page, database_url, tmp_path
):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        screen, phone = new_page(), new_page(**PHONE)
        screen.goto(f"{server.url}/?{LINK}&step=4")
        Lab(screen).settle().page.get_by_text("Tools").click()
        follow(screen, "Ask the room")
        fill(screen, User_name="owner", Password=PASSWORD)
        press(screen, "Sign in")
        screen.wait_for_url("**/polls#*", wait_until="load")
        press(screen, "Open the poll")

        phone.goto(f"{server.url}/p")
        fill(phone, The_code=screen.locator("#code").inner_text())
        press(phone, "Join")
        expect(phone.get_by_role("heading", level=1)).to_contain_text(
            "Which cell is dequeued next?"
        )
        assert Lab(phone).settle().container == [(1, 2), (2, 1)]
        point = cell_point(phone, 2, 1)
        phone.touchscreen.tap(*point)
        expect(phone.locator("#status")).to_contain_text("Your vote for (2,1) is in")
        assert (cell_point(phone, 2, 1), first_screen(phone)) == (point, [])
        expect(screen.locator("#votes")).to_have_text("Votes: 1")
        assert violations(phone) == violations(screen) == []

        press(screen, "Reveal")
        expect(screen.locator(".votes")).to_contain_text("A stack is used for the queue")
        expect(phone.locator("#status")).to_contain_text("It is (1,2). You chose (2,1).")
        assert violations(screen) == []

        phone.context.set_offline(True)
        press(screen, "Ask the next step")
        expect(phone.get_by_role("alert")).to_contain_text("may be behind")
        phone.context.set_offline(False)
        expect(phone.get_by_role("heading", level=1)).to_contain_text(
            "Which cell is enqueued next?"
        )
        expect(phone.locator(".count")).to_have_text("1")
        expect(phone.get_by_role("alert")).to_be_hidden()
