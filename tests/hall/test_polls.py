import re

import pytest

from tests.forms import words
from tests.mazes import LOOPS, maze_of
from tests.school import Browser
from webapp.course.models import Vote
from webapp.web.links import Source

pytestmark = pytest.mark.hall

LINK = Source.of(maze_of(LOOPS)).query(solver="bfs")


@pytest.fixture
def room(school):
    return school.owner.do("/polls", link=LINK, step="4").split("/")[-1]


def phone(school, room):
    browser = Browser(school.app)
    browser.get(f"/p/{room.upper()}")
    return browser


def test_a_browser_has_one_vote_which_it_can_change_until_the_reveal(school, room):
    voter = phone(school, room)
    for cell in "2,1", "1,2":
        assert f"vote for ({cell}) is in" in voter.post(f"/p/{room}/vote", poll="1", cell=cell).text
    assert school.count(Vote) == 1
    school.owner.do(f"/polls/{room}", poll="1", do="reveal")
    assert re.search(
        r"not counted. It is \(1,2\). You chose \(1,2\)",
        words(voter.post(f"/p/{room}/vote", poll="1", cell="2,1")),
    )
    assert "needs cookies" in Browser(school.app).post(f"/p/{room}/vote", poll="1", cell="2,1").text


def test_before_the_reveal_nothing_gives_away_the_answer_or_the_votes(school, room):
    voter = phone(school, room)
    voter.post(f"/p/{room}/vote", poll="1", cell="2,1")
    screen = school.owner.get(f"/polls/{room}").text
    assert "Votes: 1" in screen
    assert not re.search(
        r"1, ?2|2, ?1", screen.split("<main>")[1].split('<div class="joining">')[0]
    )
    assert "1,2" not in phone(school, room).get(f"/p/{room}").text
    assert b'"length": 4,' in voter.post(f"/p/{room}/run").data
    assert b"maze=" not in voter.post(f"/p/{room}/run").data


def test_both_rounds_are_shown_with_the_misconception_behind_a_wrong_cell(school, room):
    voters = [phone(school, room) for _ in range(4)]
    for poll, cells, then in ("1", "2,1 2,1 2,1 1,2", "again"), ("2", "1,2 1,2 2,1 1,2", "reveal"):
        for voter, cell in zip(voters, cells.split(), strict=True):
            voter.post(f"/p/{room}/vote", poll=poll, cell=cell)
        school.owner.do(f"/polls/{room}", poll=poll, do=then)
    assert re.search(
        r"\(1,2\) ✓ Correct 1 25% 3 75% \(2,1\) .*A stack is used for the queue. 3 75% 1 25%",
        words(school.owner.get(f"/polls/{room}")),
    )


def test_a_tap_on_an_old_question_is_not_a_vote_on_the_new_one(school, room):
    voter = phone(school, room)
    assert voter.get(f"/p/{room}/status?seen=1-1").status_code == 204
    assert school.owner.do("/polls", link=LINK, step="5").endswith(room)
    assert "enqueued next" in voter.get(f"/p/{room}/status?seen=1-1").text
    assert "not counted" in voter.post(f"/p/{room}/vote", poll="1", cell="1,2").text
    assert school.count(Vote) == 0


def test_a_finished_search_has_nothing_to_ask(school):
    assert "search is over" in school.owner.post("/polls", link=LINK, step="").text
