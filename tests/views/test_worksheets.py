import html
import re

QUERY = "gen=scatter&size=5x5&seed=quiz&count=25&rows=20&solver=bfs"


def mazes(text):
    return re.findall(r'class="walls" d="([^"]*)"', text)


def test_every_sheet_differs_and_the_key_has_the_same_mazes(client):
    sheets, key = (client.get(f"/worksheets/{part}?{QUERY}").text for part in ("sheets", "key"))
    assert len(set(mazes(sheets))) == 25
    assert mazes(key) == mazes(sheets)
    assert "dequeue (0,0)" in key
    assert "dequeue" not in sheets
    assert "seed=quiz+1" not in sheets


def test_a_keys_link_replays_its_own_maze(client):
    key = client.get(f"/worksheets/key?{QUERY}").text
    link = html.unescape(re.findall(r'href="http[^"?]*\?([^"]*)"', key)[6])
    assert mazes(client.post("/export/table", data={"link": link}).text) == [mazes(key)[6]]


def test_a_request_that_cannot_be_met_keeps_the_form(client):
    reply = client.get(f"/worksheets/sheets?{QUERY.replace('5x5', '2x2')}")
    assert "Choose a larger size" in reply.text
    assert 'value="2x2"' in reply.text
