"""The keys go to the player after the mouse has been used, and to a control that Tab has reached."""

from playwright.sync_api import expect

from tests.browser.pages import press
from tests.mazes import LOOPS, maze_of, room

MAZE = maze_of(LOOPS)


def test_space_plays_after_a_dialog_that_the_mouse_opened(page, lab):
    lab.open(room(9), step=0)
    press(page, "Generate")
    for key in "Tab", "Escape", "Space":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_arrows_step_after_a_solver_was_chosen_by_mouse_in_compare(page, lab):
    page.goto("/compare?solver=dfs&step=0")
    solver = lab.settle().page.get_by_label("Solver", exact=True).first
    solver.click()
    page.keyboard.press("Escape")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert (lab.step, solver.input_value()) == (3, "dfs")


def test_a_control_that_tab_reaches_keeps_its_own_keys(page, lab):
    lab.open(MAZE, step=0)
    for name in "Footprints", "DFS":
        page.get_by_label(name, exact=True).click()
    for key in "Tab", "Shift+Tab", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    expect(page.get_by_label("BFS", exact=True)).to_be_checked()


def test_play_is_two_tabs_from_the_board_and_arrows_move_within_the_container(page, lab):
    lab.open(MAZE)
    page.get_by_role("application").focus()
    for key in "Tab", "ArrowDown":
        page.keyboard.press(key)
    expect(page.locator(".entry").nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Play")).to_be_focused()


def test_a_click_that_closes_a_menu_draws_nothing(page, lab):
    point = lab.open(room(5)).point(4, 0)
    page.get_by_text("Tools").click()
    page.mouse.click(*point)
    expect(page.locator(".menu[open]")).to_have_count(0)
    assert lab.maze == room(5)


def test_escape_closes_the_large_code_and_then_the_dialog(page, lab):
    press(lab.open(MAZE).page, "Share")
    page.locator("button.code").click()
    expect(page.locator(".enlarged")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".enlarged")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_in_a_menu_draws_nothing_on_the_maze_beneath(page, lab):
    lab.open(room(5))
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Greedy", exact=True).dblclick(delay=40)
    expect(page.locator(".listing h2")).to_contain_text("Greedy")
    assert lab.maze == room(5)


def test_undo_in_a_size_field_undoes_the_maze(page, lab):
    lab.open(room(3))
    page.get_by_label("Rows", exact=True).fill("5")
    page.keyboard.press("Tab")
    assert lab.maze.rows == 5
    page.keyboard.press("Control+z")
    assert (lab.maze, page.get_by_label("Rows", exact=True).input_value()) == (room(3), "3")
