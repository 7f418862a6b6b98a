"""The pages, as a user handles them."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from webapp.app import ROOT
from webapp.views.links import Source, address

expect.set_options(timeout=15_000)

PHONE = {"viewport": {"width": 375, "height": 620}, "has_touch": True, "is_mobile": True}
AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text()


def violations(page):
    page.wait_for_function("() => !document.getAnimations().length")
    page.evaluate(AXE)
    found = page.evaluate("axe.run()")["violations"]
    return [(rule["id"], [node["html"][:150] for node in rule["nodes"]]) for rule in found]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cell_point(page, row, col, within=".board"):
    """Where a cell is on the screen, worked out by the board's own view."""
    script = "({board}, [row, col]) => board.screenPoint(row * board.scene.maze.cols + col)"
    canvas = page.locator(f"{within} canvas").first
    canvas.scroll_into_view_if_needed()
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return canvas.evaluate(script, [row, col])


class Lab:
    def __init__(self, page):
        self.page = page
        self.sentence = page.locator(".sentence").first
        self.position = page.locator(".position")

    def open(self, maze, **options):
        self.page.goto(address("/", Source.of(maze).query(**options)))
        return self.settle()

    def settle(self):
        expect(self.page.locator(".player").first).to_have_attribute("aria-busy", "false")
        return self

    def point(self, row, col):
        return cell_point(self.page, row, col)

    def drag(self, *cells):
        points = [self.point(*cell) for cell in cells]
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def scrub(self, step):
        self.page.get_by_role("slider", name="Step").fill(str(step))

    @property
    def step(self):
        return int(self.position.inner_text().split()[0].replace(",", ""))

    @property
    def container(self):
        """The cells shown, the next to leave first."""
        texts = self.page.locator(".container ol .entry span").all_inner_texts()
        return [tuple(map(int, re.search(r"\((\d+),(\d+)\)", text).groups())) for text in texts]

    @property
    def maze(self):
        """The maze in the address bar."""
        parts = urlsplit(self.settle().page.evaluate("location.href"))
        return Source.parse(dict(parse_qsl(parts.fragment or parts.query))).maze()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()
