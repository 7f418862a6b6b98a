import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, press, violations
from tests.mazes import LOOPS, NO_ROUTE, containers, maze_of, room, solve

MAZE = maze_of(LOOPS)
SOLVERS = ["dfs", "footprint", "bfs", "all-paths"]


def test_a_first_visit_is_ready_to_play_and_says_so(page, lab):
    page.goto("/")
    expect(lab.sentence).to_contain_text("Press Play to watch the search")
    expect(lab.position).to_have_text("0 / 34")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    press(page, "Play")
    expect(lab.position).to_have_text(re.compile(r"^([2-9]|\d\d) / 34"))


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_container_shown_is_the_traces_wherever_one_seeks(page, lab, solver):
    after = containers(solve(MAZE, solver=solver, order="DLUR"))
    lab.open(MAZE, solver=solver, order="DLUR", step=0)

    def check(step):
        assert lab.step == step
        assert lab.container == (after[step] if solver == "bfs" else after[step][::-1])

    for step in range(1, 9):
        page.keyboard.press("ArrowRight")
        check(step)
    for step in range(7, 3, -1):
        press(page, "Step back")
        check(step)
    for step in random.Random(1).sample(sorted(after), 9):
        lab.scrub(step)
        check(step)


@pytest.mark.parametrize(
    ("solver", "step", "sentence", "line"),
    [
        (
            "dfs",
            3,
            "At (0,1), right and up are off the grid, down is a wall, left is marked: pop it as a dead end.",
            "pop the top",
        ),
        ("dfs", 4, "From (0,0), right is marked, down is free: push (1,0).", "push it"),
        ("footprint", 5, "From (0,1), down is a wall: pop its frame to turn it.", "pop a frame"),
        (
            "footprint",
            10,
            "Back at (0,0), right led only to dead ends: pop its frame to turn it.",
            "pop a frame",
        ),
        (
            "bfs",
            4,
            "From (0,0), down is free: enqueue (1,0); then left and up are off the grid.",
            "enqueue it",
        ),
        ("bfs", 9, "(2,0) was reached from (1,0).", "walk back"),
        ("all-paths", 4, "From (0,0), down is free: call visit on (1,0).", "push cell"),
        (
            "all-paths",
            8,
            "At (1,0), left is off the grid, up is marked: return, pop it and unmark it.",
            "pop cell",
        ),
    ],
)
def test_each_step_is_explained_and_its_line_lit(page, lab, solver, step, sentence, line):
    lab.open(maze_of("S.\n.#\nE#"), solver=solver, step=step)
    expect(lab.sentence).to_have_text(sentence)
    expect(lab.sentence).to_have_attribute("aria-live", "polite")
    expect(page.locator(".listing [aria-current]").first).to_contain_text(line)


def test_clicking_an_entry_or_a_path_jumps_to_its_step(page, lab):
    lab.open(MAZE)
    press(page, "(1,3)")
    assert lab.step == 3
    lab.open(MAZE, solver="all-paths")
    page.get_by_role("button", name="Path 2:").click()
    expect(lab.sentence).to_contain_text("path 2")
    assert lab.container[::-1] == solve(MAZE, solver="all-paths")["paths"][1]


def test_the_path_reads_either_way(page, lab):
    lab.open(maze_of("S.\n#E"))
    expect(page.locator(".route")).to_have_text("(0,0) → (0,1) ↓ (1,1)")
    page.get_by_label("Exit first").check()
    expect(page.locator(".route")).to_have_text("(1,1) ↑ (0,1) ← (0,0)")


def test_no_route_and_a_search_cut_short_are_said_plainly(page, lab):
    lab.open(maze_of(NO_ROUTE))
    expect(page.locator(".route")).to_contain_text("No route")
    lab.open(maze_of(NO_ROUTE), solver="all-paths")  # which leaves nothing shaded
    expect(page.locator(".route")).to_have_text("There is no route from the start to the exit.")
    lab.open(room(8), solver="all-paths")
    page.keyboard.press("End")
    expect(lab.sentence).to_contain_text("reached its limit")


def test_a_huge_container_shows_both_ends_and_pages_through_the_rest(page, lab):
    lab.open(room(401), order="RLDU")
    entries = page.locator(".container ol .entry")
    expect(page.locator(".count")).to_have_text("160,801")
    expect(entries.first).to_have_text("(400,400)")
    expect(entries.last).to_have_text("(0,0)")
    shown = entries.count() - entries.count() // 4 - 1
    page.locator(".gap").click()
    expect(entries.nth(1)).to_have_text(f"(400,{400 - shown})")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_an_entry_flies_unless_motion_is_reduced(new_page, motion, flights):
    page = Lab(new_page(reduced_motion=motion)).open(MAZE, step=1).page
    step = "document.querySelector('[data-do=forward]').click(), document.querySelectorAll('.flying').length"
    assert page.evaluate(step) == flights


@pytest.mark.parametrize(
    "options", [{}, {"color_scheme": "dark"}, PHONE], ids=["light", "dark", "phone"]
)
def test_the_lab_is_accessible(new_page, options):
    lab = Lab(new_page(**options))
    for solver in "bfs", "all-paths":
        lab.open(MAZE, solver=solver, step=14)
        assert violations(lab.page) == []
        assert lab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_choosing_a_shorter_run_while_playing_stops_at_its_end(page, lab):
    lab.open(maze_of(LOOPS), solver="footprint", step=12)
    press(page, "Play")
    page.get_by_label("DFS", exact=True).check()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(lab.position).to_have_text("8 / 8")
