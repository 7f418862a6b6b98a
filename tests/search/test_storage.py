"""An exam table's columns, beside arrays that are kept as the textbooks keep them."""

import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mazes import mazes, solve
from webapp.maze.grid import show
from webapp.search import table
from webapp.search.method import Method
from webapp.search.storage import Storage


def changes_and_rows(maze, storage, **options):
    changes = [event for event in solve(maze, **options)["events"] if event["op"] != "mark"]
    return changes, table.whole(Method.parse(options), maze, storage)


def listed(slots):
    return " ".join(f"{index}:{text}" for index, text in slots)


@given(mazes(side=5), st.sampled_from(["dfs", "dfs-frontier"]))
def test_a_stack_in_an_array(maze, solver):
    array, top = {}, -1
    for event, row in zip(*changes_and_rows(maze, Storage("array"), solver=solver), strict=True):
        top += 1 if event["op"] == "push" else -1
        if event["op"] == "push":
            array[top] = show(event["cell"])
        assert row.columns == [top, listed((at, array[at]) for at in range(top + 1))]


@given(mazes(side=5))
def test_a_queue_in_an_array_whose_pre_leads_back_along_the_path(maze):
    array, front = [], -1
    for event, row in zip(*changes_and_rows(maze, Storage("array"), solver="bfs"), strict=True):
        if event["op"] == "push":
            array.append((event["cell"], row.columns[2]))
        else:
            front += 1
        waiting = ((at, show(array[at][0])) for at in range(front + 1, len(array)))
        assert row.columns[:2] + row.columns[3:] == [front, len(array) - 1, listed(waiting)]
    for path in solve(maze, solver="bfs")["paths"]:
        at = len(array) - 1
        for cell in reversed(path):
            found, at = array[at]
            assert found == cell
        assert at == -1


@given(mazes(side=6), st.integers(2, 6))
def test_a_circular_queue_wraps_and_its_table_ends_at_an_overflow(maze, size):
    changes, rows = changes_and_rows(maze, Storage("ring", size), solver="bfs")
    ring, front, rear = [None] * size, 0, 0
    for event, row in zip(changes, rows, strict=False):
        is_full = event["op"] == "push" and (rear + 1) % size == front
        if event["op"] == "pop":
            front = (front + 1) % size
        elif not is_full:
            ring[rear], rear = show(event["cell"]), (rear + 1) % size
        places = [(front + n) % size for n in range((rear - front) % size)]
        assert row.columns == [front, rear, listed((at, ring[at]) for at in places)]
        assert row.action.endswith("overflow") == is_full
    assert rows[-1].action.endswith("overflow") == (solve(maze, solver="bfs")["peak"] >= size)


@given(mazes(side=6, costs=[1, 1, 2, 5]))
def test_a_binary_heap_sifts_as_the_textbook_does(maze):
    heap = []
    for event, row in zip(*changes_and_rows(maze, Storage("heap"), solver="astar"), strict=True):
        if event["op"] == "push":
            heap.append((event["f"], event["entry"], show(event["cell"])))
            at = len(heap) - 1
            while at and heap[at] < heap[parent := (at - 1) // 2]:
                heap[at], heap[parent], at = heap[parent], heap[at], parent
        else:
            heap[0], at = heap[-1], 0
            heap.pop()
            while (
                least := min(
                    range(len(heap))[2 * at + 1 : 2 * at + 3], key=heap.__getitem__, default=None
                )
            ) and heap[least] < heap[at]:
                heap[at], heap[least], at = heap[least], heap[at], least
        texts = (f"{cell}={key}" for key, _entry, cell in heap)
        assert (row.columns[0], row.columns[1].replace("| ", "")) == (len(heap), " ".join(texts))
        assert row.columns[1].count("|") == max(0, len(heap).bit_length() - 1)


@pytest.mark.parametrize(
    ("options", "heads", "last"),
    [
        (
            ["--solver", "iddfs"],
            "Step|Action|Bound|Stack, top last",
            "push (0,2)|2|[(0,0) (0,1) (0,2)]",
        ),
        (
            ["--solver", "bidirectional", "--storage", "ring", "--capacity", "3"],
            "Step|Action|front|rear|The start's queue, front first|front|rear|The exit's queue, front first",
            "dequeue (0,2)|1|2|[1:(0,1)]|1|1|[]",
        ),
    ],
)
def test_the_command_prints_the_bound_and_both_queues(run, options, heads, last):
    rows = list(csv.reader(run("solve", b"S.E", "--table", *options)[1].splitlines()))
    assert ("|".join(rows[0]), "|".join(rows[-1][1:])) == (heads, last)


def test_a_worksheet_has_the_columns_blank_and_says_their_rule(client):
    query = "size=4x4&seed=a&count=1&rows=5&solver=bfs&storage=ring&capacity=4"
    sheet, key = (client.get(f"/worksheets/{part}?{query}").text for part in ("sheets", "key"))
    assert re.findall(r"<th[^>]*>(\w+)</th>", sheet) == ["Step", "Action", "front", "rear"]
    assert "<tr><td>5</td>" + "<td></td>" * 4 in sheet
    assert "(rear + 1) % 4 = front" in sheet
    assert "<td>0</td><td>1</td><td>0:(" in key
    assert "storage=ring&amp;capacity=4" in key
    assert "from 2 to 64" in client.get(f"/worksheets/key?{query}00").text
