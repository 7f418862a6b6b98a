import random
import re

from tests.mazes import LOOPS, maze_of
from tests.servers import new_app
from webapp.course import short_links
from webapp.maze.grid import Maze
from webapp.settings import database_url
from webapp.web.links import Source


def noisy(seed):
    noise = random.Random(seed)
    return Maze(
        60, 60, bytes([1, *(noise.random() > 0.3 for _ in range(3598)), 1]), (0, 0), (59, 59)
    )


def share(client, maze):
    """The reply, and the link that the page makes of it."""
    source = Source.of(maze)
    text = client.post("/share", data={"link": source.query(solver="bfs")}).text
    origin, stored = re.search(r'data-origin="([^"]*)" data-stored="([^"]*)"', text).groups()
    return text, f"{origin}/?" + (f"v=1&stored={stored}" if stored else source.query())


def test_a_large_maze_gets_one_short_link_that_opens_it(client):
    link = share(client, noisy(1))[1]
    assert len(link) < 100
    assert share(client, noisy(1))[1] == link
    exported = client.post("/export/maze/native", data={"link": link.split("?")[1]})
    assert maze_of(exported.text) == noisy(1)
    assert client.get(link.replace("stored=", "stored=a")).status_code == 400


def test_past_the_quota_the_long_link_is_offered_and_old_links_live_on(client, monkeypatch):
    monkeypatch.setattr(short_links, "VISITORS_QUOTA", 2900)
    first = share(client, noisy(1))[1]
    text, link = share(client, noisy(2))
    assert "no room" in text
    assert "maze=" in link
    assert client.get(first).status_code == 200


def test_on_loopback_the_dialog_says_how_to_let_others_in(client):
    assert "--host 0.0.0.0" in share(client, maze_of(LOOPS))[0]


def test_on_a_network_links_use_the_reachable_address(monkeypatch):
    monkeypatch.setattr("webapp.settings._network_address", lambda: "192.0.2.7")
    text, link = share(new_app(host="0.0.0.0").test_client(), maze_of(LOOPS))
    assert link.startswith("http://192.0.2.7:8000/?")
    assert "cannot reach" not in text


def test_a_hosted_site_stores_on_disk_only_where_it_is_told(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert database_url(None, hosted=True) is None
    assert str(tmp_path) in database_url(str(tmp_path), hosted=True)
    assert "no database" in share(new_app(hosted=True).test_client(), noisy(1))[0]


def test_only_the_embed_may_be_framed(client):
    for path in "/embed", "/", "/lessons/stack", "/missing":
        policy = client.get(path).headers["Content-Security-Policy"]
        assert ("frame-ancestors 'none'" in policy) == (path != "/embed")
