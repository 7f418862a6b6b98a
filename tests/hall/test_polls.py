import json
import re
from base64 import b64decode
from datetime import UTC, datetime, timedelta

import pytest

from tests.forms import form_with, words
from tests.lessons import own_lesson, scene_ids
from tests.mazes import LOOPS, maze_of
from tests.mazes import room as open_room
from tests.school import Browser
from webapp.course.models import Room, Vote
from webapp.tutor.lessons.drawing import spelt
from webapp.web.links import Source

pytestmark = pytest.mark.hall

LINK = Source.of(maze_of(LOOPS)).query(solver="bfs")
JSON = {"Accept": "application/json"}


@pytest.fixture
def room(school):
    return school.owner.do("/polls", link=f"{LINK}&step=4").split("/")[-1]


def phone(school, room):
    browser = Browser(school.app)
    browser.get(f"/p/{room.upper()}")
    return browser


def vote(voter, room, poll, answer):
    return voter.post(f"/p/{room}/vote", JSON, poll=poll, answer=answer).json


def head_of(scene):
    return json.loads(b64decode(scene["lab"]["runs"][0]).split(b"\n")[0])


def test_a_browser_has_one_vote_which_it_can_change_until_the_reveal(school, room):
    voter = phone(school, room)
    for cell in "2,1", "1,2":
        assert f"({cell}) Your vote is in" in words(vote(voter, room, 1, cell)["receipt"])
    assert "outside the maze" in vote(voter, room, 1, "9,9")["error"]
    assert school.count(Vote) == 1
    school.owner.post(f"/polls/{room}", poll="1", do="reveal")
    assert "not counted" in vote(voter, room, 1, "2,1")["error"]
    assert 'data-answer="1,2"' in voter.get(f"/p/{room}").text
    assert "Right." in voter.post(f"/p/{room}/scene", poll="1", answer="1,2").json["ask"]
    assert "needs cookies" in vote(Browser(school.app), room, 1, "2,1")["error"]


def test_before_the_reveal_nothing_gives_away_the_answer_or_the_votes(school, room):
    voter = phone(school, room)
    vote(voter, room, 1, "2,1")
    screen = school.owner.post(f"/polls/{room}").json
    asking = voter.post(f"/p/{room}/scene", poll="1", answer="2,1").json
    assert "Votes: 1" in screen["ask"]
    assert "(2,1)" not in screen["ask"]
    assert "1,2" not in phone(school, room).get(f"/p/{room}").text
    for scene in screen, asking:
        assert not re.search(r"\(1,2\)|Right|Correct", scene["story"] + scene["ask"])
        assert not scene["lab"].keys() & {"right", "votes"}
        head = head_of(scene)
        assert (head["length"], head["link"], head["containers"][0]["ends"]) == (4, None, [])
        assert not head.keys() & {"pathLength", "cost", "explored"}


def test_a_priority_queue_is_not_sorted_or_labelled_until_the_reveal(school):
    link = Source.of(maze_of("S5..\n2.#.\n3..E")).query(solver="astar", step=7, storage="heap")
    screen = school.owner.do("/polls", link=link)
    asking = school.owner.post(screen).json
    assert "storage" not in asking["lab"]["views"]
    assert head_of(asking)["containers"][0].items() >= {"byArrival": True, "ends": []}.items()
    revealed = school.owner.post(screen, poll="1", do="reveal").json
    assert head_of(revealed)["containers"][0]["ends"] == ["next"]


def test_both_rounds_are_shown_with_the_misconception_behind_a_wrong_cell(school, room):
    voters = [phone(school, room) for _ in range(4)]
    for poll, cells, then in ("1", "2,1 2,1 2,1 1,2", "again"), ("2", "1,2 1,2 2,1 1,2", "reveal"):
        for voter, cell in zip(voters, cells.split(), strict=True):
            vote(voter, room, poll, cell)
        screen = school.owner.post(f"/polls/{room}", poll=poll, do=then).json
    assert re.search(
        r"\(1,2\) ✓ Correct 1 25% 3 75% \(2,1\) .*A stack is used for the queue. 3 75% 1 25%",
        words(screen["ask"]),
    )


def test_the_reveal_accounts_for_every_vote(school):
    screen = school.owner.do("/polls", link=Source.of(open_room(5)).query(step=1))
    room, cells = screen.split("/")[-1], [f"{n // 5},{n % 5}" for n in range(5, 17)]
    for cell in [*cells, "4,4", "4,4"]:
        vote(phone(school, room), room, 1, cell)
    revealed = school.owner.post(screen, poll="1", do="reveal").json
    table = words(revealed["ask"])
    assert sum(map(int, re.findall(r"(\d+) \d+%", table))) == 14
    assert "Total 14" in table
    assert [cell for cell in cells if f"({cell})" not in table] == []
    assert sum(count for _cell, count in revealed["lab"]["votes"]) == 14


def test_a_tap_on_an_old_question_is_not_a_vote_on_the_new_one(school, room):
    voter = phone(school, room)
    assert voter.get(f"/p/{room}/status?seen=1-1").status_code == 204
    assert school.owner.do("/polls", link=f"{LINK}&step=5").endswith(room)
    assert 'data-state="2-1"' in voter.get(f"/p/{room}/status?seen=1-1").text
    assert "enqueued next" in voter.post(f"/p/{room}/scene").json["ask"]
    assert "not counted" in vote(voter, room, 1, "1,2")["error"]
    assert school.count(Vote) == 0


