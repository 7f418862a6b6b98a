"""2,000 phones on one address, on the default server: calm, and then beside the costliest requests."""

import asyncio
import gc
import re
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from itertools import cycle, product
from typing import Any

from benchmarks.common import ms, table
from benchmarks.homework import new_school
from benchmarks.page import WEIGHTS, chromium, visit
from tests.crowd import Visitor, enrol
from tests.hall import costly
from tests.hall.phone import Phone
from tests.mazes import maze_of
from tests.school import FULL, PART, PASSWORD, School
from tests.servers import PeakMemory, Server, free_port
from webapp.app import ROOT
from webapp.course.models import Submission, Vote
from webapp.maze.drawing import to_fields
from webapp.maze.generate import Recipe
from webapp.server import host
from webapp.web.links import Source

STUDENTS = 2000
STALLING = 20  # one phone in so many loses each upload part way, and sends it again
RECIPE = Recipe("braid", 21, 31, "week 3")
LINK = Source.seeded(RECIPE).query(solver="bfs")
Student = Callable[[Phone, int], Awaitable[None]]


class Hall:
    def __init__(self, school: School, server: Server) -> None:
        self.school, self.server, self.ids = school, server, enrol(school, STUDENTS)
        self.errors = 0
        self.assets = self.assets_of(f"/?{LINK}")

    def assets_of(self, path: str) -> list[str]:
        with chromium() as browser, visit(browser, self.server.url + path) as page:
            names = (name.removeprefix(self.server.url) for name, _size in page.evaluate(WEIGHTS))
            return [name for name in names if "/static/" in name]

    async def get(self, phone: Phone, path: str, *statuses: int) -> Any:
        reply = await phone.request(path)
        self.errors += reply.status not in (statuses or [200])
        return reply

    async def post(self, phone: Phone, number: int, path: str, form: Any, status: int = 200) -> Any:
        if number % STALLING == 0:
            await phone.stall(path, form, short_by=3)
        reply = await phone.request(path, form)
        self.errors += reply.status != status
        return reply

    async def open(self, phone: Phone, path: str, assets: list[str] | None = None) -> Any:
        page = await self.get(await phone.open_all(), path)
        await asyncio.gather(*(self.get(phone, asset) for asset in assets or self.assets))
        return page

    def opening(self, busy: bool) -> Student:
        maze = RECIPE.make()

        async def student(phone: Phone, number: int) -> None:
            await self.open(phone, f"/?{LINK}")
            await self.post(phone, number, "/lab/run", LINK)
            for edit in range(2):
                await asyncio.sleep(3)
                at = 40 + number % 500 + edit
                drawn = replace(maze, cells=maze.cells[:at] + b"\1" + maze.cells[at + 1 :])
                link = Source.of(drawn).query(solver="bfs", n=(number, edit, busy))  # never cached
                await self.post(phone, number, "/lab/run", link)

        return student

    def voting(self, busy: bool) -> Student:
        screen = self.school.owner.do("/polls", link=f"{LINK}&step=40")
        room, poll = screen.replace("polls", "p"), str(1 + busy)
        voted, assets, maze = 0, self.assets_of(room), RECIPE.make()
        cells = [f"{r},{c}" for r, c in product(range(6), repeat=2) if maze.cost((r, c))]

        async def student(phone: Phone, number: int) -> None:
            nonlocal voted
            await self.open(phone, room, assets)
            await self.post(phone, number, f"{room}/scene", f"state={poll}-1")
            status, vote = f"{room}/status?seen={poll}-1", {}
            for turn in range(60):
                await asyncio.sleep(2)
                if turn == number % 5:
                    vote = {"poll": poll, "answer": cells[number % len(cells)]}
                    await self.post(phone, number, f"{room}/vote", vote)
                    if (voted := voted + 1) == STUDENTS:
                        self.school.owner.post(screen, poll=poll, do="reveal")
                if (await self.get(phone, status, 204, 200)).status == 200:
                    await self.post(phone, number, f"{room}/scene", {"state": f"{poll}-0", **vote})
                    return
            self.errors += 1

        return student

    def submitting(self, busy: bool) -> Student:
        answer, question = to_fields(maze_of(FULL if busy else PART)), self.school.question
        visitors = (Visitor(self.server.port).be(self.school, id) for id in self.ids)
        cookies = [f"mazetrace={visitor.cookies['mazetrace'].value}" for visitor in visitors]

        async def student(phone: Phone, number: int) -> None:
            phone.cookie, phone.encoding = cookies[number], ""
            form = hidden_in(await self.open(phone, question)) | answer
            await asyncio.sleep(3)
            reply = await self.post(phone, number, question, form, 303)
            await self.get(phone, reply.header("location") or "/missing")

        return student

    def signing_in(self, _busy: bool) -> Student:
        async def student(phone: Phone, number: int) -> None:
            phone.encoding = ""
            form = hidden_in(await self.open(phone, self.school.course))
            form |= {"login": f"s{number}", "password": PASSWORD}
            await self.post(phone, number, self.school.course, form, 302)

        return student


