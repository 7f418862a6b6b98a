"""The lab's other views: every path, the tree, presenting and comparing."""

from playwright.sync_api import expect

from tests.browser.pages import Lab, copied, follow, press, violations
from tests.mazes import LOOPS, maze_of, room, solve

MAZE = maze_of(LOOPS)


def test_all_paths_opens_on_its_first_and_lists_and_steps_through_every_one(page, lab):
    paths = solve(room(4), solver="all-paths")["paths"]
    lab.open(room(4), step=0)
    page.get_by_label("All paths").check()
    expect(lab.sentence).to_contain_text("path 1.")
    press(page, "Next path")
    assert lab.container[::-1] == paths[1]
    page.locator(".paths").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    page.get_by_role("button", name=f"Path 184: {len(paths[-1]) - 1} steps").click()
    press(page, "Previous path")
    expect(lab.sentence).to_contain_text("path 183.")
    assert violations(page) == []


def test_the_legend_lists_what_the_run_draws(page, lab):
    for maze, options, special in [
        ("S.\n.#\nE#", {"solver": "dfs"}, ["way back", "dead end"]),
        ("S.\n.E", {"solver": "bfs"}, ["visited", "predecessor"]),
        ("S.\n.E", {"solver": "bfs", "distances": 1}, ["visited", "numbers: steps from the start"]),
        ("S3\n.E", {"solver": "astar"}, ["meadow 3", "visited", "predecessor"]),
    ]:
        lab.open(maze_of(maze), **options)
        expect(page.locator(".stage .legend")).to_contain_text(special[-1])
        names = page.locator(".stage .legend li").all_inner_texts()
        assert sorted(names) == sorted(["wall", "in the container", "current", "path", *special])


def test_a_popped_frame_leaves_the_trail(page, lab):
    lab.open(maze_of("S.\n.#\nE#"), solver="footprint", step=2)
    between_the_cells = 0.5, 0.97
    trail = lab.colour_at(*between_the_cells)
    lab.scrub(3)
    assert trail == (0x99, 0x61, 0x0A) != lab.colour_at(*between_the_cells)


def test_the_tree_is_labelled_shows_the_path_and_stays_in_a_shared_link(page, lab, new_page):
    lab.open(MAZE, solver="bfs")
    for view in "Search tree", "Distances, for BFS":
        page.get_by_text("Tools").click()
        page.locator(".list").get_by_label(view).click()
    press(page, "Share")
    other = Lab(new_page())
    other.page.goto(copied(page, "link"))
    path = ["({},{})".format(*cell) for cell in solve(MAZE, solver="bfs")["paths"][0]]
    expect(other.page.locator(".tree g.path")).to_have_text(path)
    expect(other.page.locator(".stage .legend")).to_contain_text("steps from the start")
    assert violations(other.page) == []
    other.page.locator(".tree g", has_text="(2,1)").click()
    expect(other.sentence).to_contain_text("enqueue (2,1)")


def test_presenting_reads_large_changes_solver_compares_and_lasts_until_escape(new_page):
    lab = Lab(new_page(viewport={"width": 1024, "height": 768})).open(MAZE, step=0)
    page = lab.page
    press(page, "Present")
    expect(page.get_by_role("navigation")).to_be_hidden()
    for key in "PageDown", "PageDown", "PageDown", "PageUp":
        page.keyboard.press(key)
    assert lab.container == [(1, 2), (1, 1)]
    for part in ".sentence", ".entry":
        assert (
            page.locator(part).first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 24
        )
    page.get_by_label("BFS", exact=True).check()
    page.get_by_text("Panels").click()
    page.get_by_role("checkbox", name="Result").check()
    page.reload()
    expect(lab.settle().page.locator(".result")).to_be_visible()
    expect(page.locator(".listing")).to_be_hidden()
    assert violations(page) == []
    follow(page, "Compare")
    expect(page.locator(".container h2")).to_contain_text(["Queue", "Stack"])
    expect(page.get_by_role("navigation")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_role("navigation")).to_be_visible()
    assert "present" not in page.url


def test_each_side_of_compare_keeps_its_notation_and_both_are_counted_alike(page, lab):
    page.goto("/compare?solver=astar&order=UDRL&b.solver=astar&b.preset=berkeley&step=1")
    expect(page.locator(".sentence")).to_have_text(
        ["Enqueue the start, (1,1).", "Enqueue the start, (1,8)."]
    )
    expect(page.locator("tbody th")).to_have_text(["A A*", "B A* Berkeley CS188"])
    expect(page.locator("tbody td:nth-child(4)")).to_have_text(["22", "22"])
    press(page, "Play")
    expect(lab.position).to_contain_text("3 /")
    press(page, "Share")
    assert copied(page, "link").endswith(f"b.preset=berkeley&b.order=UDRL&step={lab.step}")


def test_bidirectional_shows_two_queues_and_one_path(page, lab):
    lab.open(maze_of("S...E"), solver="bidirectional", step=6, tree=1)
    expect(page.locator(".container h2")).to_have_text(["Start's queue 1", "Exit's queue 1"])
    assert lab.container == [(0, 1), (0, 3)]
    press(page, "To the end")
    expect(page.locator(".route")).to_have_text("(0,0) → (0,1) → (0,2) → (0,3) → (0,4)")
    expect(page.locator(".tree g.path")).to_have_count(5)


def test_a_fault_that_changes_nothing_on_this_maze_says_so(page, lab):
    for rows, remark in (
        ("S.E", "changes no push, pop or path"),
        ("S.\n.#\nE#", "walks back into it"),
    ):
        lab.open(maze_of(rows), fault="start-not-marked")
        expect(page.locator("[data-part=fault]")).to_contain_text(remark)
