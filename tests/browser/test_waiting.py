"""A server that is slow, silent or unwilling."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Lab, copied, hold, press
from tests.mazes import LOOPS, maze_of, room
from webapp.maze.grid import Maze

DRAWN = maze_of("S#.\n.#.\n..E")


def test_a_drawing_is_warned_of_shared_and_kept_while_the_server_is_silent(page, lab):
    lab.open(room(3))
    hold(page, "**/lab/run")
    lab.drag((0, 1), (1, 1))
    assert lab.linked_maze() == DRAWN
    expect(page.get_by_role("alert")).to_contain_text("has not answered yet")
    assert lab.container == []
    expect(page.locator(".route")).to_be_hidden()
    press(page, "Share")
    assert lab.linked_maze(copied(page, "link")) == DRAWN
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_be_visible()
    page.reload()
    page.wait_for_function("() => document.querySelector('canvas').board.scene.maze.rows === 3")
    assert lab.board_cells == list(DRAWN.cells)
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    assert lab.maze == DRAWN


@pytest.mark.parametrize(("side", "cost"), [(5, 7), (725, 1), (513, 3)])
def test_the_editors_own_link_is_read_by_the_server_at_any_size(page, lab, side, cost):
    maze = Maze(side, side, bytes([1, cost]) + bytes([1]) * (side * side - 2), (0, 0), (0, 2))
    lab.open(maze)
    hold(page, "**/lab/run")
    page.get_by_role("application").focus()
    for key in "ArrowDown", "Space":
        page.keyboard.press(key)
    cells = maze.cells[:side] + b"\0" + maze.cells[side + 1 :]
    assert lab.linked_maze() == Maze(side, side, cells, (0, 0), (0, 2))


def test_back_shows_the_maze_of_its_address_without_the_server(page, lab):
    lab.open(room(3)).drag((0, 1), (1, 1))
    hold(lab.settle().page, "**/lab/run")
    page.go_back()
    page.wait_for_function("() => document.querySelector('canvas').board.scene.maze.cells[1]")
    assert lab.board_cells == list(room(3).cells)


def test_an_import_is_taken_before_any_maze_has_arrived(page, lab):
    hold(page, "**/lab/run", times=1)
    page.goto("/")
    press(page, "Import")
    page.get_by_label("Paste a grid").fill("S#.\n.#.\n..E")
    press(page, "Use this maze")
    assert lab.maze == DRAWN


def test_a_refusal_is_told_in_place_of_the_old_run(page, lab):
    lab.open(maze_of(LOOPS))
    page.route("**/lab/run", lambda route: route.fulfill(status=413, body="<h1>Too large</h1>"))
    page.get_by_label("BFS", exact=True).check()
    expect(lab.sentence).to_have_text("The server turned this down, with status 413.")
    assert lab.container == []


def test_share_never_keeps_the_last_mazes_link_or_code(page, lab):
    lab.open(room(3))
    press(page, "Share")
    expect(page.locator(".qr")).to_be_visible()
    page.keyboard.press("Escape")
    lab.drag((0, 1), (1, 1))
    for answer in (lambda route: route.abort()), (lambda route: route.fulfill(status=502)):
        page.route("**/share", answer)
        press(lab.settle().page, "Share")
        expect(page.locator("#qr")).to_contain_text("did not send a QR code")
        expect(page.locator(".qr")).to_have_count(0)
        assert lab.linked_maze(copied(page, "link")) == DRAWN
        page.keyboard.press("Escape")


def test_share_follows_a_run_that_arrives_while_it_is_open(page, lab):
    lab.open(maze_of(LOOPS))
    held = hold(page, "**/lab/run")
    page.get_by_label("Footprints").check()
    press(page, "Share")
    held[0].continue_()
    expect(page.get_by_label("Last step")).to_have_value(str(lab.settle().step))
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile("solver=footprint"))


def test_practice_waits_for_the_server_and_a_reload_keeps_the_run(page):
    page.goto("/practice?solver=dfs")
    lab = Lab(page).settle()
    page.context.set_offline(True)
    page.mouse.click(*lab.point(1, 2))
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(lab.sentence).to_contain_text("push (1,2)")
    page.reload()
    expect(page.locator("[data-part=score]")).to_have_text("Right first time: 1 of 1")
    assert lab.container == [(1, 2), (1, 1)]


def test_closing_generate_while_it_waits_calls_the_new_maze_off(page, lab):
    lab.open(room(3))
    hold(page, "**/lab/run", times=1)
    press(page, "Generate")
    page.get_by_label("Seed").press("Enter")
    page.keyboard.press("Escape")
    assert lab.maze == room(3)
