import re

from tests.mazes import maze_of, room
from webapp.web.links import Source


def export(client, path, maze, **options):
    return client.post(f"/export/{path}", data={"link": Source.of(maze).query(**options)})


def test_the_table_has_step_action_and_contents(client):
    assert export(client, "table.csv", maze_of("S.\n.E"), solver="bfs").data.decode(
        "utf-8-sig"
    ).splitlines() == [
        'Step,Action,"Queue, front first"',
        '1,"enqueue (0,0)","[(0,0)]"',
        '2,"dequeue (0,0)",[]',
        '3,"enqueue (0,1)","[(0,1)]"',
        '4,"enqueue (1,0)","[(0,1) (1,0)]"',
        '5,"dequeue (0,1)","[(1,0)]"',
        '6,"enqueue (1,1)","[(1,0) (1,1)]"',
    ]
    assert (
        "1:(0,0)R 2:(0,1)D" in export(client, "table", maze_of("S.\n.E"), solver="footprint").text
    )


def test_a_table_too_long_to_be_of_use_is_refused(client):
    assert "too long for a table" in export(client, "table.csv", room(200), solver="bfs").text


def test_the_trace_downloads_as_the_public_json(client):
    assert export(client, "trace.json", maze_of("SE")).json["events"][0]["op"] == "push"


def test_a_deep_stack_is_abridged_and_not_refused(client):
    rows = export(client, "table.csv", room(49), order="RLDU").text.splitlines()
    assert len(rows) == 1 + 49 * 49
    assert re.search(r'"\[\(0,0\) .* \(0,24\) … 2351 more … \(48,24\) .* \(48,48\)\]"', rows[-1])
    assert "more" not in export(client, "table.csv", room(21), order="RLDU").text


def test_a_table_with_a_planted_fault_is_headed_as_one(client):
    for path in "table", "table.csv":
        text = export(client, path, room(3), solver="bfs", fault="stack-for-queue").text
        assert "BFS with a fault: A stack is used for the queue" in text
        assert "the oldest entry leaves first" not in text
