import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Lab, cell_point, follow, press, sign_in, violations
from tests.browser.test_homework import submit
from tests.mazes import LOOPS, maze_of, solve
from tests.servers import Server
from tests.tutor import buggy
from webapp.search.method import Method
from webapp.tutor.bug_hunt import BugHunt


def test_from_paste_to_counterexample_to_replay(page, lab):
    lab.open(maze_of(LOOPS), solver="all-paths")
    page.get_by_text("Tools").click()
    press(page, "Check my work on this maze")
    page.get_by_label("Your program's output").fill(buggy.pushing_in_loop_program(maze_of(LOOPS)))
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("The exit is pushed and never popped")
    expect(page.locator(".verdict")).to_contain_text(
        "Cell 7 of path 2 is (3,4), where (3,3) was expected."
    )
    expect(page.locator("mark")).to_contain_text("pop cell from the path")
    assert violations(page) == []
    small, right = page.locator("#counterexample pre").all_inner_texts()[:2]
    assert len(right.splitlines()) == len(solve(maze_of(small), solver="all-paths")["paths"]) == 2
    player = page.get_by_role("link", name="Open the player at that step").get_attribute("href")
    follow(page, "Watch it beside the right one")
    lab.settle()
    page.get_by_role("button", name="Go to the first difference").click()
    expect(page.locator(".count")).to_have_text(["2", "3"])
    page.goto(player)
    expect(lab.sentence).to_contain_text("call visit on (3,3)")


def test_a_variants_conventions_are_adopted_in_one_click(page):
    page.goto("/check")
    page.get_by_label("The maze, as text").fill(LOOPS)
    page.get_by_label("Your program's output").fill("<b>oops")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("No path was found in this output")
    page.get_by_label("Your program's output").fill("DDRRDR")
    page.locator("#method").get_by_label("Solver").select_option("dfs")
    press(page, "Check")
    press(page, "Adopt these conventions")
    expect(page.locator(".verdict h2")).to_have_text("Correct")
    expect(page.locator("#method [name=order]")).to_have_value(re.compile("^D"))


def check(page, maze, output):
    page.goto("/check")
    page.get_by_label("The maze, as text").fill(maze)
    page.get_by_label("Your program's output").fill(output)
    press(page, "Check")
    return page.locator(".verdict h2")


def test_another_part_is_chosen_and_the_text_outlives_a_change_of_language(page):
    output = "Destination: (1,2)\nPath: (0,0) (0,1) (0,2) (1,2)\nPath: (0,0) (1,0) (1,1) (1,2)"
    headline = check(page, "S..\n.#E", output)
    expect(headline).to_have_text("Which part is your answer?")
    page.get_by_role("button", name="This is my answer").first.click()
    expect(headline).to_have_text("Correct")
    expect(page.locator(".excerpt .taken")).to_have_text(["Path: (0,0) (0,1) (0,2) (1,2) "])
    assert violations(page) == []
    page.get_by_label("Your program's output").focus()
    page.keyboard.press("Control+End")
    page.keyboard.press("Shift+Home")
    press(page, "Check only the selected lines")
    expect(page.locator(".verdict")).to_contain_text("(1,1) is a wall")
    page.get_by_label("Language").select_option("zh-Hans")
    expect(headline).to_have_text("哪一部分是你的答案？")
    expect(page.locator("[name=answer]")).to_have_value(output)


def test_a_question_about_the_maze_is_answered_by_a_picture_and_forgotten_with_it(page):
    headline = check(page, "S 1 1\n0 0 1\n1 0 E", "DRDR")
    press(page, "“1” is wall")
    expect(headline).to_have_text("Correct")
    page.get_by_label("The maze, as text").fill("S.E")
    expect(page.get_by_label("Wall symbol")).to_have_value("")


def test_one_of_two_mazes_is_chosen_and_then_the_other(page):
    headline = check(page, "S..\n##.\nE..\n\nS#.\n.#.\nE..", "(0,0) (1,0) (2,0)")
    for at, verdict in enumerate(["Not right yet", "Correct"]):
        page.locator(".offers button").nth(at).click()
        expect(headline).to_have_text(verdict)
        press(page, "Choose another maze")


