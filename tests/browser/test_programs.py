"""Watching a program, and handing one in."""

import os
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.pages import PHONE, fill, follow, press, sign_in, violations
from tests.programs.runs import run_file
from tests.programs.samples import BREADTH_FIRST, sample


def open_run(page, data):
    file = {"name": "maze.run.json", "mimeType": "application/json", "buffer": data}
    page.locator("[type=file]").set_input_files(file)


def test_the_command_opens_the_player_and_one_key_finds_the_fault(page, tmp_path):
    source = sample("linked_queue.c", tmp_path, is_faulty=True)
    command = sys.executable, "-m", "webapp", "watch", source, "--stdin", "maze.in"
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as watch:
        try:
            page.goto(
                next(filter(None, (re.search(rb"http\S+", n) for n in watch.stdout)))[0].decode()
            )
            expect(page.get_by_role("heading", name="linked_queue.c")).to_be_visible()
            page.keyboard.press("ArrowRight")
            expect(page.locator(".sentence").first).to_have_text("Enqueue (1,1).")
            page.keyboard.press("c")
            expect(page.locator(".verdict")).to_contain_text("The program goes to (1,1), where")
            expect(page.locator(".verdict")).to_contain_text("start")
            expect(page.locator(".sentence").first).to_contain_text("(1,1).")
            assert violations(page) == []
        finally:
            watch.kill()


def test_a_sent_run_opens_steps_by_line_and_lasts_through_a_reload(new_page, base_url):
    page = new_page(**PHONE)
    page.goto(f"{base_url}/watch")
    open_run(page, b"int main() {}")
    expect(page.get_by_role("alert").first).to_contain_text("not a run")
    assert violations(page) == []
    open_run(page, run_file())
    expect(page.locator(".listing li").last).to_have_text("step()  # </script><b>{cell}")
    page.get_by_label("Step by line").check()
    for line, variables, size in (
        ("stack = ", "top = 0", 1),
        ("while", "top = 0", 1),
        ("step", "top = 1", 2),
    ):
        press(page, "Step forward")
        expect(page.locator(".listing [aria-current]")).to_contain_text(line)
        expect(page.locator(".variables")).to_have_text(variables)
        expect(page.locator("[data-part=position]")).to_have_text(f"{size} / 6")
    expect(page).to_have_url(re.compile(r"/watch#run=.*step=2"))
    page.reload()
    expect(page.locator(".sentence").first).to_have_text("Push (0,1).")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.go_back()
    expect(page.get_by_role("link", name="Download the runner")).to_be_visible()


def test_a_log_plays_from_check_my_work(page, base_url):
    page.goto(f"{base_url}/check")
    page.locator("[name=text]").fill("S.\n#E")
    page.locator("[name=answer]").fill("push (0,0)\npush (0,1)\npush (1,1)")
    press(page, "Check")
    follow(page, "Play your log")
    expect(page.locator(".listing li")).to_have_count(3)
    for _step in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".listing [aria-current]")).to_have_text("push (0,1)")


def test_a_programming_lab_from_its_form_to_the_markers_screen(course, new_page, tmp_path):
    teacher = sign_in(new_page(), course.url + course.assignment, "owner")
    press(teacher, "Programming lab")
    fill(teacher, What_to_ask="Write BFS", Large="3")
    teacher.get_by_label("Solver").select_option("bfs")
    assert violations(teacher) == []
    press(teacher, "Save")
    question = teacher.get_by_role("link", name="Preview as a student").last.get_attribute("href")
    marker = f"{course.url}{question}/mark/{course.student('1').id}"
    student = sign_in(new_page(**PHONE), course.url + question, "1")
    press(student, "Submit")
    expect(student.get_by_role("alert").first).to_contain_text("Choose the file")
    assert violations(student) == []
    with student.expect_download() as download:
        follow(student, "Download your runner")
    (tmp_path / "maze.py").write_text(BREADTH_FIRST)
    command = sys.executable, download.value.path(), "lab", "maze.py"
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    student.locator("[type=file]").set_input_files(tmp_path / "submission.json")
    student.get_by_role("button", name="Submit", exact=True).dblclick()
    expect(student.locator(".points")).to_have_text("10 / 10")
    assert violations(student) == []
    teacher.goto(marker)
    expect(teacher.locator(".source")).to_contain_text("path = queue.pop(0)")
    expect(teacher.get_by_text("Attempt 1 of 1")).to_be_visible()
    assert violations(teacher) == []
