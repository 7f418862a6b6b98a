import random

from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, follow, paste, press, swipe, violations
from tests.mazes import LOOPS, NO_ROUTE, maze_of, room
from webapp.maze.grid import Maze


def test_a_fast_drag_leaves_no_gaps_and_a_second_erases(page, lab):
    lab.open(room(4)).drag((0, 2), (3, 2))
    assert lab.maze == maze_of("S.#.\n..#.\n..#.\n..#E")
    expect(page.locator(".route")).to_contain_text("No route")
    lab.drag((1, 2), (2, 2))
    assert lab.maze == maze_of("S.#.\n....\n....\n..#E")


def test_releasing_outside_the_board_ends_the_stroke(page, lab):
    x, y = lab.open(room(3)).point(0, 1)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, 5)
    page.mouse.up()
    page.mouse.move(*lab.point(2, 1))
    assert lab.maze == maze_of("S#.\n...\n..E")


def test_the_ends_drag_and_every_edit_can_be_undone(page, lab):
    lab.open(room(3)).drag((0, 0), (1, 0))
    lab.drag((1, 1))
    page.get_by_label("Columns", exact=True).fill("4")
    page.get_by_label("Columns", exact=True).blur()
    assert lab.maze == maze_of("....\nS#..\n..E.")
    press(page, "Clear")
    assert lab.maze.open_cells == 12
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert lab.maze == room(3)
    press(page, "Redo")
    assert lab.maze.start == (1, 0)


def test_drawing_by_keyboard(page, lab):
    lab.open(room(3))
    page.get_by_role("application").focus()
    for key in ["ArrowRight", "Space", "Shift+ArrowDown", "ArrowLeft", "e"]:
        page.keyboard.press(key)
    assert lab.maze == maze_of("S#.\nE#.\n...")
    expect(page.locator("[data-part=cursor]")).to_have_text("(1,0), the exit")
    assert lab.container == [(1, 0), (0, 0)]


def test_drawing_and_stepping_by_touch(new_page):
    lab = Lab(new_page(**PHONE)).open(room(4))
    lab.page.get_by_role("button", name="Draw").tap()
    swipe(lab.page, lab.point(0, 1), lab.point(2, 1))
    lab.page.wait_for_function("() => !document.querySelector('[data-do=undo]').disabled")
    assert lab.maze == maze_of("S#..\n.#..\n.#..\n...E")
    lab.page.get_by_role("button", name="To the beginning").tap()
    for _ in range(2):
        lab.page.get_by_role("button", name="Step forward").tap()
    assert lab.container == [(1, 0), (0, 0)]


def test_drawing_lands_on_the_right_cell_after_zooming(page, lab):
    lab.open(room(200))
    page.mouse.move(*lab.point(150, 60))
    page.mouse.wheel(0, -900)
    page.wait_for_timeout(200)
    assert lab.point(150, 61)[0] - lab.point(150, 60)[0] > 10
    lab.drag((151, 62))
    assert (lab.maze.cost((151, 62)), lab.maze.open_cells) == (0, 200 * 200 - 1)


def test_an_edit_during_playback_keeps_playing(page, lab):
    lab.open(room(12), step=0)
    press(page, "Play")
    lab.drag((5, 5))
    step = lab.settle().step
    expect(lab.position).to_contain_text(f"{step + 2} /")


def test_a_late_reply_never_replaces_a_newer_one(page, lab):
    lab.open(room(3))
    held = []
    page.route("**/lab/run", lambda route: held.append(route), times=2)
    lab.drag((0, 1))
    page.wait_for_timeout(200)
    lab.drag((1, 1))
    lab.settle()
    for route in held:
        route.continue_()
    page.wait_for_timeout(300)
    assert held
    assert lab.maze == maze_of("S#.\n.#.\n..E")


