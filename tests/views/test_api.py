import pytest

from tests.mazes import LOOPS


@pytest.mark.parametrize(
    "kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_the_body_is_the_file_whatever_its_content_type(client, kind):
    result = client.post("/api/solve?solver=bfs&exit=3,3", data=LOOPS, content_type=kind).json
    assert (result["steps"], result["exit"]) == (4, [3, 3])
    assert "events" not in result


@pytest.mark.parametrize(
    ("query", "body", "status", "cause"),
    [
        ("", "S..\n.E\n...", 400, "Line 2"),
        ("exit=0,0", LOOPS, 400, "(0,0) is on a wall"),
        ("start=one", LOOPS, 400, "not a cell"),
        ("", "S10\n00E", 400, "?wall="),
        ("", "." * 9_000_000, 413, "8 MB"),
    ],
    ids=range(5),
)
def test_a_refusal_is_json_with_the_cause(client, query, body, status, cause):
    reply = client.post(f"/api/solve?{query}", data=body)
    assert reply.status_code == status
    assert cause in reply.json["error"]
