"""The pages, as a user handles them."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.school import PASSWORD
from webapp.app import ROOT
from webapp.tutor.addresses import address
from webapp.web.links import Source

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


def fill(scope, **labels):
    for label, value in labels.items():
        scope.get_by_label(re.compile(f"^\\s*{label.replace('_', ' ')}")).first.fill(value)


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
        """The maze in the address bar, once it has been solved."""
        return self.settle().linked_maze()

    def linked_maze(self, link=None):
        parts = urlsplit(link or self.page.evaluate("location.href"))
        return Source.parse(dict(parse_qsl(parts.fragment or parts.query))).maze()

    @property
    def board_cells(self):
        return self.page.locator("canvas").first.evaluate(
            "({board}) => [...board.scene.maze.cells]"
        )

    def colour_at(self, down, across):
        """Of a point on the board, measured in cells."""
        script = """({board: {context, view}}, [down, across]) =>
          [...context.getImageData(view.x + across * view.scale, view.y + down * view.scale, 1, 1).data]"""
        return tuple(self.page.locator("canvas").first.evaluate(script, [down, across])[:3])


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def sign_in(page, address, login):
    """Go to a page that needs a sign-in, and give one."""
    page.goto(address)
    page.locator("[name=login]").fill(login)
    fill(page, Password=PASSWORD)
    with page.expect_navigation():
        press(page, "Sign in")
    return page


def hold(page, pattern, **options):
    """Leave these requests unanswered."""
    held = []
    page.route(pattern, lambda route: held.append(route), **options)
    return held


def copied(page, part):
    """Press a Copy button of the share dialog, and read the real clipboard."""
    page.context.grant_permissions(["clipboard-read"])
    page.locator(f"[data-part={part}] button").click()
    return page.evaluate("navigator.clipboard.readText()")


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def swipe(page, first, last):
    device = page.context.new_cdp_session(page)
    points = [
        {"x": first[0] + (last[0] - first[0]) * n / 8, "y": first[1] + (last[1] - first[1]) * n / 8}
        for n in range(9)
    ]
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points[:1]})
    for point in points[1:]:
        device.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    page.wait_for_timeout(150)  # so that it is no fling, which the next tap would only stop
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def first_screen(page, smallest_maze=110):
    """What is off the first screen, too small, or spilling out of its box."""
    script = """(smallestMaze) => {
      const problems = [];
      const each = (selector, isWrong) => {
        const all = [...document.querySelectorAll(selector)];
        if (!all.length || all.some(isWrong)) problems.push(selector);
      };
      const isOff = (element) => {
        const { top, left, bottom, right, height } = element.getBoundingClientRect();
        return !height || top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth + 0.5;
      };
      const spills = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
      for (const part of [".stage canvas", ".container", ".sentence", ".controls:not(:empty)"]) each(part, isOff);
      each(".stage canvas", ({ board: { view } }) => view.scale * Math.max(view.rows, view.cols) < smallestMaze);
      each(".sentence, .entry", spills);
      each("html", (html) => html.scrollWidth > innerWidth);
      return problems;
    }"""
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return page.evaluate(script, smallest_maze)
