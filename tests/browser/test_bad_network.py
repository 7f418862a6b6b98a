"""A slow network, a failing proxy and a busy server, as the pages meet them."""

import os
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    Lab,
    cell_point,
    fill,
    follow,
    hold,
    press,
    sign_in,
    violations,
)
from tests.crowd import enrol
from tests.hall.test_jobs import add_attempts
from tests.hall.test_polls import LINK
from tests.servers import Server
from webapp.app import create_app
from webapp.course.models import Extension, Submission
from webapp.pool.calls import Busy
from webapp.settings import Settings

pytestmark = pytest.mark.hall

OUTPUT = "Your program's output"


def as_owner(page, school, url):
    cookie = school.owner.client.get_cookie("mazetrace").value
    page.context.add_cookies([{"name": "mazetrace", "value": cookie, "url": url}])


def busy_for(page, pattern, times):
    """The first requests go to the real app, with a pool that has no room."""

    class Full:
        def run(self, _call, _seconds):
            raise Busy

    def answer(route):
        sent = route.request
        with app.test_client().open(
            sent.url, method=sent.method, headers=sent.headers, data=sent.post_data_buffer
        ) as reply:
            statuses.append(reply.status_code)
            route.fulfill(status=reply.status_code, headers=dict(reply.headers), body=reply.data)

    app, statuses = create_app(Settings(), Full()), []
    page.context.route(pattern, answer, times=times)
    return statuses


def test_a_poll_follows_on_a_slow_network_and_says_that_it_is_behind(course, new_page):
    screen = course.owner.do("/polls", link=f"{LINK}&step=4")
    phone = new_page(**PHONE)
    phone.goto(course.url + screen.replace("polls", "p"))
    Lab(phone).settle()
    poll = phone.locator(".player").get_attribute("data-poll")
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", speeds | {"latency": 2500})

    phone.touchscreen.tap(*cell_point(phone, 2, 1))
    expect(phone.locator(".ask")).to_contain_text("(2,1) Your vote is in")
    course.owner.post(screen, poll=poll, do="reveal")
    expect(phone.locator(".verdict")).to_contain_text("Not quite. Your answer: (2,1)")
    expect(phone.locator(".ask .right")).to_have_text("Answer: (1,2)")
    expect(phone.get_by_role("alert")).to_contain_text("may be behind")
    network.send("Network.emulateNetworkConditions", speeds | {"latency": 0})
    expect(phone.get_by_role("alert")).to_be_hidden()


def fail(page, pattern, status=502, body="<html><h1>502 Bad Gateway</h1>nginx</html>", **options):
    page.route(pattern, lambda route: route.fulfill(status=status, body=body), **options)


def test_a_proxys_failure_is_one_plain_message_and_the_work_is_kept(page):
    page.goto("/check")
    page.get_by_label(OUTPUT).fill("no path")
    press(page, "Check")
    expect(page.locator("#verdict")).to_contain_text("Not right yet")
    for status, body, told in (
        (502, "<html><h1>502 Bad Gateway</h1>nginx</html>", "cannot be reached"),
        (413, "<h1>413 Request Entity Too Large</h1>nginx", "with status 413"),
        (503, "", "cannot be reached"),
    ):
        fail(page, "**/check", status, body)
        press(page, "Check")
        expect(page.get_by_role("alert")).to_contain_text(told)
        expect(page.locator("body")).not_to_contain_text("nginx")
        expect(page.locator("#verdict")).to_contain_text("Not right yet")
        expect(page.get_by_label(OUTPUT)).to_have_value("no path")
    with page.expect_response(lambda response: response.ok):
        page.unroute_all()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_file_that_was_saved_again_is_not_blamed_on_the_network(page, tmp_path):
    (file := tmp_path / "maze.txt").write_text("S.E")
    page.goto("/check")
    page.locator("[type=file]").first.set_input_files(file)
    page.get_by_label(OUTPUT).fill("RR")
    press(page, "Check")
    expect(page.locator("#verdict")).to_contain_text("Correct")
    file.write_text("S..E")
    os.utime(file, (0, 0))
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("Choose it again")


