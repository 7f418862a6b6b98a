"""Take the manual's pictures again, on a site with simulated students: make pictures"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.page import chromium
from tests.browser.pages import PHONE, Lab, cell_point, follow, press, sign_in
from tests.lessons import scene_ids
from tests.school import Browser as Visitor
from tests.school import School
from tests.servers import Server, new_app

FOLDER = Path(__file__).parent
HOST = "maze.example.edu"  # which the browser is told is the local server
URL = f"http://{HOST}"
SCREEN = {"viewport": {"width": 1280, "height": 720}}
JSON = {"Accept": "application/json"}
ANSWERS = ["1,2"] * 14 + ["1,0"] * 6 + ["0,3"] * 4  # to the question in scene 3 of the first lesson


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(200)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(image: Image.Image, name: str) -> None:
    image.quantize(dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def new_page(browser: Browser, device: dict[str, Any]) -> Page:
    return browser.new_page(reduced_motion="reduce", **device)


def lab_moving(page: Page) -> None:
    page.goto(URL)
    lab, frames = Lab(page).settle(), []
    for step in range(1, int(lab.position.inner_text().split()[-1]) + 1):
        lab.scrub(step)
        page.get_by_role("slider", name="Step").blur()
        frames.append(picture(page))
    palette = frames[-1].quantize()
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [350] * len(rest) + [2500]
    first.save(FOLDER / "lab.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def lecture(page: Page, school: School) -> None:
    page.goto(f"{URL}/lessons/stack?scene=3&present=1")
    press(page, "Ask the room")
    room = "/p/" + page.locator("#code").inner_text()
    for answer in ANSWERS:
        phone = Visitor(school.app)
        phone.get(room)
        phone.post(f"{room}/vote", JSON, poll=1, answer=answer)
    page.get_by_text(f"Votes: {len(ANSWERS)}").wait_for()
    save(picture(page), "asking")
    press(page, "Reveal")
    page.locator(".votes").wait_for()
    save(picture(page), "revealed")


def homework(page: Page, school: School) -> None:
    page.goto(f"{URL}/teach/lessons/assign?lesson=stack")
    press(page, "Make the assignment")
    page.get_by_role("button", name="Publish").wait_for()
    save(picture(page), "assignment")
    press(page, "Publish")
    page.get_by_text("Published.").wait_for()
    path = page.url.removeprefix(URL).partition("?")[0] + "/lesson"
    for number, answer in enumerate(ANSWERS):
        student = school.student(str(number))
        ids = scene_ids(student.get(path))
        student.post(path, JSON, scene=ids[1], answer="0,3" if number % 6 else "1,2")
        student.post(path, JSON, scene=ids[2], answer=answer)
    follow(page, "The class's answers")
    save(picture(page), "answers")


def alone(page: Page) -> None:
    """Three screens side by side."""
    page.goto(f"{URL}/lessons")
    screens = [picture(page)]
    page.goto(f"{URL}/lessons/stack?scene=3")
    Lab(page).settle()
    page.touchscreen.tap(*cell_point(page, 1, 0))
    screens.append(picture(page))
    press(page, "Check")
    page.locator(".verdict").wait_for()
    screens.append(picture(page))
    width, height, gap = *screens[0].size, 16
    strip = Image.new("RGB", (3 * width + 4 * gap, height + 2 * gap), "lightgray")
    for at, screen in enumerate(screens):
        strip.paste(screen, (gap + at * (width + gap), gap))
    save(strip, "alone")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        database = f"sqlite:///{name}/site.sqlite3"
        with (
            Server(Path(name), DATABASE_URL=database) as server,
            chromium(f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{server.port}") as browser,
        ):
            school = School(new_app(database_url=database))
            lab_moving(new_page(browser, SCREEN))
            alone(new_page(browser, PHONE))
            staff = sign_in(new_page(browser, SCREEN), f"{URL}/teach", "owner")
            lecture(staff, school)
            homework(staff, school)


if __name__ == "__main__":
    main()
