import base64
import json
import re
import zlib

import pytest

from tests.mazes import LOOPS, maze_of
from webapp.web.links import Source

LINK = Source.of(maze_of(LOOPS)).query()


def test_the_lab_has_a_strict_policy_and_sets_no_cookie(client):
    reply = client.get(f"/?{LINK}")
    policy = reply.headers["Content-Security-Policy"]
    assert reply.status_code == 200
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert "Set-Cookie" not in reply.headers


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (LINK[:-5], "cut short"),
        ("v=1", "cut short"),
        (LINK.replace("v=1", "v=2"), "newer version"),
        (f"{LINK}&solver=<b>", "no solver “&lt;b&gt;”"),
        (f"{LINK}&order=RD", "not a direction order"),
    ],
)
def test_a_damaged_link_gets_a_page_that_says_why(client, query, cause):
    reply = client.get(f"/?{query}")
    assert reply.status_code == 400
    assert "This link is damaged" in reply.text
    assert cause in reply.text


def test_a_drawing_comes_back_under_its_compressed_link(client):
    code = LINK.split("maze=")[1]
    plain = zlib.compress(zlib.decompress(base64.urlsafe_b64decode(code + "==")), 0)
    form = {"v": "1", "maze": base64.urlsafe_b64encode(plain).decode().rstrip("=")}
    assert json.loads(client.post("/lab/run", data=form).data.split(b"\n")[0])["source"] == LINK


def test_a_first_visit_weighs_at_most_59_kb_even_with_gzip(client):
    gzip = {"Accept-Encoding": "gzip"}
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', client.get("/").text)
    replies = [client.get(path, headers=gzip) for path in ("/", *files)]
    replies.append(client.post("/lab/run", data={"step": 0}, headers=gzip))
    assert len(files) == 2
    assert sum(len(reply.data) for reply in replies) <= 59_000