def hidden_in(page: Any) -> dict[str, str]:
    return dict(re.findall('name="(csrf_token|who|task)" value="([^"]*)', page.body.decode()))


async def crowd(
    port: int, student: Student, within: float, busy: bool
) -> tuple[list[float], Counter[int]]:
    times: list[float] = []
    heavy: Counter[int] = Counter()
    phones = [Phone(port, times) for _student in range(STUDENTS)]

    async def arrive(number: int) -> None:
        await asyncio.sleep(number * within / STUDENTS)
        await student(phones[number], number)

    async def pester(first: int) -> None:
        """Each request differs, so that none is answered from memory."""
        for _status, path, body in cycle(costly.allowed()[first::4]):
            phones.append(phone := Phone(port))
            salt = f"{'&' if '?' in path else '?'}n={time.time()}"
            heavy[(await phone.request(path + salt, body)).status] += 1
            await asyncio.sleep(1)

    pests = [asyncio.create_task(pester(first)) for first in range(4 * busy)]
    await asyncio.gather(*map(arrive, range(STUDENTS)))
    for pest in pests:
        if pest.done():
            pest.result()  # raises what stopped it
        pest.cancel()
    for phone in phones:  # only now: a phone never says that it has left
        phone.close()
    return sorted(times), heavy


def crowd_rows(hall: Hall) -> Iterator[list[object]]:
    scenes = [
        ("Open a link, and edit twice", hall.opening, 15),
        ("Follow a poll, vote, see the answer", hall.voting, 15),
        ("Open a question, submit, see the receipt", hall.submitting, 60),
    ]
    runs = [(*scene, busy) for busy in (False, True) for scene in scenes]
    costly.allowed()  # made before the clock starts
    gc.disable()  # a pause of this process would be timed as the server's
    for name, scene, within, busy in [*runs, ("Sign in", hall.signing_in, 90, True)]:
        gc.collect()
        hall.errors = 0
        with PeakMemory(hall.server, every=0.25) as memory:
            times, heavy = asyncio.run(crowd(hall.server.port, scene(busy), within, busy))
        served, put_off, stopped = heavy[200], heavy[503], heavy[400]
        yield [
            f"{name}, within {within} s",
            f"{served} served, {put_off} put off, {stopped} stopped" if busy else "none",
            f"{len(times):,}",
            hall.errors + heavy.total() - served - put_off - stopped,
            ms(times[len(times) // 2]),
            ms(times[len(times) * 99 // 100]),
            f"{memory.megabytes:.0f} MB",
        ]
    gc.enable()


async def rate(port: int, path: str) -> float:
    times: list[float] = []

    async def ask(phone: Phone) -> None:
        for _turn in range(200):
            if (await phone.request(path)).status != 200:
                raise AssertionError(path)
        phone.close()

    began = time.perf_counter()
    await asyncio.gather(*(ask(Phone(port, times)) for _phone in range(100)))
    return len(times) / (time.perf_counter() - began)


def main() -> None:
    port = free_port()
    host.raise_file_limit()
    with new_school() as (school, folder):
        enrol(school, 0)  # which also gives the server the cookie key that the visitors use
        with Server(folder, "--data-dir", str(folder), WEB_CONCURRENCY="2") as server:
            heads = ["Scene", "Costliest requests", "Requests", "Errors", "p50", "p99", "Memory"]
            table(f"A hall of {STUDENTS:,}", heads, crowd_rows(Hall(school, server)))
            ours = asyncio.run(rate(server.port, f"/?{LINK}"))
        command = [sys.executable, "-m", "benchmarks.empty", str(port)]
        with Server(folder, command=command, port=port, PYTHONPATH=str(ROOT)):
            empty = asyncio.run(rate(port, "/"))
        table(
            "Afterwards",
            ["Votes kept", "Submissions kept", "A shared link", "An empty Flask route", "Ratio"],
            [
                [
                    *(f"{school.count(kept):,} of {2 * STUDENTS:,}" for kept in (Vote, Submission)),
                    *(f"{each:,.0f} a second" for each in (ours, empty)),
                    f"{ours / empty:.2f}",
                ]
            ],
        )
