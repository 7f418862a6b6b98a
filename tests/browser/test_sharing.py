import io
import re
from itertools import product
from xml.etree import ElementTree

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import Lab, cell_point, copied, press, violations
from tests.mazes import LOOPS, example, maze_of
from webapp.maze.generate import Recipe
from webapp.tutor.worksheets import ROWS_ON_A_PAGE


def test_importing_a_file_asks_what_the_evidence_leaves_open(page, lab):
    lab.open(maze_of(LOOPS))
    press(page, "Import")
    upload = {"name": "m.csv", "mimeType": "text/csv", "buffer": b"0,1,1,0\n1,1,0,1\n0,1,1,1"}
    page.get_by_label("Or choose or drop a file").set_input_files(upload)
    press(page, "“1” is wall")
    expect(page.locator("#preview")).to_contain_text("Where is the exit?")
    press(page, "Swap wall and open")
    expect(page.locator("#preview")).to_contain_text("Where is the start?")
    page.mouse.click(*cell_point(page, 1, 0, "#preview"))
    press(page, "Use this maze")
    assert lab.maze == maze_of("#..#\nS.#.\n#..E")


def test_a_file_dropped_on_the_page_is_previewed(page, lab):
    lab.open(maze_of(LOOPS))
    data = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['S#E'], 'm')); return d; }"
    )
    page.dispatch_event("body", "drop", {"dataTransfer": data})
    expect(page.locator("#preview")).to_contain_text("1 × 3")


@pytest.mark.parametrize("bare", ["/", "/?solver=bfs", "/compare"])
def test_an_address_with_no_maze_becomes_a_link_to_the_classic_one(page, lab, bare):
    page.goto(bare)
    page.wait_for_url("**maze=*")
    assert lab.maze == example("classic").maze
    page.reload()
    assert lab.settle().board_cells == list(example("classic").maze.cells)


def test_a_generated_maze_has_a_readable_link_until_it_is_edited(page, lab):
    lab.open(maze_of(LOOPS))
    press(page, "Generate")
    page.get_by_label("Kind").select_option("prim")
    page.get_by_label("Rows × columns").fill("9")
    page.get_by_label("Seed").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a size")
    page.get_by_label("Rows × columns").fill("9x11")
    page.get_by_label("Seed").press("Enter")
    page.wait_for_url("**gen=prim&size=9x11&seed=week+1*")
    assert lab.maze == Recipe("prim", 9, 11, "week 1").make()
    lab.drag((0, 0))
    page.wait_for_url("**maze=*")


def test_the_qr_code_scans_when_small_and_opens_the_same_step(page, lab, new_page):
    lab.open(Recipe("braid", 61, 61, "large").make(), solver="bfs", step=40)
    press(page, "Share")
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile("stored="))
    link = page.get_by_label("Link", exact=True).input_value()
    assert violations(page) == []
    distant = Image.open(io.BytesIO(page.locator(".qr").screenshot())).resize((110, 110))
    assert zxingcpp.read_barcode(distant).text == link
    other = Lab(new_page())
    other.page.goto(link)
    assert (other.settle().step, other.container, other.maze) == (40, lab.container, lab.maze)


def test_the_snippet_plays_its_range_inside_another_site(page, lab, tmp_path):
    lab.open(maze_of(LOOPS))
    press(page, "Share")
    page.get_by_label("First step").fill("2")
    page.get_by_label("Last step").fill("4")  # and Copy is pressed straight after
    (tmp_path / "notes.html").write_text(copied(page, "embed"))
    page.goto((tmp_path / "notes.html").as_uri())
    for step in 3, 4, 2, 3:
        shows = "text => document.querySelector('.position')?.textContent === text"
        page.frames[1].wait_for_function(shows, arg=f"{step} / 8")


def test_pictures_show_the_current_step(page, lab):
    lab.open(maze_of(LOOPS), step=3)
    page.get_by_text("Tools").click()
    press(page, "Export")
    files = {}
    for kind in "SVG", "PNG":
        with page.expect_download() as download:
            press(page, kind)
        files[kind] = download.value.path().read_bytes()
    words = list(ElementTree.fromstring(files["SVG"]).itertext())
    assert [word.strip() for word in words if word.startswith("(")] == ["(1,3)", "(1,2)", "(1,1)"]
    assert (0xF9, 0xD3, 0x87) in {
        c for _, c in Image.open(io.BytesIO(files["PNG"])).convert("RGB").getcolors(99999)
    }


def test_a_run_cut_short_gives_the_exact_count(page):
    page.goto("/examples")
    assert violations(page) == []
    page.get_by_role("link", name="Paths explode").click()
    page.get_by_role("radio", name="Millions").check()
    press(page, "Check")
    expect(page.locator(".result")).to_contain_text("789,360,053,252")


def test_a_chinese_caption_stays_inside_its_picture(new_page, tmp_path):
    lab = Lab(new_page(locale="zh-CN"))
    lab.open(maze_of("#S#\n.#.\nE##"), solver="bfs", preset="horowitz", step=4)
    caption = lab.sentence.inner_text()
    lab.page.locator(".menu.right summary").first.click()
    lab.page.locator("[data-open=export]").click()
    with lab.page.expect_download() as download:
        press(lab.page, "SVG")
    download.value.save_as(tmp_path / "step.svg")
    lab.page.goto((tmp_path / "step.svg").as_uri())
    texts = lab.page.evaluate("""() => [...document.querySelectorAll("text")].map((text) => {
      const { x, width } = text.getBBox();
      return [text.textContent, x >= 0 && x + width <= 1000];
    })""")
    assert len(caption) > 40
    assert "".join(words for words, _fits in texts).endswith(caption)
    assert all(fits for _words, fits in texts)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_worksheet_prints_on_one_page(page, paper):
    page.goto("/worksheets")
    assert violations(page) == []
    page.get_by_label("Sheets").fill("3")
    press(page, "Make the sheets")
    page.wait_for_url("**/sheets?*")
    for rows, solver in product(
        (24, 28, ROWS_ON_A_PAGE),
        ("dfs", "footprint", "astar&preset=horowitz&weight=2&ties=near&storage=heap"),
    ):
        page.goto(f"/worksheets/sheets?size=5x5&seed=a&count=3&rows={rows}&solver={solver}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3, (rows, solver)
