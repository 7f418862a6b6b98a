"""Lessons: from one scene to the next in a real browser, and the requests of a lesson at the limits."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import ms, table
from benchmarks.page import chromium, measured, ready, visit
from tests.forms import form_with
from tests.lessons import own_lesson, scene_ids
from tests.school import School
from tests.servers import Server, new_app
from webapp.course.database import migrate
from webapp.maze.generate import Recipe
from webapp.tutor.lessons import file, library
from webapp.tutor.lessons.lesson import MOST_SCENES, Lesson, Scene
from webapp.tutor.lessons.setup import LARGEST_SIDE, Setup

SETTINGS = [
    {"solver": "bfs", "distances": "yes"},
    {"solver": "astar", "show": "f-shaded", "workbench": "yes"},
    {"solver": "footprint", "listing": "yes"},
    {"solver": "dijkstra", "b.solver": "astar"},
]


def large_lesson(count: int, seed: str) -> str:
    """Whole runs on the largest mazes allowed, each of them different."""
    recipes = (Recipe("braid", LARGEST_SIDE, LARGEST_SIDE, f"{seed} {n}") for n in range(count))
    scenes = (
        Scene(recipe.seed, "Text.", Setup.parse(recipe.make(), settings))
        for recipe, settings in zip(recipes, islice(cycle(SETTINGS), count), strict=True)
    )
    return file.text_of(Lesson("Large", "", tuple(scenes)))


def shared(school: School, text: str) -> str:
    name: str = own_lesson(school.owner, text)
    school.owner.send(form_with(school.owner.get(f"/teach/lessons/{name}"), "summary"), shared="on")
    return name


def scene_rows(browser: Browser, url: str, large: str) -> Iterator[list[object]]:
    groups = [("Built in, presented", list(library.FULL), "?present=1")]
    groups += [("Built in, skipping each question", list(library.FULL), "")]
    groups += [(f"{LARGEST_SIDE} × {LARGEST_SIDE}, whole runs", [large], "")]
    for (label, names, query), is_slow in product(groups, (False, True)):
        pages, times = [f"{url}/lessons/{name}{query}" for name in names], []
        for address in pages:
            with visit(browser, address, is_slow) as page:
                page.wait_for_load_state("networkidle")
                times += measured(page, "scenes.js")["times"]  # a page load would end the script
        middle, load = median(times), ready(browser, pages, is_slow)
        network = "slow" if is_slow else "loopback"
        figures = f"{middle:.0f} ms", f"{max(times):.0f} ms", f"{load / middle:.0f}x"
        yield [label, network, len(times), *figures]


def request_rows(school: School) -> Iterator[list[object]]:
    owner = school.owner
    for label, text in (
        ("Built in", library.FULL["astar"]),
        ("Largest", large_lesson(MOST_SCENES, "b")),
    ):
        name = own_lesson(owner, text)
        scene, form = (
            scene_ids(owner.get(f"/lessons/{name}"))[3],
            form_with(owner.get(f"/teach/lessons/{name}?scene=2"), "maze"),
        )
        jobs = [
            partial(own_lesson, owner, text),
            partial(owner.post, f"/lessons/{name}/scene", scene=scene),
            partial(owner.send, form),
            partial(owner.get, f"/lessons/{name}/handout"),
        ]
        yield [label, *(ms(once(job)) for job in jobs)]


def once(job: Callable[[], object]) -> float:
    """The first time, before anything is cached."""
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        app = new_app(database_url=f"sqlite:///{folder}/mazetrace.sqlite3")
        migrate(app.extensions["engine"])
        school = School(app)
        large = shared(school, large_lesson(13, "a"))
        with Server(folder, "--data-dir", name) as server, chromium() as browser:
            heads = [
                "Lessons",
                "Network",
                "Scenes",
                "Median",
                "Slowest",
                "Faster than a first visit",
            ]
            table("To the next scene", heads, scene_rows(browser, server.url, large))
        heads = ["Lesson", "Open its file", "A scene", "Save a scene", "Handout"]
        table("A lesson's requests", heads, request_rows(school))
