"""A browser's use of the network, leanly, since the load and the server share the same cores."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.crowd import encoded

CONNECTIONS = 6


class Reply(NamedTuple):
    status: int
    head: str
    body: bytes

    def header(self, name):
        found = re.search(f"\r\n{name}: ([^\r]*)", self.head)
        return found and found[1]


def message(path, form=None, **headers):
    content_type, body = encoded(form)
    if body is not None:
        headers |= {"Content_Type": content_type, "Content_Length": len(body)}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{lines}\r\n"
    return head.encode() + (body or b"")


async def read_reply(reader):
    reply = Reply(0, (await reader.readuntil(b"\r\n\r\n")).decode(), b"")
    body = await reader.readexactly(int(reply.header("content-length") or 0))
    return Reply(int(reply.head[9:12]), reply.head, body)


def play(scene):
    """In a thread of its own, since Playwright keeps a loop running in the tests' one."""

    async def to_its_end():
        try:
            return await asyncio.wait_for(scene, 180)
        finally:
            await asyncio.sleep(0.01)  # for the connections that are closing

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, to_its_end()).result()


class Phone:
    """It keeps its connections until the server closes them, and notes each request's time."""

    def __init__(self, port, times=None, encoding="gzip, deflate"):
        self.port, self.encoding, self.cookie = port, encoding, ""
        self.times = [] if times is None else times
        self.idle, self.stalled = [], []

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def open_all(self):
        """As a browser does on meeting a site, before it knows what it will ask."""
        opened = await asyncio.gather(*(self.connect() for _ in range(CONNECTIONS)))
        self.idle += opened
        return self

    def _message(self, path, form):
        return message(path, form, Cookie=self.cookie, Accept_Encoding=self.encoding)

    async def request(self, path, form=None, then_close=False):
        began, reply = time.perf_counter(), None
        while not reply:
            is_kept = bool(self.idle)
            reader, writer = self.idle.pop() if is_kept else await self.connect()
            try:
                if reader.at_eof():
                    raise ConnectionResetError
                writer.write(self._message(path, form))
                reply = await read_reply(reader)
            except (ConnectionError, asyncio.IncompleteReadError) as error:
                writer.close()
                # Browsers send again only if a kept connection turns out to have been closed.
                if not is_kept or getattr(error, "partial", b""):
                    raise
        if then_close or reply.header("connection") == "close":
            writer.transport.abort()
        else:
            self.idle.append((reader, writer))
        if cookie := reply.header("set-cookie"):
            self.cookie = cookie.split(";")[0]
        if not path.startswith("/static/"):
            self.times.append(time.perf_counter() - began)
        return reply

    async def stall(self, path, form, short_by):
        """Send all but the end of a request, and then nothing. Gives the stream of its reply."""
        reader, writer = await self.connect()
        writer.write(self._message(path, form)[:-short_by])
        self.stalled.append((reader, writer))
        return reader

    def close(self):
        for _reader, writer in self.idle + self.stalled:
            writer.transport.abort()
        self.idle, self.stalled = [], []
