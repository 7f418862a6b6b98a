from playwright.sync_api import expect

from tests.browser.pages import fill, press, violations
from tests.mazes import maze_of, room

TWO_MAZES = 'int a[][4] = {{1,1,1,1},{1,0,0,1},{1,1,1,1}};\nchar *b[] = {"S.#", "#.E"};'


def test_a_question_is_answered_by_its_picture_and_typed_ends_outlast_a_new_text(page, lab):
    lab.open(room(3))
    press(page, "Import")
    field, preview = page.get_by_label("Paste a grid"), page.locator("#preview")
    field.fill(TWO_MAZES)
    expect(preview.locator(".offers svg")).to_have_count(2)
    assert violations(page) == []
    page.get_by_role("button", name="2: the strings at line 2").click()
    expect(preview).to_contain_text("2 × 3. Read as the strings")

    fill(page.locator("#import"), Start="0,2")
    field.fill("...\n.#.\n...")  # which has no second reading
    expect(preview).to_contain_text("start (0,2) as given; exit (2,2) assumed")
    press(page, "Use this maze")
    assert lab.maze == maze_of("..S\n.#.\n..E")

    press(page, "Import")
    field.fill("S..\n..E")
    expect(preview).to_contain_text("start (0,0) from the marker")
