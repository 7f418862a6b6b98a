"""500 students from one address, on the default server: calm, and then beside the costliest requests."""

import asyncio
import re
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.client import Client, Reply
from benchmarks.common import ms, table
from benchmarks.homework import new_school
from benchmarks.page import WEIGHTS, chromium, visit
from tests.crowd import Visitor, enrol
from tests.hall import costly
from tests.school import FULL, PART, PASSWORD, School
from tests.servers import Server, free_port
from webapp.app import ROOT
from webapp.course.models import Submission, Vote
from webapp.maze.generate import Recipe
from webapp.web.links import Source

STUDENTS = 500
RECIPE = Recipe("braid", 21, 31, "week 3")
LINK = Source.seeded(RECIPE).query(solver="bfs")
Student = Callable[[Client, int], Awaitable[None]]


class Hall:
    def __init__(self, school: School, server: Server) -> None:
        self.school, self.server, self.ids = school, server, enrol(school, STUDENTS)
        self.errors = 0
        with chromium() as browser, visit(browser, f"{server.url}/?{LINK}") as page:
            self.assets = [
                name.removeprefix(server.url)
                for name, _size in page.evaluate(WEIGHTS)
                if "/static/" in name
            ]

    def expect(self, reply: Reply, *statuses: int) -> Reply:
        self.errors += reply.status not in statuses
        return reply

    def opening(self, _busy: bool) -> Student:
        maze = RECIPE.make()

        async def student(client: Client, number: int) -> None:
            for path in f"/?{LINK}", *self.assets:
                self.expect(await client.request(path), 200)
            self.expect(await client.request("/lab/run", LINK), 200)
            for edit in range(3):
                await asyncio.sleep(1)
                at = 40 + number + edit
                drawn = replace(maze, cells=maze.cells[:at] + b"\1" + maze.cells[at + 1 :])
                link = Source.of(drawn).query(solver="bfs", student=number)  # so none is cached
                self.expect(await client.request("/lab/run", link), 200)

        return student

    def voting(self, busy: bool) -> Student:
        room = self.school.owner.do("/polls", link=LINK, step="40").replace("polls", "p")
        poll = str(1 + busy)

        async def student(client: Client, number: int) -> None:
            self.expect(await client.request(room), 200)
            self.expect(await client.request(f"{room}/run", ""), 200)
            for turn in range(5):
                await asyncio.sleep(2)
                self.expect(await client.request(f"{room}/status?seen={poll}-1"), 204)
                if turn == number % 3:
                    self.expect(
                        await client.request(f"{room}/vote", {"poll": poll, "cell": "1,1"}), 200
                    )

        return student

    def submitting(self, busy: bool) -> Student:
        visitors = [Visitor(self.server.port).be(self.school, id) for id in self.ids]
        forms = [
            visitor.prepare(self.school.question, FULL if busy else PART) for visitor in visitors
        ]

        async def student(client: Client, number: int) -> None:
            client.cookie = f"mazetrace={visitors[number].cookies['mazetrace'].value}"
            reply = self.expect(await client.request(self.school.question, forms[number]), 303)
            self.expect(await client.request(re.findall(r"location: (\S+)", reply.head)[0]), 200)

        return student

    def signing_in(self, _busy: bool) -> Student:
        async def student(client: Client, number: int) -> None:
            client.encoding = "identity"
            page = self.expect(await client.request(self.school.course), 200).body.decode()
            form = {
                "csrf_token": re.findall('csrf_token" value="([^"]+)', page)[0],
                "login": f"s{number}",
                "password": PASSWORD,
            }
            self.expect(await client.request(self.school.course, form), 302)

        return student


async def crowd(
    port: int, student: Student, within: float, busy: bool
) -> tuple[list[float], Counter[int]]:
    times: list[float] = []
    heavy: Counter[int] = Counter()

    async def arrive(number: int) -> None:
        await asyncio.sleep(number * within / STUDENTS)
        await student(client := Client(port, times), number)
        client.close()

    async def pester(first: int) -> None:
        """Each request differs, so that none is answered from memory."""
        for _status, path, body in cycle(costly.allowed()[first::4]):
            client, salt = Client(port, []), f"{'&' if '?' in path else '?'}n={time.time()}"
            try:
                heavy[(await client.request(path + salt, body)).status] += 1
            finally:
                client.close()
            await asyncio.sleep(0.05)

    pests = [asyncio.create_task(pester(first)) for first in range(4 * busy)]
    await asyncio.gather(*map(arrive, range(STUDENTS)))
    for pest in pests:
        if pest.done():
            pest.result()  # raises what stopped it
        pest.cancel()
    return sorted(times), heavy


def peak_memory(server: Server) -> str:
    """The sum of each process's own peak. It needs Linux."""
    statuses = (path.read_text() for path in Path("/proc").glob("[0-9]*/status"))
    ours = (text for text in statuses if f"\nNSpgid:\t{server.process.pid}\n" in text)
    return f"{sum(int(kb) for text in ours for kb in re.findall(r'VmHWM:[^0-9]+([0-9]+)', text)) // 1024:,} MB"


def crowd_rows(hall: Hall) -> Iterator[list[object]]:
    scenes = [
        ("Open a link in 5 s, and edit", hall.opening, 5),
        ("Follow a poll, and vote", hall.voting, 5),
        ("Submit in 10 s", hall.submitting, 10),
        ("Sign in within 60 s", hall.signing_in, 60),
    ]
    for busy in False, True:
        for name, scene, within in scenes:
            hall.errors = 0
            times, heavy = asyncio.run(crowd(hall.server.port, scene(busy), within, busy))
            beside = f"{heavy[200]} served, {heavy[503]} turned away" if busy else "none"
            yield [
                name,
                beside,
                f"{len(times):,}",
                hall.errors + heavy.total() - heavy[200] - heavy[503],
                ms(times[len(times) // 2]),
                ms(times[len(times) * 99 // 100]),
            ]


async def rate(port: int, path: str) -> float:
    times: list[float] = []

    async def ask(client: Client) -> None:
        for _turn in range(200):
            if (await client.request(path)).status != 200:
                raise AssertionError(path)
        client.close()

    began = time.perf_counter()
    await asyncio.gather(*(ask(Client(port, times)) for _client in range(100)))
    return len(times) / (time.perf_counter() - began)


def main() -> None:
    port = free_port()
    with new_school() as (school, folder):
        enrol(school, 0)  # which also gives the server the cookie key that the visitors use
        with Server(folder, "--data-dir", str(folder)) as server:
            table(
                "A hall of 500",
                ["Scene", "Heavy requests", "Requests", "Errors", "p50", "p99"],
                crowd_rows(Hall(school, server)),
            )
            kept = [[school.count(Vote), school.count(Submission), peak_memory(server)]]
            table(
                "Afterwards",
                ["Votes kept, of 1,000", "Submissions kept, of 1,000", "Peak memory"],
                kept,
            )
            ours = asyncio.run(rate(server.port, f"/?{LINK}"))
        with Server(
            folder,
            command=[sys.executable, "-m", "benchmarks.empty", str(port)],
            port=port,
            PYTHONPATH=str(ROOT),
        ):
            empty = asyncio.run(rate(port, "/"))
    table(
        "Requests a second",
        ["A shared link", "An empty Flask route", "Ratio"],
        [[f"{ours:,.0f}", f"{empty:,.0f}", f"{ours / empty:.2f}"]],
    )
