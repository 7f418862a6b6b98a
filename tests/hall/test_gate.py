"""The gate's deadlines and its cache, around a small app that can be held up."""

import asyncio
import threading

import pytest
from flask import make_response

from tests.hall.phone import play
from tests.servers import new_app
from webapp.server import gate
from webapp.web.caching import cached

pytestmark = pytest.mark.hall


async def get(site, address):
    path, _, query = address.encode().partition(b"?")
    scope = {"method": "GET", "raw_path": path, "query_string": query, "headers": []}
    scope |= {"http_version": "1.1", "scheme": "http", "server": ("a", 80), "client": ("b", 1)}
    sent = {}

    async def send(message):
        sent.update(message)

    await site(scope, None, send)
    return sent


def test_a_stuck_route_gives_504_and_then_busy_and_stalls_no_other(monkeypatch):
    monkeypatch.setattr(gate, "LONGEST_QUEUE", 0.5)
    monkeypatch.setattr(gate, "LONGEST_ANSWER", 1)
    app, freed = new_app(), threading.Event()
    app.add_url_rule("/stuck", "stuck", lambda: str(freed.wait(30)))
    app.add_url_rule("/free", "free", lambda: "")
    site = gate.Gate(app)

    async def scene():
        replies = await asyncio.gather(*(get(site, path) for path in ["/stuck"] * 6 + ["/free"]))
        freed.set()
        return [reply["status"] for reply in [*replies, await get(site, "/stuck")]]

    assert play(scene()) == [504] * 4 + [503] * 2 + [200] * 2


def test_a_reply_with_a_cookie_is_never_shared_even_if_its_view_is_cached():
    app, numbers = new_app(), iter(range(9))

    @app.get("/slip")
    @cached()
    def slip():
        response = make_response(str(next(numbers)))
        response.set_cookie("secret", "yours")
        return response

    async def scene(site):
        together = await asyncio.gather(get(site, "/slip"), get(site, "/slip"))
        return {reply["body"] for reply in [*together, await get(site, "/slip")]}

    assert play(scene(gate.Gate(app))) == {b"0", b"1", b"2"}


def test_a_cached_page_that_fails_is_still_a_page():
    reply = play(get(gate.Gate(new_app()), "/?v=1&stored=abc"))
    assert (reply["status"], reply["body"][:15].lower()) == (503, b"<!doctype html>")
