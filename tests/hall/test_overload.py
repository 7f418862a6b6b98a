import resource
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.crowd import Visitor
from tests.hall import costly
from tests.mazes import LOOPS, room
from tests.servers import Server, free_port
from webapp.maze import write
from webapp.web.links import Source

pytestmark = pytest.mark.hall

MEMORY_CAP = 1200 * 2**20  # of data, for each process


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    capped = f"import resource, sys; from webapp.commands import main; resource.setrlimit({resource.RLIMIT_DATA}, ({MEMORY_CAP},) * 2); main(['--port', sys.argv[1]])"
    port = free_port()
    with Server(
        tmp_path_factory.mktemp("capped"),
        command=[sys.executable, "-c", capped, str(port)],
        port=port,
        WEB_CONCURRENCY="1",
    ) as running:
        yield running


@pytest.mark.parametrize("requests", [costly.allowed, costly.past_the_limits])
def test_every_limit_holds_under_a_memory_cap(server, requests):
    found = [
        (Visitor(server.port).request(path, body).status, path) for _, path, body in requests()
    ]
    assert found == [(status, path) for status, path, _ in requests()]


def test_heavy_work_is_turned_away_politely_while_light_work_goes_on(server):
    refused = threading.Event()

    def count(side):
        reply = Visitor(server.port).request("/lab/count", Source.of(room(side)).query())
        if reply.status == 503:
            refused.set()
        return reply

    with ThreadPoolExecutor(12) as pool:
        pending = [pool.submit(count, side) for side in range(15, 27)]
        assert refused.wait(60)
        light = [Visitor(server.port).request("/api/solve", LOOPS).status for _ in range(20)]
        assert not all(task.done() for task in pending)
    turned_away = [task.result() for task in pending if task.result().status != 200]
    assert light == [200] * 20
    assert len(turned_away) == 9
    assert all(reply.headers["Retry-After"] and "busy" in reply.text for reply in turned_away)


def test_a_download_that_is_abandoned_frees_the_lane(server):
    visitor = Visitor(server.port)
    visitor.connection.request("POST", "/api/solve?events=1&solver=bfs", write.native(room(600)))
    assert visitor.connection.getresponse().read(20).startswith(b'{"rows":600')
    visitor.connection.close()
    assert "184" in Visitor(server.port).request("/lab/count", Source.of(room(4)).query()).text


def test_a_remembered_page_is_still_in_each_visitors_language(server):
    pages = []
    for headers, cookie in (
        ({}, ""),
        ({"Accept-Language": "zh-CN"}, ""),
        ({}, "language=zh-Hant"),
        ({}, ""),
    ):
        visitor = Visitor(server.port)
        visitor.headers = headers
        visitor.cookies.load(cookie)
        pages.append(visitor.request("/").text.split('"')[1])
    assert pages == ["en", "zh-Hans", "zh-Hant", "en"]
