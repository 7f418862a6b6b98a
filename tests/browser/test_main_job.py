"""An array from the slides, pasted, played and shared, through the real clipboard in each engine."""

import html
import json
import re
from contextlib import ExitStack

import pytest

from tests.browser.engines import Chromium, Firefox, WebKit, eventually
from tests.mazes import example, solve

# The article's three mazes, each with the solver that it is there for and its own way of spacing.
ARRAYS = {"classic": ("[][10]", "\t\t{", ","), "corridor": ("[6][6]", "{ ", ",")}
ARRAYS["four-paths"] = "[][6]", "\t\t{", ", "


def as_c(maze, sizes, opening, comma):
    rows = (opening + comma.join("10"[cost] for cost in line) + "}" for line in maze.lines())
    return f"int Graph{sizes} =\n{{\n" + ",\n".join(rows) + "\n};\n"


class User:
    def __init__(self, engine, notes):
        self.engine, self.notes = engine, notes

    def ask(self, selector, question):
        return self.engine.evaluate(f"document.querySelector({json.dumps(selector)})?.{question}")

    def wait_for(self, selector, pattern):
        return eventually(lambda: re.search(pattern, self.ask(selector, "textContent") or ""))

    def click(self, selector):
        eventually(lambda: self.ask(selector, "offsetWidth") and not self.ask(selector, "disabled"))
        box = self.ask(selector, "getBoundingClientRect().toJSON()")
        self.engine.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def open_notes(self, text):
        self.notes.write_text(f"<textarea rows=20 cols=60>{html.escape(text)}</textarea>")
        self.engine.goto(self.notes.as_uri())
        self.click("textarea")

    def copy(self, text):
        self.open_notes(text)
        self.engine.control("a")
        self.engine.control("c")

    def clipboard(self):
        self.open_notes("")
        self.engine.control("v")
        return eventually(lambda: self.ask("textarea", "value"))

    def sees(self):
        return [self.ask(part, "textContent") for part in (".position", ".containers ol", ".route")]

    def sees_colour(self, row, col):
        return self.engine.evaluate(f"""(({{board}}) => {{
          const [x, y] = [board.view.x + {col}.5 * board.view.scale, board.view.y + {row}.5 * board.view.scale];
          return [...board.context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data];
        }})(document.querySelector(".stage canvas"))""")


@pytest.fixture(params=[Chromium, Firefox, WebKit])
def user(request, page, tmp_path):
    with ExitStack() as cleanup:
        engine = Chromium(page) if request.param is Chromium else request.param(cleanup, tmp_path)
        yield User(engine, tmp_path / "notes.html")


def test_each_array_is_pasted_played_and_reopened_from_its_link(user, base_url):
    for name, spelling in ARRAYS.items():
        maze, solver = example(name).maze, example(name).method.solver.name
        expected = solve(maze, solver=solver)
        user.copy(as_c(maze, *spelling))
        user.engine.goto(base_url)
        user.wait_for(".sentence", "Press Play")
        user.engine.control("v")
        user.wait_for("#preview", f"{maze.rows} × {maze.cols}")
        user.click("#preview .primary")
        user.click(f'[name=solver][value="{solver}"]')
        user.wait_for(".listing h2", re.escape(example(name).method.title))
        eventually(lambda: user.ask(".player", "ariaBusy") == "false")
        user.click("[data-do=first]")
        user.engine.evaluate("document.querySelector('[data-part=speed]').value = 50")
        user.click("[data-do=play]")
        user.wait_for(".position", r"^(\d+) / \1$")
        route = re.findall(r"\((\d+),(\d+)\)", user.ask(".route", "textContent"))
        assert [(int(row), int(col)) for row, col in route] == expected["paths"][-1]
        assert user.sees_colour(0, 0) == [0x2C, 0x34, 0x44, 255]

        for _ in range(3):
            user.click("[data-do=back]")
        shared = user.sees()
        user.click("[data-open=share]")
        user.click("[data-part=link] button")
        user.engine.goto(user.clipboard())
        user.wait_for(".position", shared[0])
        assert user.sees() == shared
