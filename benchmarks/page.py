"""The lab in a real browser: weight, time until ready, frame time and seeking."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import SIDES, maze, table
from tests.servers import Server
from webapp.maze.generate import Recipe
from webapp.tutor.addresses import address
from webapp.web.links import Source

PATHFINDING_JS = 118_000  # bytes, compressed
VISITS = 7
SLOW_NETWORK = {  # in milliseconds, and bytes a second
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
WEIGHTS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((entry) => entry.name.startsWith("http"))
  .map((entry) => [entry.name, entry.encodedBodySize])"""
_WATCH = """new MutationObserver(() => {
  if (document.querySelector('.player[aria-busy="false"]'))
    requestAnimationFrame(() => { window.readyAt ??= performance.now(); });
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"]})"""


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as tool:
        yield tool.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def visit(browser: Browser, url: str, is_slow: bool = False) -> Iterator[Page]:
    """With an empty cache."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        if is_slow:
            device = context.new_cdp_session(page)
            device.send("Network.enable")
            device.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.add_init_script(_WATCH)
        page.goto(url)
        page.wait_for_function("() => window.readyAt")
        yield page


def ready(browser: Browser, urls: Iterable[str], is_slow: bool = False) -> float:
    times = []
    for url in urls:
        with visit(browser, url, is_slow) as page:
            times.append(float(page.evaluate("readyAt")))
    return median(times)


def first_visit_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    # Browsers offer Brotli to loopback and HTTPS, but not to a plain address on a network.
    for name, host in ("Brotli", "127.0.0.1"), ("gzip", "[::ffff:127.0.0.1]"):
        site = url.replace("127.0.0.1", host)
        with visit(browser, site) as page:
            page.wait_for_load_state("networkidle")
            sizes = [size for _name, size in page.evaluate(WEIGHTS)]
        weight, slow = sum(sizes), ready(browser, [site] * VISITS, is_slow=True)
        share = f"{weight / PATHFINDING_JS:.2f}"
        yield [name, f"{weight / 1000:.1f} KB", share, len(sizes), f"{slow:.0f} ms"]


def ready_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    links = [
        Source.of(Recipe("braid", side, side, "ready").make()).query(solver="bfs")
        for side in (10, 200)
    ]
    # Each address differs, so that no reply comes from the server's cache.
    small, large = (
        ready(browser, (f"{url}{address('/', link)}&n={number}" for number in range(VISITS)))
        for link in links
    )
    yield [f"{small:.0f} ms", f"{large:.0f} ms", f"{large / small:.2f}x"]


def measured(page: Page, script: str) -> dict[str, Any]:
    """What one of our scripts exports, once it has run in the page."""
    path = Path(__file__).with_name(script)
    # Once only: while a route stands, every request goes by way of this process.
    page.route("**/measure.js", lambda route: route.fulfill(path=path), times=1)
    return dict(page.evaluate("async () => ({...await import('/measure.js')})"))


def weight_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    for side, shape, show in product((41, 101), ("weighted", "random"), ("", "f-shaded")):
        # The two views' ties differ, so that the second is not served from the cache.
        link = Source.of(maze(shape, side)).query(
            solver="astar", show=show, ties="near" if show else "last"
        )
        with visit(browser, url + address("/", link)) as page:
            times = measured(page, "weight.js")["times"]
        yield [
            f"{side}, {shape}",
            show or "arrows",
            f"{median(times):.0f} ms",
            f"{max(times):.0f} ms",
        ]


def playback_rows(browser: Browser, url: str) -> Iterator[list[object]]:
    cases = [(side, "random", "bfs") for side in SIDES]
    cases += [
        (1001, "perfect", "bfs"),
        (1001, "open", "bfs"),
        (1001, "corridor", "dfs"),
        (1001, "perfect", "footprint"),
        (1001, "random", "bidirectional"),
        (1001, "weighted", "astar"),
    ]
    for side, shape, solver in cases:
        link = address("/", Source.of(maze(shape, side)).query(solver=solver))
        with visit(browser, url + link) as page:
            wire = next(size for name, size in page.evaluate(WEIGHTS) if name.endswith("/lab/run"))
            found = measured(page, "page.js")["figures"]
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
            "First visit",
            ["Encoding", "Weight", "Of PathFinding.js's", "Requests", "Ready on a slow network"],
            first_visit_rows(browser, url),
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
        heads = ["Maze", "Cells show", "Median", "Slowest"]
        table("From a move of the weight to its picture", heads, weight_rows(browser, url))
        table(
            "Other views, until ready",
            ["Side", "Compare", "Practice", "Embed"],
            view_rows(browser, url),
        )
