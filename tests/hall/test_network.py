"""Clients that stall, vanish or hoard connections, against a real server on loopback."""

import asyncio
import socket
import sys
import time

import pytest

from tests.crowd import Visitor
from tests.hall.phone import Phone, Reply, message, play, read_reply
from tests.mazes import LOOPS, room
from tests.school import FULL
from tests.servers import Server, free_port
from webapp.course.models import Submission
from webapp.maze import write
from webapp.pool.calls import Busy
from webapp.server import host, transfer
from webapp.web import spool
from webapp.web.links import Source

pytestmark = pytest.mark.hall


def exchange(port, data):
    """Send just this, hang up, and give the reply's status."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)
        return connection.recv(12)[9:]


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_submission_that_is_cut_short_is_never_acted_on(site, is_chunked):
    student = Visitor(site.port).be(site.school, next(site.students))
    form = student.prepare(site.school.question, FULL) | {"rest": "x" * 60}
    cookie, before = student.cookies["mazetrace"].OutputString([]), site.school.count(Submission)
    head, body = message(site.school.question, form, Cookie=cookie).split(b"\r\n\r\n")
    if is_chunked:
        head = head.replace(b"Content-Length: %d" % len(body), b"Transfer-Encoding: chunked")
        body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    assert exchange(site.port, head + b"\r\n\r\n" + body[:-42]) in (b"408", b"")
    time.sleep(0.5)  # a server that has hung up could still be at work on it
    assert site.school.count(Submission) == before

    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(head + b"\r\n\r\n" + body)
        assert connection.recv(12)[9:] == b"303"
    assert site.school.count(Submission) == before + 1


def test_stalled_uploads_and_unread_downloads_delay_nobody_and_the_uploads_time_out(site):
    async def scene():
        phone, large = Phone(site.port), write.native(room(300))  # 17 MB of events
        readers = []
        for _ in range(6):
            reader, writer = await phone.connect()
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**17)
            phone.stalled.append((reader, writer))
            writer.write(message("/api/solve?solver=bfs&events=1", large))
            readers.append((reader, await reader.readuntil(b"\r\n\r\n")))
        uploads = [
            await phone.stall("/api/solve", b"." * size, short_by=9) for size in [50, 200_000] * 100
        ]
        waiting = [asyncio.create_task(read_reply(upload)) for upload in uploads]

        for path, form in (
            ("/check", None),
            ("/api/solve", LOOPS),
            ("/lab/run", Source.of(room(1024)).query(solver="bfs")),
        ):
            assert (await Phone(site.port).request(path, form, then_close=True)).status == 200
        assert not any(task.done() for task in waiting)

        assert {reply.status for reply in await asyncio.gather(*waiting)} == {408}
        for reader, head in readers:
            size = int(Reply(200, head.decode(), b"").header("content-length"))
            assert size > 17_000_000
            assert (await reader.readexactly(size)).endswith(b"]}\n")
        phone.close()

    play(scene())


def test_a_download_that_is_never_read_gives_up_its_file(monkeypatch):
    monkeypatch.setattr(transfer, "DOWNLOAD_STALL", 0.05)
    body, sent = spool.Spool.of([bytes(1_000_000)]), []

    async def send(message):
        sent.append(message)
        if len(sent) > 2:
            await asyncio.Event().wait()

    play(transfer.send_reply(transfer.Reply(200, [], body), lambda: asyncio.Event().wait(), send))
    assert body.closed
    assert sent[-1]["more_body"]


@pytest.mark.parametrize(
    ("soft", "hard", "browsers"), [(1024, 16_384, 500), (1024, 1024, 500), (256, 256, 100)]
)
def test_browsers_with_six_connections_each_get_through_a_low_limit_on_files(
    tmp_path, soft, hard, browsers
):
    async def visit(phone, number):
        await asyncio.sleep(2 * number / browsers)
        await phone.open_all()
        return [(await phone.request(path)).status for path in ("/", "/worksheets", "/p")]

    async def scene(port):
        phones = [Phone(port) for _ in range(browsers)]
        try:
            return await asyncio.gather(*map(visit, phones, range(browsers), strict=False))
        finally:
            for phone in phones:
                phone.close()

    assert host.raise_file_limit() >= 16_384
    port = free_port()
    limited = (
        f'ulimit -Sn {soft}; ulimit -Hn {hard}; exec "$0" -m webapp --port {port} --data-dir .'
    )
    command = ["sh", "-c", limited, sys.executable]
    with Server(tmp_path, command=command, port=port, WEB_CONCURRENCY="2") as server:
        assert play(scene(port)) == [[200] * 3] * browsers
        assert hard < 16_384 or "Too many open files" not in server.log.read_text()


def test_spools_share_one_cap_and_give_their_room_back(monkeypatch):
    monkeypatch.setattr(spool, "ON_DISK", 500_000)
    with spool.Spool.of([bytes(200_000)] * 2):
        with pytest.raises(Busy):
            spool.Spool.of([bytes(200_000)])
        spool.Spool.of([b"small ones need no disk"]).close()
    with spool.Spool.of([b"a" * 250_000, b"b" * 250_000]) as whole:
        assert whole.read() == b"a" * 250_000 + b"b" * 250_000


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"Cookie": 'language="zh-Hant"'}, "zh-Hant"),
        ({"Cookie": "a=1;language=zh-Hans"}, "zh-Hans"),
        ({"Cookie": 'other="x; language=zh-Hant"'}, "en"),
        ({"Accept_Language": "zh-TW,en;q=0.5"}, "zh-Hant"),
    ],
)
def test_a_remembered_page_is_in_each_visitors_own_language(site, headers, language):
    async def scene():
        # One connection, and so one worker.
        reader, writer = await Phone(site.port).connect()
        pages = []
        for sent in headers, {}, headers:
            writer.write(message(f"/lessons?{hash(str(headers))}", **sent))
            pages.append((await read_reply(reader)).body.decode().split('"')[1])
        writer.transport.abort()
        return pages

    assert play(scene()) == [language, "en", language]
