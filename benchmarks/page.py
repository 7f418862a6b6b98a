"""The lab in a real browser: weight, time until ready, frame time and seeking."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import SIDES, maze, table
from tests.servers import Server
from webapp.maze.generate import Recipe
from webapp.views.links import Source, address

PATHFINDING_JS = 118_000  # bytes, compressed
WEIGHTS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((entry) => [entry.name, entry.encodedBodySize])"""
_WATCH = """new MutationObserver(() => {
  if (document.querySelector('.player[aria-busy="false"]'))
    requestAnimationFrame(() => { window.readyAt ??= performance.now(); });
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"]})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as tool:
        yield tool.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def visit(browser: Browser, url: str) -> Iterator[Page]:
    """With an empty cache."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(url)
        page.wait_for_function("() => window.readyAt")
        yield page


def ready(browser: Browser, url: str) -> float:
    times = []
    for number in range(7):
        with visit(browser, f"{url}&n={number}") as page:  # so that no reply is a remembered one
            times.append(float(page.evaluate("readyAt")))
    return sorted(times)[3]


def first_load_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    # Browsers offer Brotli to loopback and HTTPS, but not to a plain address on a network.
    for name, host in ("Brotli", "127.0.0.1"), ("gzip", "[::ffff:127.0.0.1]"):
        with visit(browser, url.replace("127.0.0.1", host)) as page:
            weight = sum(size for _name, size in page.evaluate(WEIGHTS))
        yield [name, f"{weight / 1000:.1f} KB", f"{weight / PATHFINDING_JS:.2f}"]


def ready_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    links = [
        Source.of(Recipe("braid", side, side, "ready").make()).query(solver="bfs")
        for side in (10, 200)
    ]
    small, large = (ready(browser, url + address("/", link)) for link in links)
    yield [f"{small:.0f} ms", f"{large:.0f} ms", f"{large / small:.2f}x"]


def playback_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    cases = [(side, "random", "bfs") for side in SIDES]
    cases += [
        (1001, "perfect", "bfs"),
        (1001, "open", "bfs"),
        (1001, "corridor", "dfs"),
        (1001, "perfect", "footprint"),
        (1001, "weighted", "astar"),
    ]
    for side, shape, solver in cases:
        link = address("/", Source.of(maze(shape, side)).query(solver=solver))
        with visit(browser, url + link) as page:
            page.route(
                "**/measure.js", lambda route: route.fulfill(path=Path(__file__).with_suffix(".js"))
            )
            wire = next(size for name, size in page.evaluate(WEIGHTS) if name.endswith("/lab/run"))
            found = page.evaluate("async () => (await import('/measure.js')).figures")
            yield [
                f"{side}, {shape}, {solver}",
                f"{page.evaluate('readyAt'):.0f} ms",
                f"{wire / 1000:,.0f} KB",
                f"{found['speed']:,}",
                f"{found['playing'] / found['idle']:.2f}x",
                f"{found['seek']:.0f} ms ({found['seek'] / found['idle']:.1f} frames)",
            ]


def view_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    for side in 21, 101, 1001:
        link = Source.of(maze("random", side)).query(solver="bfs")
        times = []
        for path in "/compare", "/practice", "/embed":
            with visit(browser, url + address(path, link)) as page:
                times.append(f"{page.evaluate('readyAt'):.0f} ms")
        yield [side, *times]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as browser,
    ):
        url = server.url
        table(
            "First load",
            ["Encoding", "Weight", "Of PathFinding.js's"],
            first_load_rows(browser, url),
        )
        table("Page ready", ["10 x 10", "200 x 200", "Ratio"], ready_rows(browser, url))
        heads = [
            "Maze",
            "Ready",
            "Trace on the wire",
            "Steps a second",
            "p95 frame over idle",
            "Slowest seek",
        ]
        table("Playback", heads, playback_rows(browser, url))
        table(
            "Other views, until ready",
            ["Side", "Compare", "Practice", "Embed"],
            view_rows(browser, url),
        )
