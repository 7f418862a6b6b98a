"""A run's file comes from anyone."""

import base64
import io
import json
import zlib
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.programs.runs import run_file
from webapp.tutor.programs import watched
from webapp.web import watching
from webapp.words import InputError


def open_file(client, data):
    file = {"file": (io.BytesIO(data), "run.json")}
    return client.post("/watch/open", data=file, headers={"Accept": "application/json"})


def head_of(client, data, **more):
    form = dict(parse_qsl(open_file(client, data).json["query"])) | more
    return json.loads(client.post("/watch/run", data=form).data.partition(b"\n")[0])


def test_a_file_is_written_as_it_is_read():
    assert json.loads(watched.text_of(watched.read(run_file()))) == json.loads(run_file())


def test_a_source_in_a_windows_code_page_is_shown_as_written(client):
    text = "// 用栈求解迷宫的路径\n".encode("gbk").decode(errors="surrogateescape")
    head = head_of(client, run_file(sources=[{"name": "a.c", "text": text}]))
    assert head["sources"][0]["lines"][0][0] == ["// 用栈求解迷宫的路径", "comment"]


def test_the_first_difference_is_from_the_textbook_that_is_chosen(client):
    assert head_of(client, run_file(), compare="")["difference"] is None
    head = head_of(client, run_file(), compare="", order="DRUL")
    assert head["difference"] == 2
    assert head["verdict"][0] == "The program goes to (0,1), where the textbook goes to (1,0)."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"int main() {}", "not a run"),
        (b"[" * 100_000, "not a run"),
        (run_file()[:-9], "not a run"),
        (run_file(version=2), "newer version"),
        (run_file(events=[[0, "pop", 0, 0]]), "damaged"),
        (run_file(events=[[0, "push", 3, 0]]), "damaged"),
        (run_file(events=[[9, "push", 0, 0]]), "damaged"),
        (run_file(moments=[[1, 1]] * 6), "damaged"),
    ],
    ids=range(8),
)
def test_another_file_is_refused_with_the_cause(data, cause, client):
    reply = open_file(client, data)
    assert (reply.status_code, cause in reply.json["error"]) == (400, True)


def test_an_address_cannot_unpack_past_the_limit():
    with pytest.raises(InputError, match="8 MB"):
        watched.read_code(base64.urlsafe_b64encode(zlib.compress(bytes(50_000_000))).decode())


_WORDS = st.sampled_from(["push", "pop", "mark", "unmark", "queue", "calls", "crashed", "\ud800"])
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | _WORDS,
    lambda inner: st.lists(inner, max_size=4),
)


def places(value, path=()):
    yield path
    parts = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, part in parts:
        yield from places(part, (*path, key))


@settings(max_examples=20)
@given(_VALUES)
def test_whatever_is_changed_it_plays_or_is_refused(value):
    for *path, last in list(places(json.loads(run_file())))[1:]:
        record = part = json.loads(run_file())
        for key in path:
            part = part[key]
        part[last] = value
        try:
            run = watched.read(json.dumps(record).encode())
        except InputError:
            continue
        assert json.loads(next(watching.pack(run)))["length"] == len(run.events) + 1
        if path[:1] == ["events"] or not path:
            assert json.loads(next(watching.pack_textbook(run, {"order": "RDLU"})))["verdict"]
