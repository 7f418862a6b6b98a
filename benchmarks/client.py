"""A lean HTTP client, since the load and the server share the same cores."""

import asyncio
import re
import time
from typing import NamedTuple
from urllib.parse import urlencode


class Reply(NamedTuple):
    status: int
    head: str
    body: bytes


class Client:
    """One browser: a kept connection to loopback, a cookie, and the time of each request."""

    def __init__(self, port: int, times: list[float], encoding: str = "gzip, deflate") -> None:
        self.port, self.times, self.encoding, self.cookie = port, times, encoding, ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, path: str, body: str | bytes | dict[str, str] | None = None) -> Reply:
        began = time.perf_counter()
        reader, writer = self.streams = self.streams or await asyncio.open_connection(
            "127.0.0.1", self.port
        )
        text = urlencode(body) if isinstance(body, dict) else body or b""
        data = text.encode() if isinstance(text, str) else text
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            f"Accept-Encoding: {self.encoding}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        writer.write(head.encode() + data)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"content-length: (\d+)", head)
        content = (
            await reader.readexactly(int(length[1])) if length else await _chunks(reader, head)
        )
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        self.times.append(time.perf_counter() - began)
        return Reply(int(head[9:12]), head, content)

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


async def _chunks(reader: asyncio.StreamReader, head: str) -> bytes:
    parts = []
    while "chunked" in head:
        parts.append((await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2])
        if not parts[-1]:
            break
    return b"".join(parts)