def test_no_path_leads_to_test_mazes_a_fault_and_a_maze_of_the_arrays_size(page):
    maze = "#######\n#S...##\n#...#.#\n#.....#\n#.#.#E#\n#######"
    page.context.grant_permissions(["clipboard-read"])

    def copy(scope):
        scope.get_by_role("button", name="Text", exact=True).click()
        return maze_of(page.evaluate("navigator.clipboard.readText()"))

    expect(check(page, maze, "no path")).to_have_text("Not right yet")
    for test in page.locator(".test").all():
        test.get_by_role("textbox").fill(buggy.stack_program(copy(test), "stops-at-dead-end"))
    page.reload()
    expect(page.locator(".test textarea").first).not_to_be_empty()
    press(page, "Check them together")
    expect(page.locator(".verdict li")).to_contain_text(["dead end"])
    page.get_by_label("At the size of my array").check()
    padded = copy(page.locator(".at-full-size"))
    assert (padded.rows, padded.cols, padded.start, padded.exit) == (6, 7, (1, 1), (4, 5))
    assert solve(padded)["paths"]
    assert "no way out" in buggy.stack_program(padded, "stops-at-dead-end")


def test_a_fault_plays_in_the_lab_and_a_runaway_stops(page, lab):
    lab.open(maze_of("S.\n.#\nE#"))
    page.locator("summary", has_text="Textbook").click()
    page.get_by_label("Plant a fault").select_option("no-visited-mark")
    expect(lab.sentence).to_contain_text("reached its limit")
    lab.scrub(4)
    assert lab.container == [(0, 1), (0, 0), (0, 1), (0, 0)]
    expect(page.locator(".listing del")).to_have_text(
        ["push the start and mark it", "mark it, and leave the loop"]
    )


def test_finding_the_bug(page, lab):
    hunt = BugHunt(Method(), "a", with_costs=False)
    with page.expect_response("**/run") as reply:
        page.goto("/practice/bug?solver=dfs&seed=a&step=0")
    assert hunt.fault.name.encode() not in reply.value.body()
    press(page, next(fault.label for fault in hunt.suspects if fault != hunt.fault))
    expect(page.get_by_role("status")).to_contain_text("Not that one")
    press(page, hunt.fault.label)
    expect(page.get_by_role("status")).to_contain_text("Correct")
    assert violations(page) == []


@pytest.mark.homework
def test_each_new_kind_of_homework(school, new_page, database_url, tmp_path):
    breaking = school.add_question("break", size="3x3", fault="stops-at-dead-end", small="on")
    tracing = school.add_question("trace", size="4x4", solver="bfs")
    running = school.add_question("program", size="6x6")
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        school.student("1")
        page = sign_in(new_page(), server.url + breaking, "1")
        Lab(page).drag((1, 1), (1, 2))
        expect(page.locator(".met")).to_have_count(1)
        submit(page, "7.33 / 10")  # 60% for breaking it, and 40% of 3 cells in 9

        def own_maze():
            return maze_of(page.request.get(f"{page.url}/maze/native").text())

        page.goto(server.url + tracing)
        changes = [
            event for event in solve(own_maze(), solver="bfs")["events"] if event["op"] != "mark"
        ]
        for event in changes[1:4]:  # the first is given
            page.get_by_label("enqueue" if event["op"] == "push" else "dequeue", exact=True).check()
            page.mouse.click(*cell_point(page, *event["cell"]))
        assert violations(page) == []
        submit(page, f"{round(30 / (len(changes) - 1), 2):g} / 10")

        page.goto(server.url + running)
        with page.expect_download() as download:
            page.get_by_role("link", name="Judge input").click()
        output = buggy.stack_program(
            maze_of(download.value.path().read_text()), "dead-ends-in-path"
        )
        page.get_by_label("Your program's output").fill(output)
        press(page, "Submit")
        press(page, "See the full diagnosis")
        expect(page.locator("#counterexample")).to_be_visible()
    gallery = school.owner.get(f"{running}/gallery/summary").text
    assert re.search(r'href="/compare\?[^"]*b.fault=dead-ends-in-path">Dead ends are left', gallery)
