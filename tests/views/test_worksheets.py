import html
import re

import pytest

from webapp.maze.generate import GENERATORS

QUERY = "gen=scatter&size=5x5&seed=quiz&count=25&rows=20&solver=bfs"


def mazes(text):
    return re.findall(r'class="walls" d="([^"]*)"', text)


def test_every_sheet_differs_and_the_key_has_the_same_mazes(client):
    sheets, key = (client.get(f"/worksheets/{part}?{QUERY}").text for part in ("sheets", "key"))
    assert len(set(mazes(sheets))) == 25
    assert mazes(key) == mazes(sheets)
    assert "dequeue (0,0)" in key
    assert "dequeue (" not in sheets
    assert "seed=quiz+1" not in sheets


def test_a_keys_link_replays_its_own_maze(client):
    key = client.get(f"/worksheets/key?{QUERY}").text
    link = html.unescape(re.findall(r'href="http[^"?]*\?([^"]*)"', key)[6])
    assert mazes(client.post("/export/table", data={"link": link}).text) == [mazes(key)[6]]


def test_a_request_that_cannot_be_met_keeps_the_form(client):
    reply = client.get(f"/worksheets/sheets?{QUERY.replace('5x5', '2x2')}")
    assert "Choose a larger size" in reply.text
    assert 'value="2x2"' in reply.text


def test_the_key_numbers_its_rows_as_the_sheet_does(client):
    query = "size=5x5&seed=a&count=1&rows=30&solver=all-paths"
    sheet, key = (
        re.findall(r"<tr><td>(\d+)</td>", client.get(f"/worksheets/{part}?{query}").text)
        for part in ("sheets", "key")
    )
    assert len(key) > 20
    assert key == sheet[: len(key)]


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ("solver=astar", ["Seed: quiz 1", "Manhattan", "the oldest entry leaves first", "(1,2)=5"]),
        ("solver=greedy&preset=horowitz", ["Chebyshev"]),
        ("solver=footprint", ["3:(1,2)R"]),
    ],
)
def test_a_sheet_says_all_that_is_needed_to_fill_it_in_or_print_it_again(client, options, needed):
    text = client.get(f"/worksheets/sheets?size=5x5&seed=quiz+1&count=1&rows=9&{options}").text
    assert [words for words in needed if words not in text] == []


@pytest.mark.parametrize("kind", GENERATORS)
def test_every_kind_of_maze_fills_a_class_at_the_forms_own_size(client, kind):
    text = client.get(f"/worksheets/sheets?gen={kind}&size=5x5&seed=a&count=30&rows=9").text
    assert len(set(re.findall(r'<svg class="maze".*?</svg>', text, re.DOTALL))) == 30