def test_a_vote_that_stalls_is_shown_and_sent_again_and_reveal_waits_out_a_502(course, new_page):
    screen = course.owner.do("/polls", link=f"{LINK}&step=4")
    phone, projector = new_page(**PHONE), new_page()
    phone.goto(course.url + screen.replace("polls", "p"))
    Lab(phone).settle()
    hold(phone, "**/vote", times=1)
    for cell in (2, 1), (1, 2):
        phone.touchscreen.tap(*cell_point(phone, *cell))
    chosen = "({board: {scene}}) => scene.poll.choice - scene.maze.cols"
    assert phone.locator("canvas").first.evaluate(chosen) == 2
    expect(phone.locator(".ask .notice:visible")).to_have_text("Sending your vote…")
    expect(phone.get_by_role("alert")).to_contain_text("has not answered yet")
    expect(phone.locator(".ask .notice:visible")).to_contain_text("(1,2) Your vote is in")

    sign_in(projector, course.url + screen, "owner")
    Lab(projector).settle()
    fail(projector, "**/*")
    press(projector, "Reveal")
    expect(projector.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(projector.locator("#code")).to_be_visible()
    projector.unroute_all()
    expect(projector.locator("table.votes")).to_contain_text("100%")


def test_submit_and_the_goals_outlast_an_outage_and_a_lost_reply(course, new_page):
    course.student("1")
    before = course.count(Submission)
    page = sign_in(new_page(), course.url + course.question, "1")
    page.wait_for_load_state("networkidle")
    goals = page.locator("#checklist").inner_text()
    fail(page, "**/*")
    page.mouse.click(*cell_point(page, 1, 1))
    expect(page.locator("#checklist")).to_have_css("opacity", "0.4")
    page.unroute_all()
    expect(page.locator("#checklist")).to_have_css("opacity", "1")
    assert page.locator("#checklist").inner_text() != goals

    page.route(f"**{course.question}", lambda r: (r.fetch(max_redirects=0), r.abort()), times=1)
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("being sent again")
    page.wait_for_url("**/receipts/*")
    assert course.count(Submission) == before + 1
    expect(page.locator("main")).not_to_contain_text("have not submitted")


def test_nobody_leaves_a_waiting_submission_or_changes_it_without_being_told(course, new_page):
    course.student("1")
    before, asked = course.count(Submission), []
    page = sign_in(new_page(viewport=PHONE["viewport"]), course.url + course.question, "1")
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.mouse.click(*cell_point(page, 1, 1))
    fail(page, "**/*")
    press(page, "Submit")
    expect(page.locator("[data-part=outcome]")).to_contain_text("being sent again")
    expect(page.get_by_role("button", name="Submitting")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Data structures").click(no_wait_after=True)
    page.mouse.click(*cell_point(page, 0, 1))
    page.unroute_all()

    page.wait_for_url("**/receipts/*")
    expect(page.locator("main")).to_contain_text("Your draft has changes that you have not")
    page.get_by_role("link", name="Back to the draft").click()
    expect(page.locator("#checklist")).to_contain_text("Yours: 2.")
    assert (asked, course.count(Submission)) == (["beforeunload"], before + 1)


def test_nobody_leaves_a_form_that_is_still_unsent_without_being_asked(course, page):
    course.student("1")
    before, asked = course.count(Extension), []
    sign_in(page, course.url + course.assignment, "owner")
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    follow(page, "Gradebook")
    page.get_by_role("row", name="Student").get_by_role("link").last.click()
    fill(page, Extra_attempts="1")
    fail(page, f"{course.url}/")
    press(page, "Save the extension")
    page.get_by_role("link", name="People").click(no_wait_after=True)
    page.unroute_all()

    expect(page.get_by_text("Saved.")).to_be_visible()
    follow(page, "People")
    assert (asked, course.count(Extension)) == (["beforeunload"], before + 1)


def test_a_polls_code_outlasts_a_slip_and_an_outage(course, new_page):
    code = course.owner.do("/polls", link=f"{LINK}&step=4").split("/")[-1]
    phone = new_page(**PHONE)
    phone.goto(f"{course.url}/p?code={code}x")
    expect(phone.get_by_label("The code on the screen")).to_have_value(f"{code}x")
    phone.get_by_label("The code on the screen").fill(code)
    phone.context.set_offline(True)
    press(phone, "Join")
    expect(phone.locator("#toast")).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    expect(phone.locator(".ask .notice:visible")).to_contain_text("Tap a cell to vote.")


def test_check_tries_again_by_itself_when_the_server_is_busy(page):
    page.goto("/check")
    refusals = busy_for(page, "**/check", times=1)
    page.get_by_label(OUTPUT).fill("no path")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("busy. Trying again")
    expect(page.locator("#verdict")).to_contain_text("Not right yet")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert refusals == [503]


def test_a_page_or_a_form_that_meets_a_busy_server_is_sent_again_by_itself(page):
    refusals = busy_for(page, "**/worksheets/key*", times=1)
    page.goto("/worksheets/key?size=5x5&seed=a&count=2&rows=9")
    expect(page.get_by_role("heading", level=1)).to_have_text("The server is busy")
    expect(page.get_by_role("heading", level=1)).to_have_text("Answer key")

    page.goto(f"/?{LINK}")
    Lab(page).settle().page.get_by_text("Tools").click()
    press(page, "Export")
    more = busy_for(page, "**/export/table", times=1)
    with page.context.expect_page() as opened:
        press(page, "Exam table")
    expect(opened.value.get_by_role("heading", level=1)).to_contain_text("Breadth-first")
    assert refusals == more == [503]


def test_a_large_export_shows_its_progress_and_then_downloads(school, database_url, page, tmp_path):
    add_attempts(school, enrol(school, 450), 1)
    with Server(tmp_path, DATABASE_URL=database_url, WEB_CONCURRENCY="1") as server:
        as_owner(page, school, server.url)
        page.goto(f"{server.url}{school.course}/export")
        with page.expect_download() as download:
            page.get_by_role("link", name="All work as a zip").click()
            expect(page.get_by_role("progressbar")).to_be_visible()
        with zipfile.ZipFile(download.value.path()) as archive:
            assert len(archive.namelist()) == 454
        expect(page.locator("main")).to_contain_text("Students: 450 of 450.")
        assert violations(page) == []
