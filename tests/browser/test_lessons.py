"""A lesson taken alone, presented, and written."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    Lab,
    cell_point,
    fill,
    follow,
    hold,
    press,
    sign_in,
    violations,
)
from tests.lessons import MAZE, own_lesson
from tests.mazes import maze_of
from webapp.web.links import Source

STILL = {"reduced_motion": "reduce"}  # so that a scene's steps need not be waited for


def at_scene(page, title):
    expect(page.locator(".story h2")).to_have_text(title)
    return Lab(page).settle()


def tap(page, *cells):
    for cell in cells:
        page.touchscreen.tap(*cell_point(page, *cell))


def answer(page, given, button="Check"):
    """A cell, a number, or the words of a choice."""
    if isinstance(given, tuple):
        tap(page, given)
    elif isinstance(given, int):
        page.get_by_placeholder("A number").fill(str(given))
    else:
        page.get_by_role("radio", name=given).tap()
    if button:
        press(page, button)


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_student_finishes_a_lesson_on_a_small_phone_and_a_reload_loses_nothing(new_page):
    page, replies = new_page(**PHONE, **STILL), []
    page.on("response", lambda reply: replies.append(reply))
    page.goto("/")
    follow(page, "Lessons")
    page.get_by_role("link", name="A stack remembers").tap()
    at_scene(page, "Lost, with a pile of cards")
    press(page, "Watch")
    assert Lab(page).container == [(0, 2), (0, 1), (0, 0)]
    press(page, "Next")

    at_scene(page, "A fork")
    expect(page.locator(".prompt")).to_be_in_viewport(ratio=1)
    press(page, "Check")
    expect(page.locator(".ask [role=alert]")).to_have_text("Choose a cell first.")
    assert violations(page) == []
    scenes = "".join(reply.text() for reply in replies if reply.url.endswith("/scene"))
    assert re.findall("warm-up|does not even look|Stuck", scenes) == []
    answer(page, (1, 2))
    expect(page.locator(".verdict")).to_contain_text("Right comes before down")
    expect(page.locator(".ask")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    press(page, "Watch")
    expect(page.locator(".position")).to_have_text("5 / 5")
    expect(page.locator("canvas").first).to_be_in_viewport(ratio=0.99)

    page.goto("/lessons/stack")
    expect(page.locator(".verdict")).to_contain_text("Your answer: (1,2)")
    page.goto("/lessons/stack?scene=3")
    for given in (1, 2), 1, "A path from the start", "It goes to and fro", 8, 16:
        Lab(page).settle()
        answer(page, given)
        expect(page.locator(".verdict")).to_contain_text("✓ Right.")
        assert fits_a_phone(page)
        press(page, "Watch")
        press(page, "Next")
        expect(page.locator(".verdict")).to_have_count(0)

    at_scene(page, "In short")
    press(page, "Next")
    lab = at_scene(page, "Your turn: fool the stack")
    lab.drag((5, 5), (1, 0))
    page.reload()
    expect(page.locator(".goals .met")).to_have_count(1)
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Meets every goal")
    press(page, "Finish")
    expect(page.locator(".ending")).to_contain_text("Questions answered: 8 of 8. Right: 7.")
    assert (violations(page), fits_a_phone(page)) == ([], True)
    page.go_back()
    at_scene(page, "Your turn: fool the stack")


def tab_to(page, selector, key="Tab"):
    for _press in range(40):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{selector} cannot be reached")


def keys(page, presses):
    for key in presses.split():
        page.keyboard.press(key)


def test_a_lesson_is_finished_by_keyboard_alone(course, new_page):
    page = new_page(**STILL)
    sign_in(page, f"{course.url}/teach?next=/lessons/{own_lesson(course.owner)}", "owner")
    lab = at_scene(page, "Watch")
    keys(page, "ArrowRight ArrowRight")
    assert lab.step == 3
    moves = {
        "A cell": ("canvas", "ArrowRight Enter Enter"),
        "A number": ("[name=answer]", "4 Enter"),
        "A choice": ("[name=answer]", "Space ArrowDown Enter"),
        "A drawing": ("canvas", "ArrowRight Space ArrowRight e"),
    }
    for title, (control, presses) in moves.items():
        tab_to(page, "[data-lesson=onward]")
        keys(page, "Enter")
        at_scene(page, title)
        tab_to(page, control)
        keys(page, presses)
        if title == "A drawing":
            tab_to(page, ".answering button")
            keys(page, "Enter")
        expect(page.locator(".verdict.good")).to_be_focused()
        assert violations(page) == []
    for title in ".story h2:text('Goodbye')", ".ending h2":
        tab_to(page, "[data-lesson=onward]")
        keys(page, "Enter")
        expect(page.locator(title)).to_be_focused()
    expect(page.locator(".ending")).to_contain_text("4 of 4. Right: 4.")


def test_a_student_swaps_the_queue_for_a_stack_in_a_lesson_that_is_embedded(
    new_page, base_url, tmp_path
):
    notes = tmp_path / "notes.html"
    notes.write_text(
        f'<iframe src="{base_url}/lessons/queue/embed?scene=6" width="1000" height="640"></iframe>'
    )
    page = new_page(**STILL)
    page.goto(notes.as_uri())
    lesson = page.frame_locator("iframe")
    expect(lesson.locator(".swap")).to_be_hidden()
    lesson.get_by_placeholder("A number").fill("4")
    press(lesson, "Check")
    expect(lesson.locator(".container h2")).to_contain_text("Queue")
    press(lesson, "Swap: Stack")
    expect(lesson.locator(".container h2")).to_contain_text("Stack")
    expect(lesson.locator("[data-part=steps]")).to_have_text("12")


def click(screen, times=1):
    """As a lecturer does, who does not reveal in the same breath as she asks."""
    for _click in range(times):
        Lab(screen).settle()
        if screen.locator(".asking").count():
            screen.wait_for_timeout(750)
        screen.keyboard.press("PageDown")


def test_a_lesson_is_presented_by_clicker_with_phones_voting(course, new_page):
    screen, phones = new_page(**STILL), [new_page(**PHONE) for _phone in "12"]
    name, loads = own_lesson(course.owner), []
    sign_in(screen, f"{course.url}/teach?next=/lessons/{name}", "owner")
    lab = at_scene(screen, "Watch")
    screen.on("load", loads.append)
    press(screen, "Present")
    screen.get_by_label("Use phones").check()
    with screen.expect_popup() as opened:
        press(screen, "Notes")
    notes = opened.value
    expect(notes.locator(".now")).to_contain_text("SECRET one")
    expect(notes.locator(".next")).to_contain_text("A cell")
    assert violations(notes) == []

    click(screen)
    press(screen, "Try changes")
    lab.settle().drag((0, 2))
    assert lab.settle().board_cells[2] == 0
    press(screen, "Back to the lesson")
    assert (lab.settle().board_cells[2], lab.step) == (1, 2)
    notes.keyboard.press("PageDown")
    expect(lab.position).to_have_text("3 / 3")
    click(screen)
    at_scene(screen, "A cell")
    expect(notes.locator(".now")).to_contain_text("SECRET two")

    click(screen)
    code = screen.locator("#code").inner_text()
    screen.keyboard.press("PageDown")  # the second half of a double click
    for phone, cell in zip(phones, [(0, 1), (1, 0)], strict=True):
        phone.goto(f"{course.url}/p/{code}")
        Lab(phone).settle()
        answer(phone, cell, None)
    expect(screen.locator("#votes")).to_have_text("Votes: 2")
    assert violations(screen) == violations(phones[0]) == []
    click(screen)
    expect(screen.locator(".votes")).to_contain_text("Down is second.")
    expect(phones[0].locator(".verdict")).to_contain_text("Right.")
    assert violations(screen) == []

    rounds = [("How many steps?", 2, 4, "Vote"), ("Which gives up", 2, "A stack", None)]
    for prompt, clicks, given, button in rounds:
        click(screen, clicks + 1)
        expect(screen.locator("#code")).to_have_text(code)
        expect(phones[0].locator(".prompt")).to_contain_text(prompt)
        answer(phones[0], given, button)
        expect(screen.locator("#votes")).to_have_text("Votes: 1")
        click(screen)
        expect(screen.locator(".votes .right")).to_contain_text("100%")
    click(screen, 2)
    expect(phones[0].locator(".prompt")).to_contain_text("Make it long")
    tap(phones[0], (0, 1))
    Lab(phones[0]).drag((2, 2), (0, 2))
    press(phones[0], "Vote")
    expect(screen.locator("#votes")).to_have_text("Votes: 1")
    click(screen)
    expect(screen.locator(".votes .right")).to_contain_text("Meets every goal")
    assert "SECRET" not in screen.content() + phones[0].content()
    assert loads == []

    screen.reload()
    expect(screen.locator(".votes .right")).to_contain_text("100%")


def fetching_ahead(screen):
    """Until the first scene has come, which is asked for after all that follow the one on show."""
    first = screen.locator("a[data-id]").first.get_attribute("data-id")
    return screen.expect_request_finished(lambda request: first in (request.post_data or ""))


def test_a_lecture_goes_on_with_the_network_dead_and_never_shows_a_rehearsal(course, new_page):
    screen = new_page(**STILL)
    sign_in(
        screen, f"{course.url}/teach?next=/lessons/{own_lesson(course.owner)}%3Fscene=3", "owner"
    )
    answer(Lab(screen).settle().page, 4)
    expect(screen.locator(".verdict")).to_be_visible()
    with fetching_ahead(screen):
        press(screen, "Present")
    press(screen, "Stop presenting")
    expect(screen.get_by_placeholder("A number")).to_be_visible()
    press(screen, "Present")

    press(screen, "Ask the room")
    expect(screen.locator("#code")).to_be_visible()
    with fetching_ahead(screen):
        screen.reload()
    hold(screen, "**/polls/**")
    press(screen, "Skip")
    at_scene(screen, "A choice")
    press(screen, "Back to the open poll")
    expect(screen.locator("#code")).to_be_visible()
    click(screen)
    screen.wait_for_timeout(2100)
    screen.keyboard.press("PageDown")
    expect(screen.locator(".ask")).to_contain_text("Answer: 4")
    expect(screen.locator(".votes")).to_have_count(0)
    screen.unroute("**/polls/**")
    expect(screen.locator(".votes")).to_be_visible()


def test_a_lesson_is_written_from_the_lab_and_taken_for_credit(course, new_page):
    page = sign_in(new_page(), f"{course.url}/teach", "owner")
    for title, options in ("Second", {"solver": "bfs", "step": 0}), ("First", {"step": 1}):
        page.goto(f"{course.url}/?{Source.of(maze_of(MAZE)).query(**options)}")
        Lab(page).settle().page.get_by_text("Tools").click()
        follow(page, "Add to lesson")
        page.get_by_label("The scene's title").fill(title)
        if title == "Second":
            page.get_by_label(re.compile(r"^\s*Lesson")).select_option("")
            page.get_by_label("The lesson's title").fill("Week 1")
        page.get_by_role("button", name="Add the scene").dblclick()
        at_scene(page, title)
    press(page, "Move up")
    expect(page.locator(".scenes a")).to_have_text(["Title and sharing", "1. First", "2. Second"])

    page.locator("[name=text]").fill("Look **right** first.")
    page.locator("[name=key]").select_option("next")
    expect(page.locator(".preview [role=alert]")).to_contain_text("“What to ask” is needed")
    fill(page, What_to_ask="Which next?")
    expect(page.locator(".preview .ask")).to_contain_text("Answer: (0,1)")
    Lab(page).drag((0, 1))
    expect(page.locator(".preview .ask")).to_contain_text("Answer: (1,0)")
    page.reload()
    expect(page.locator(".preview .story strong")).to_have_text("right")
    assert violations(page) == []
    press(page, "Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    page.get_by_text("Tools").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a file").click()
    assert "S#.\n.#.\n..E\n```\n\n### Question: next" in download.value.path().read_text()
    page.get_by_text("Tools").click()
    follow(page, "Set as homework")
    page.locator("[name=course]").select_option(course.course.split("/")[-1])
    press(page, "Make the assignment")
    press(page, "Publish")
    expect(page.get_by_text("Published.")).to_be_visible()

    course.student("1")
    student = sign_in(new_page(**PHONE, **STILL), course.url + course.course, "1")
    follow(student, "Open the lesson")
    at_scene(student, "First")
    answer(student, (1, 0), "Submit")
    expect(student.locator(".ask")).to_contain_text("Grade 1 / 1")
    assert (violations(student), fits_a_phone(student)) == ([], True)
    follow(page, "The class's answers")
    expect(page.locator(".votes .right")).to_contain_text("100%")
    assert violations(page) == []


def test_cells_stay_square_from_one_scene_to_the_next(new_page):
    page = new_page(**PHONE, **STILL)
    page.goto("/lessons/costs?scene=3")
    for title in "A second way in", "A leftover":
        Lab(page).settle()
        press(page, "Skip")
        at_scene(page, title).point(0, 0)
        sizes = "({width, height, clientWidth, clientHeight}) => [width / clientWidth, height / clientHeight]"
        assert page.locator("canvas").first.evaluate(sizes) == [1, 1]