def test_a_drawing_outlasts_an_unreachable_server_and_a_reload(page, lab):
    lab.open(room(3))
    page.route("**/lab/run", lambda route: route.abort())
    lab.drag((0, 1), (1, 1))
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.wait_for_timeout(200)
    page.unroute("**/lab/run")
    page.reload()
    assert lab.maze == maze_of("S#.\n.#.\n..E")


def test_the_address_reopens_the_same_step_and_back_undoes(page, lab, new_page):
    lab.open(maze_of(LOOPS))
    page.get_by_label("BFS", exact=True).check()
    lab.settle().scrub(9)
    page.wait_for_url("**step=9")
    other = Lab(new_page())
    other.page.goto(page.url)
    assert (other.settle().step, other.container) == (9, lab.container)
    lab.drag((1, 2))
    assert lab.maze != maze_of(LOOPS)
    page.go_back()
    expect(lab.position).to_have_text(other.position.inner_text())
    assert lab.container == other.container


def test_a_large_maze_travels_in_the_fragment(page, lab):
    noise = random.Random(3)
    cells = bytes([1, *(noise.random() > 0.3 for _ in range(39_998)), 1])
    maze = Maze(200, 200, cells, (0, 0), (199, 199))
    lab.open(maze)
    page.reload()
    assert "?" not in page.url
    assert lab.maze == maze
    page.goto(page.url[:2500])
    expect(page.get_by_role("heading", name="This link is damaged")).to_be_visible()


def test_pasting_previews_first_and_bad_text_stays_in_place(page, lab):
    lab.open(maze_of(NO_ROUTE))
    press(page, "Import")
    field = page.get_by_label("Paste a grid")
    field.fill("{{1,1,1,1},\n{1,0,1},\n{1,1,1,1}}")
    expect(page.locator("#preview")).to_contain_text("Line 2 is 3 cells long")
    expect(field).to_have_value("{{1,1,1,1},\n{1,0,1},\n{1,1,1,1}}")
    field.fill("int m[][4] = {{1,1,1,1},{1,0,0,1},{1,1,1,1}};")
    expect(page.locator("#preview")).to_contain_text("“1” is wall")
    assert violations(page) == []
    press(page, "Use this maze")
    assert lab.maze == maze_of("####\n#SE#\n####")


def test_a_paste_on_the_page_goes_in_once_and_another_replaces_it(page, lab):
    matrix = "0 1 0 0 0\n0 1 0 1 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 1 0\n"
    lab.open(maze_of(LOOPS))
    page.get_by_label("Rows", exact=True).click()
    for _ in range(2):
        paste(page, matrix)
        expect(page.get_by_label("Paste a grid")).to_have_value(matrix)
        expect(page.locator("#preview")).to_contain_text("5 × 5")
        expect(page.get_by_role("button", name="Use this maze")).to_be_enabled()
    page.keyboard.press("Enter")
    assert lab.maze == maze_of("S#...\n.#.#.\n...#.\n.###.\n...#E")


def test_the_menus_link_returns_to_the_drawing(page, lab):
    lab.open(room(3)).drag((1, 1))
    follow(page, "Lessons")
    follow(page, "Lab")
    assert lab.maze == maze_of("S..\n.#.\n..E")


def test_cells_copied_from_a_spreadsheet_are_read_as_text_and_not_as_their_picture(page, lab):
    lab.open(maze_of(LOOPS))
    page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "S\\t#\\n.\\tE\\n");
      clipboardData.items.add(new File(["not a maze"], "image.png"));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(page.locator("#preview")).to_contain_text("2 × 2")


def test_the_cost_brush_goes_round_walls_and_the_wall_brush_erases_only_walls(page, lab):
    lab.open(maze_of("S...\n.#.#\n...E"))
    page.get_by_label("Brush").select_option("7")
    lab.drag((1, 0), (1, 3))
    assert lab.maze == maze_of("S...\n7#7#\n...E")
    page.get_by_label("Brush").select_option("0")
    lab.drag((1, 3), (1, 0))
    assert lab.maze == maze_of("S...\n7.7.\n...E")
