"""A small phone, whose first screen must hold all that matters."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, cell_point, first_screen, swipe
from tests.mazes import LOOPS, maze_of, room
from webapp.maze.generate import Recipe
from webapp.web.links import Source

LARGE = Source.seeded(Recipe("braid", 121, 121, "wide labels")).query()
PAGES = ["/", "/practice/new?solver=astar", "/practice/new?solver=footprint", "/practice/bug"]
PAGES += ["/compare?step=30", "/compare?solver=astar&preset=horowitz&b.solver=footprint&step=30"]
PAGES += [
    f"/?{LARGE}&solver={name}&step=900"
    for name in ("footprint", "all-paths", "astar", "dfs-frontier")
]


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_maze_container_sentence_and_controls_are_on_the_first_screen(new_page, locale):
    page = new_page(**PHONE, locale=locale)
    for path in PAGES:
        page.goto(path)
        page.wait_for_url(lambda url: "?" in url)
        Lab(page).settle()
        assert first_screen(page) == [], path


def test_an_embed_keeps_its_maze_in_a_video_sized_frame(new_page):
    page = new_page(viewport={"width": 560, "height": 315})
    for solver in "dfs", "bfs", "astar":
        page.goto(f"/embed?solver={solver}&step=25")
        Lab(page).settle()
        assert first_screen(page, smallest_maze=220) == []
        assert page.evaluate("document.documentElement.scrollHeight") == 315


def boxes(page):
    return [part.bounding_box() for part in page.locator("canvas, .container, .controls").all()]


def test_nothing_moves_as_sentences_and_advice_come_and_go(new_page):
    lab = Lab(new_page(**PHONE)).open(maze_of(LOOPS), solver="bfs", preset="horowitz", step=0)
    before = boxes(lab.page)
    for step in range(1, 16):
        lab.scrub(step)
        assert (boxes(lab.page), first_screen(lab.page)) == (before, [])
    lab.page.get_by_role("button", name="Draw").tap()
    assert boxes(lab.page) == before

    lab.page.goto("/practice?" + Source.of(maze_of(LOOPS)).query(solver="dfs"))
    before = boxes(lab.settle().page)
    lab.page.touchscreen.tap(*cell_point(lab.page, 4, 4))
    expect(lab.page.get_by_role("status")).to_contain_text("not a neighbour")
    assert boxes(lab.page) == before


def test_a_swipe_scrolls_and_a_tap_draws_nothing_until_the_pencil_is_chosen(new_page):
    lab = Lab(new_page(**PHONE)).open(room(6))
    lab.page.touchscreen.tap(*lab.point(2, 2))
    expect(lab.page.get_by_role("alert")).to_contain_text("tap the pencil")
    swipe(lab.page, lab.point(5, 2), lab.point(0, 2))
    lab.page.wait_for_function("() => scrollY > 50")
    assert lab.maze == room(6)


def test_a_verdict_a_planted_fault_and_an_imports_result_are_in_sight(new_page):
    page = new_page(**PHONE)
    page.goto("/practice/bug?solver=dfs&seed=000000")
    page.locator(".suspects button").first.tap()
    expect(page.locator("#outcome .notice")).to_be_in_viewport(ratio=1)
    page.goto("/?solver=bfs&fault=lost-predecessor")
    expect(page.locator(".planted")).to_be_in_viewport()
    page.get_by_role("button", name="Import").tap()
    page.get_by_label("Paste a grid").fill(LOOPS)
    expect(page.get_by_role("button", name="Use this maze")).to_be_in_viewport(ratio=1)
