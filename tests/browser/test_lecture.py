import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, cell_point, follow, press, violations
from tests.mazes import LOOPS, maze_of, room, solve
from webapp.web.links import Source

MAZE = maze_of(LOOPS)
SWAMP = maze_of("S.4.\n.23.\n#..E")


def tool(page):
    page.get_by_text("Tools").click()
    return page


@pytest.mark.parametrize("solver", ["dijkstra", "greedy", "astar"])
def test_the_priority_queue_is_shown_in_leaving_order_with_its_keys(page, lab, solver):
    page.set_viewport_size({"width": 2400, "height": 900})  # so that no entry is folded away
    lab.open(SWAMP, solver=solver, preset="horowitz", notation="from0")
    waiting, shown = [], {}
    keys = {"dijkstra": "g {g}", "greedy": "h {h}", "astar": "g{g} h{h} f{f}"}[solver]
    for event in solve(SWAMP, solver=solver, preset="horowitz")["events"]:
        if event["op"] != "mark":
            waiting = (
                sorted([*waiting, event], key=lambda e: e["f"])
                if event["op"] == "push"
                else waiting[1:]
            )
            shown[event["step"]] = [
                "({},{})".format(*e["cell"]) + keys.format(**e) for e in waiting
            ]
    for step in sorted(shown, key=lambda step: step * 7 % 11):
        lab.scrub(step)
        assert page.locator(".container ol .entry").all_text_contents() == shown[step]


def test_costs_are_brushed_on_and_a_solver_that_ignores_them_says_so(page, lab):
    lab.open(room(3))
    page.get_by_label("Brush").select_option("7")
    lab.drag((0, 1), (1, 1))
    assert lab.maze == maze_of("S7.\n.7.\n..E")
    expect(page.get_by_text("ignores costs")).to_be_visible()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Dijkstra", exact=True).click()
    expect(page.locator("[data-part=cost]")).to_have_text("4")
    expect(page.get_by_text("ignores costs")).to_be_hidden()


def test_a_textbook_sets_everything_and_one_setting_can_then_change(page, lab):
    lab.open(maze_of("S.\n..\n#E"), solver="bfs", step=1)
    page.locator("summary", has_text="Textbook").click()
    page.locator("[name=preset]").select_option("berkeley")
    expect(lab.sentence).to_have_text("Enqueue the start, (0,2).")
    expect(page.locator(".listing")).to_contain_text("up, down, right, left")
    assert violations(page) == []
    lab.scrub(11)
    expect(lab.sentence).to_contain_text("stale copy is dropped")
    page.locator("[name=mark]").select_option("push")
    page.wait_for_url("**preset=berkeley&order=UDRL&mark=push*")
    expect(page.locator(".listing")).not_to_contain_text("drop it")


def test_compare_jumps_to_the_first_difference_and_keeps_its_link(page, lab):
    follow(tool(lab.open(MAZE, solver="bfs").page), "Compare two solvers")
    second = page.get_by_role("region", name="Second solver")
    lab.settle()
    second.locator("[name=solver]").select_option("dfs-frontier")
    press(page, "Go to the first difference, at step 5")
    expect(page.locator(".sentence")).to_contain_text(["Dequeue (1,2)", "Pop (2,1)"])
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert violations(page) == []
    page.wait_for_url("**b.solver=dfs-frontier*step=5")
    page.reload()
    for at, solver in enumerate(["bfs", "dfs-frontier"]):
        figures = [
            str(solve(MAZE, solver=solver)[key]) for key in ("steps", "cost", "explored", "peak")
        ]
        expect(page.locator("tbody tr").nth(at).locator("td")).to_have_text(figures)


def test_playback_runs_to_a_backtrack_a_path_or_a_cell(page, lab):
    lab.open(maze_of("S..\n.##\n..E"), step=0)
    page.get_by_label("Speed").select_option("50")
    page.keyboard.press("b")
    expect(lab.sentence).to_contain_text("At (0,2)")
    press(tool(page), "Run to a chosen cell")
    expect(page.get_by_role("alert")).to_contain_text("Choose the cell")
    lab.drag((2, 0))
    expect(lab.sentence).to_contain_text("push (2,0)")
    assert lab.maze.cost((2, 0))
    page.keyboard.press("n")
    expect(lab.sentence).to_contain_text("holds the path")


def test_a_practice_run_with_mistakes_on_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/practice?" + Source.of(maze_of("S.\n.E")).query(solver="bfs"))
    advice, lab = page.get_by_role("status"), Lab(page).settle()

    def move(target):
        with page.expect_response("**/practice/move"):
            if isinstance(target, str):
                page.get_by_role("button", name=re.compile("^" + re.escape(target))).first.tap()
            else:
                page.touchscreen.tap(*cell_point(page, *target))
        lab.settle()

    for target, words in [
        ("(0,0)", None),
        ((1, 0), "right comes before down"),
        ((0, 1), None),
        ("Hint", "From (0,0)"),
        ((1, 0), None),
        ("(1,0)", "you took the newest"),
        ("(0,1)", None),
        ((1, 1), "Finished"),
    ]:
        move(target)
        expect(advice).to_contain_text(words or "To enqueue, choose a cell")
    expect(page.locator("[data-part=score]")).to_have_text("Right first time: 2 of 5")
    assert violations(page) == []
    press(page, "Hard")
    page.wait_for_url("**solver=bfs*done=1*")
    assert lab.maze.rows == 9


def test_a_chinese_browser_gets_chinese_and_can_switch(new_page):
    lab = Lab(new_page(locale="zh-CN")).open(MAZE, solver="bfs", step=3)
    expect(lab.sentence).to_have_text("从 (1,1) 看，右边可走：(1,2) 入队。")
    expect(lab.page.locator(".listing")).to_contain_text("队列不空")
    assert violations(lab.page) == []
    lab.page.locator("#language").select_option("zh-Hant")
    expect(lab.page.locator(".container h2")).to_contain_text("佇列")
    assert lab.settle().step == 3