def test_coming_back_from_the_lab_finds_the_round_still_open(school, room):
    vote(phone(school, room), room, 1, "2,1")
    assert "still open, and a new question will close it. Votes: 1" in words(
        school.owner.get("/polls")
    )
    screen = school.owner.do("/polls", link=f"{LINK}&step=4")
    assert "Votes: 1" in school.owner.post(screen).json["ask"]


def test_a_finished_search_has_nothing_to_ask(school):
    assert "search is over" in school.owner.post("/polls", link=LINK).text


class Lecture:
    def __init__(self, school, name):
        self.school, self.name = school, name
        self.ids = scene_ids(school.owner.get(f"/lessons/{name}"))

    def show(self, number, **form):
        path = f"/polls/lessons/{self.name}"
        return self.school.owner.post(path, scene=self.ids[number - 1], **form).json

    def ask(self, number):
        asking = self.show(number, do="ask")
        return re.search('id="code">(\\w+)', asking["ask"])[1].lower(), asking["poll"]


def test_every_kind_of_question_goes_to_one_room_and_is_kept_with_the_lesson(school, clock):
    lecture = Lecture(school, own_lesson(school.owner))
    long_way, straight = (spelt(maze_of(rows)) for rows in ("S#E\n.#.\n...", "S.E\n.#.\n..."))
    rounds = {
        2: (["0,1", "1,0"], r"\(0,1\) ✓ Correct 1 50% \(1,0\) Down is second. 1 50%"),
        3: (["4", "５", "5.0"], "4 ✓ Correct 1 33% 5 That is the path's cells.* 2 67%"),
        4: (["0", "0"], "A queue Not so. 2 100% B. A stack ✓ Correct 0 0%"),
        5: ([long_way, straight], "Meets every goal ✓ Correct 1 50% .*Not met: Steps.* 1 50%"),
    }
    codes = set()
    for number, (answers, table) in rounds.items():
        room, poll = lecture.ask(number)
        codes.add(room)
        voter = phone(school, room)
        sent = voter.get(f"/p/{room}").text + voter.post(f"/p/{room}/scene").text
        assert not re.search(f"SECRET|EXPLAINED|Not so|Down is|{lecture.name}", sent)
        for answer in answers:
            assert "receipt" in vote(phone(school, room), room, poll, answer)
        assert re.search(table, words(lecture.show(number, do="reveal", poll=poll)["ask"]))
        assert "SECRET" not in voter.post(f"/p/{room}/scene").text
    assert len(codes) == 1

    clock((datetime.now(UTC) + timedelta(hours=13)).isoformat())
    assert lecture.ask(2)[0] not in codes
    assert (school.count(Room), school.count(Vote)) == (1, 0)
    kept = words(school.owner.get(f"/teach/lessons/{lecture.name}/results"))
    assert [table for _answers, table in rounds.values() if not re.search(table, kept)] == []


def test_a_round_stays_open_while_the_lecture_goes_on_and_a_repeated_click_does_nothing(school):
    lecture = Lecture(school, "queue")
    room, poll = lecture.ask(2)
    vote(phone(school, room), room, poll, "1,0")
    assert lecture.show(3)["poll"] is None
    assert not lecture.show(2, do="peek")["isOpen"]  # which leaves the round open
    assert lecture.ask(2) == (room, poll)
    assert "Votes: 1" in lecture.show(2)["ask"]
    second = [lecture.show(2, do="again", poll=poll)["poll"] for _click in "12"]
    assert second == [poll + 1] * 2
    assert lecture.show(2, do="reveal", poll=poll)["isOpen"]  # from a tab that is behind
    assert not lecture.show(2, do="reveal", poll=poll + 1)["isOpen"]
    next_class = lecture.show(2)
    assert (next_class["isOpen"], "Correct" in next_class["ask"]) == (True, False)


def test_a_round_that_the_bell_cut_short_is_kept_too(school, clock):
    lecture = Lecture(school, "queue")
    room, poll = lecture.ask(2)
    vote(phone(school, room), room, poll, "1,0")
    clock((datetime.now(UTC) + timedelta(hours=13)).isoformat())
    assert "(1,0) ✓ Correct 1" in words(school.owner.get("/teach/lessons/queue/results"))


def test_the_screen_keeps_to_the_key_that_the_phones_have_though_the_lesson_is_edited(school):
    lecture = Lecture(school, own_lesson(school.owner))
    _room, poll = lecture.ask(4)
    form = form_with(school.owner.get(f"/teach/lessons/{lecture.name}?scene=4"), "maze")
    assert school.owner.send(form, right0="on", right1=[]).status_code == 302
    assert "A stack ✓ Correct" in words(lecture.show(4, do="reveal", poll=poll)["ask"])


def test_a_code_is_read_however_it_is_typed(school, room):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.upper())
    for typed in f" {room[:2]}-{room[2:].upper()} ", wide:
        page = Browser(school.app).get(f"/p?code={typed}", follow_redirects=True)
        assert (page.status_code, "data-votes" in page.text) == (200, True)
