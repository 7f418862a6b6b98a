import asyncio
from collections import Counter

import pytest

from tests.crowd import Visitor
from tests.hall import costly
from tests.hall.phone import Phone, play
from tests.mazes import LOOPS, room
from tests.servers import PeakMemory
from webapp.maze import write
from webapp.maze.generate import Recipe
from webapp.search.method import Method
from webapp.server import host
from webapp.tutor.checking.outputs import as_text
from webapp.web.links import Source

pytestmark = pytest.mark.hall


async def patiently(port, path, form):
    """As the pages do."""
    while (reply := await Phone(port, encoding="").request(path, form, then_close=True)).header(
        "retry-after"
    ):
        await asyncio.sleep(1)
    return reply


@pytest.mark.parametrize("requests", [costly.allowed, costly.past_the_limits])
def test_every_limit_holds_in_512_mb_with_several_asking_at_once(site, requests):
    async def ask(some):
        return [((await patiently(site.port, path, body)).status, path) for _, path, body in some]

    async def scene():
        return await asyncio.gather(*map(ask, shares))

    shares = [requests()[first::2] for first in range(2)]
    with PeakMemory(site, every=0.1) as memory:
        found = play(scene())
    assert found == [[(status, path) for status, path, _ in share] for share in shares]
    assert 100 < memory.megabytes <= 512


def test_three_hundred_checks_in_five_seconds_are_all_answered(site):
    async def press_check(number):
        maze = Recipe("braid", 15, 15, str(number)).make()
        printed = as_text(Method.parse({"order": "DLUR"}).run(maze), "path")
        await asyncio.sleep(number / 60)
        form = costly.check(printed, write.native(maze), solver="bfs" if number % 2 else "dfs")
        reply = await patiently(site.port, "/check", form)
        return reply.status, b'class="card verdict' in reply.body

    async def scene():
        return await asyncio.gather(*map(press_check, range(300)))

    assert Counter(play(scene())) == {(200, True): 300}


def test_large_jobs_are_turned_away_politely_while_small_ones_go_on(site):
    async def run(side):
        link = Source.of(room(side)).query(solver="dijkstra")
        return await Phone(site.port, encoding="").request("/lab/run", link, then_close=True)

    async def scene():
        pending = [asyncio.create_task(run(side)) for side in range(1000, 1006)]
        await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        assert (
            (await run(5)).status == Visitor(site.port).request("/api/solve", LOOPS).status == 200
        )
        assert not all(task.done() for task in pending)
        return await asyncio.gather(*pending)

    replies = play(scene())
    assert {reply.status for reply in replies} == {200, 503}
    for reply in replies:
        assert reply.status == 200 or (reply.header("retry-after") and b"is busy" in reply.body)


@pytest.mark.parametrize(
    ("megabytes", "cores", "workers"), [(256, 8, 1), (512, 8, 2), (512, 1, 1), (16_000, 64, 4)]
)
def test_the_number_of_workers_fits_a_containers_memory(
    monkeypatch, tmp_path, megabytes, cores, workers
):
    (tmp_path / "unset").write_text("max\n")
    (tmp_path / "limit").write_text(f"{megabytes * 2**20}\n")
    monkeypatch.setattr(host, "_CONTAINER_LIMITS", [tmp_path / n for n in ("unset", "limit", "no")])
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    assert host.workers() == workers
