"""Inside the algorithm: listings, stepping by line, the array behind a container, and the workbench."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Lab, copied, first_screen, follow, hold, press, violations
from tests.mazes import LOOPS, example, maze_of, room, solve
from webapp.search import table
from webapp.search.method import Method
from webapp.search.program import program
from webapp.search.storage import Storage

SWAMP = example("overestimate").maze


def in_address(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def choose_solver(lab, name):
    lab.page.locator(".tabs summary").click()
    lab.page.get_by_label(name, exact=True).click()
    lab.settle()


def test_the_language_is_coloured_remembered_and_downloaded_with_the_maze(page, lab):
    lab.open(maze_of(LOOPS), solver="bfs", order="URDL", step=2)
    page.get_by_label("Listing language").select_option("C")
    page.reload()
    expect(page.locator(".listing [aria-current]")).to_contain_text("Cell cell = dequeue();")
    expect(page.locator(".listing .keyword", has_text="while").first).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Download")
    method = Method.parse({"solver": "bfs", "order": "URDL"})
    assert saved.value.suggested_filename == "maze.c"
    assert saved.value.path().read_text() == program(method, maze_of(LOOPS), "c")
    assert violations(page) == []


def test_each_line_shows_its_outcome_its_neighbour_and_the_variables(page, lab, new_page):
    lab.open(maze_of("S#\n.E"), solver="bfs", step=2)
    page.get_by_label("Listing language").select_option("C")
    page.keyboard.press("l")
    lit, variables = page.locator(".listing [aria-current]"), page.locator(".variables span")
    expect(lab.sentence).to_have_text("Dequeue (0,0).")
    for code, outcome, sentence in [
        ("for (int d", "true", "The next direction from (0,0) is right."),
        ("to = step", "", "Look right from (0,0), at (0,1)."),
        ("if (!canPass", "true", "(0,1) is a wall."),
        ("for (int d", "true", "The next direction from (0,0) is down."),
        ("to = step", "", "Look down from (0,0), at (1,0)."),
        ("if (!canPass", "false", "(1,0) is open and unmarked."),
        ("enqueue(to", "", "Enqueue (1,0)."),
        ("mark[to.r]", "", "Mark (1,0)."),
        ("isExit(to)", "false", "(1,0) is not the exit."),
    ]:
        page.keyboard.press("ArrowRight")
        expect(lit).to_contain_text(code)
        assert (lit.get_attribute("data-outcome"), lab.sentence.inner_text()) == (outcome, sentence)
    expect(variables).to_have_text(
        ["cell = (0,0)", "d = 1 ↓", "to = (1,0)", "front = 0", "rear = 1"]
    )
    page.wait_for_url("**step=3&line=2&code=c")
    other = new_page(**PHONE)
    other.goto(page.url)
    expect(other.locator(".line-now")).to_contain_text("if (isExit(to)) {")
    for language in "Python", "C":
        page.get_by_label("Listing language").select_option(language)
        expect(lit).to_contain_text("to == goal" if language == "Python" else "isExit(to)")
    page.get_by_label("Listing language").blur()
    for _line in range(3):
        page.keyboard.press("ArrowLeft")
    assert (lab.step, lab.container) == (2, [])
    assert violations(page) == []
    page.get_by_label("Speed").select_option("50")
    press(page, "Play")
    expect(lit).to_contain_text("return true;")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


READ_ARRAYS = """(steps) => steps.map((step) => {
  const scrubber = document.querySelector("[data-part=scrub]");
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll(".storage")].map((array) => [
    array.querySelector(".indices").textContent,
    [...array.querySelectorAll("li.held")].map((slot) =>
      `${slot.querySelector("i").textContent}:${slot.querySelector("span").textContent}`),
  ]);
})"""


@pytest.mark.parametrize(
    ("solver", "storage"),
    [
        ("dfs", Storage("array")),
        ("bfs", Storage("array")),
        ("bfs", Storage("ring", 5)),
        ("bidirectional", Storage("ring", 9)),
        ("astar", Storage("heap")),
    ],
)
def test_the_array_on_the_page_is_the_exam_tables(page, lab, solver, storage):
    maze = maze_of("S....\n..3..\n.#5..\n..#..\n..#.E")
    method = Method.parse({"solver": solver})
    rows, heads = table.whole(method, maze, storage)[::-1], table.headings(method, storage)[2:]
    lab.open(maze, solver=solver, **storage.options())
    expect(page.locator(".storage").first).to_be_visible()
    for row, arrays in zip(rows, page.evaluate(READ_ARRAYS, [r.step for r in rows]), strict=True):
        columns = list(zip(heads, row.columns, strict=True))
        indices = [
            f"{h.text}={value}" for h, value in columns if not h.has_entries and h.text != "pre"
        ]
        held = [sorted(re.findall(r"\d+:\(\d,\d\)", v)) for h, v in columns if h.has_entries]
        assert [i for text, _ in arrays for i in re.sub(r"\s", "", text).split(",")] == indices
        if storage.name == "heap":  # whose table leaves the indices out
            cells = re.findall(r"\(\d,\d\)", row.columns[-1])
            held = [sorted(f"{at}:{cell}" for at, cell in enumerate(cells))]
        assert [sorted(slots) for _, slots in arrays] == held
    assert violations(page) == []


def test_a_queue_shows_its_way_back_overflows_as_a_ring_and_exports_those_columns(page, lab):
    lab.open(example("pre").maze, solver="bfs")
    page.locator(".tools").get_by_label("Container as").select_option("Array")
    expect(page.locator(".storage .walked i")).to_have_text(list("0123468"))
    page.locator(".tools").get_by_label("Container as").select_option("Circular queue")
    page.get_by_label("Capacity").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".storage .notice")).to_contain_text("overflowed at step 13")
    page.get_by_label("Listing language").select_option("C")
    expect(page.locator(".listing")).to_contain_text("#define SIZE 3")
    lab.scrub(11)
    press(page, "Play")
    expect(lab.sentence).to_have_text("Overflow: the queue is full, so (2,3) cannot enter.")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("checkbox", name="Step by line").check()
    expect(page.locator(".variables")).to_contain_text("cell")
    expect(page.locator(".variables")).not_to_contain_text("rear")
    lab.scrub(11)
    expect(page.locator(".variables")).to_contain_text("rear")
    page.get_by_text("Tools").click()
    press(page, "Export")
    with page.expect_popup() as opened:
        press(page, "Exam table")
    expect(opened.value.locator("tbody tr").last).to_contain_text("enqueue (2,3): overflow")
    page.keyboard.press("Escape")
    choose_solver(lab, "A*")
    expect(page.locator(".storage.heap svg")).to_be_visible()


def test_astar_gets_near_ties_unless_a_textbook_or_a_link_says_otherwise(page, lab):
    lab.open(room(9))
    choose_solver(lab, "A*")
    assert in_address(page)["ties"] == "near"
    expect(page.locator("[data-part=explored]")).to_have_text("17")
    choose_solver(lab, "Dijkstra")
    assert "ties" not in in_address(page)
    choose_solver(lab, "A*")
    page.get_by_text("Tools").click()
    follow(page, "Compare two solvers")
    expect(page.locator("tbody td:nth-child(4)")).to_have_text(["17", "81"])
    for preset in "yan", "cs50":
        lab.open(room(9), preset=preset)
        choose_solver(lab, "A*")
        assert (in_address(page)["preset"], in_address(page).get("ties")) == (preset, None)
    lab.open(room(9), solver="astar")
    expect(page.locator("[data-part=explored]")).to_have_text("81")


def test_only_what_suits_the_solver_is_offered(page, lab):
    def offered():
        presets = page.locator("[name=preset] option:not([hidden])").evaluate_all(
            "all => all.map(o => o.value)"
        )
        names = "mark", "heuristic", "weight", "ties", "costs"
        return " ".join(
            [
                *presets[1:],
                *(n for n in names if page.locator(f"label:not([hidden]) [name={n}]").count()),
            ]
        )

    page.goto("/worksheets")
    for solver, expected in [
        ("DFS", "yan li horowitz"),
        ("BFS", "yan li horowitz cs50 berkeley mark"),
        ("Dijkstra", "berkeley ties costs"),
        ("A*", "cs50 berkeley heuristic weight ties costs"),
        ("IDA*", "heuristic weight costs"),
    ]:
        page.locator("[name=solver]").select_option(label=solver)
        assert offered() == expected
    lab.open(room(3), solver="greedy")
    assert offered() == "cs50 berkeley"


def test_the_weight_redraws_the_result_and_says_where_it_went_wrong(page, lab, new_page):
    lab.open(SWAMP, solver="astar", ties="near", step=0)
    figures, remark = page.locator(".workbench tbody td"), page.locator(".workbench .notice")
    expect(page.get_by_label("Cells show")).to_be_visible()
    expect(figures.first).to_be_hidden()
    dijkstra = solve(SWAMP, solver="dijkstra")
    page.get_by_role("slider", name="Weight of h").fill("3")
    expect(figures).to_have_text(["18", "10", str(dijkstra["cost"]), str(dijkstra["explored"] - 1)])
    expect(remark).to_contain_text("4 more than the cheapest")
    expect(remark).to_contain_text("(4,2), the estimate is 3 × 9 = 27, but only 11 is left")
    page.get_by_label("Cells show").select_option("f")
    expect(page.locator(".stage .legend")).to_contain_text("f, the key")
    assert violations(page) == []
    press(page, "Present")
    expect(remark).to_be_visible()
    press(page, "Stop presenting")
    press(page, "Share")
    other = Lab(new_page(**PHONE))
    other.page.goto(copied(page, "link") + "&storage=heap")
    expect(other.page.get_by_label("The weight, as a number")).to_have_value("3")
    expect(other.page.locator(".stage .legend")).to_contain_text("f, the key")
    assert first_screen(other.page) == [".container"]  # whose place the heap has taken
    page.keyboard.press("Escape")
    page.go_back()
    expect(page.get_by_label("The weight, as a number")).to_have_value("1")
    expect(remark).to_be_hidden()


def test_compare_does_not_pass_a_weight_off_as_plain_astar(page, lab):
    lab.open(SWAMP, solver="astar", weight="3")
    page.goto(page.url.replace("/?", "/compare?"))
    expect(page.locator(".summary tbody th")).to_have_text(["A A* h × 3", "B Dijkstra"])


def test_a_slide_on_a_slow_network_asks_one_run_at_a_time_and_ends_on_its_last_weight(page, lab):
    lab.open(SWAMP, solver="astar")
    slider = page.get_by_role("slider", name="Weight of h")
    slider.focus()
    held, asked = hold(page, "**/lab/run"), []
    page.on("request", lambda request: request.url.endswith("/run") and asked.append(request))
    for _tenth in range(20):
        page.keyboard.press("ArrowRight")
    page.wait_for_timeout(200)
    assert (len(held), len(asked)) == (1, 1)
    held[0].continue_()
    page.unroute_all()
    expect(page.locator(".workbench tbody td").first).to_have_text("18")
    assert (slider.input_value(), in_address(lab.settle().page)["weight"]) == ("3", "3")


FIELD = """({board: {scene: {field, maze}}}) => (field.catchUp(), [...maze.cells.keys()].map((cell) => field.value(cell) ?? null))"""


@pytest.mark.parametrize("name", ["g", "f"])
def test_a_cell_shows_the_numbers_of_its_best_copy_so_far(page, lab, name):
    maze = maze_of("S.3.\n.29.\n5..E")
    events = solve(maze, solver="astar", weight="2")["events"]
    lab.open(maze, solver="astar", weight=2, show=name)
    expect(page.locator(".stage .legend .number")).to_be_visible()
    for step in range(events[-1]["step"], 0, -1):
        lab.scrub(step)
        pushes = [e for e in events if e["op"] == "push" and e["step"] <= step]
        cells = [divmod(at, maze.cols) for at in range(len(maze.cells))]
        best = [min((e[name] for e in pushes if e["cell"] == cell), default=None) for cell in cells]
        assert page.locator("canvas").first.evaluate(FIELD) == best


def test_with_the_network_dead_a_view_switches_itself_off_and_works_later(page, lab):
    lab.open(maze_of(LOOPS), solver="bfs")
    choice = page.locator(".tools").get_by_label("Container as")
    page.context.set_offline(True)
    choice.select_option("Array")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(choice).to_have_value("")
    page.context.set_offline(False)
    choice.select_option("Array")
    expect(page.locator(".storage .indices")).to_contain_text("front")
