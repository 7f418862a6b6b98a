import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update
from sqlalchemy.exc import DBAPIError

from tests.crowd import Visitor, enrol
from tests.mazes import maze_of
from tests.school import FULL, GOALS, NONE, PART
from tests.servers import Server
from webapp.course.models import Grade, Submission
from webapp.maze.drawing import to_fields
from webapp.search.method import Method
from webapp.tutor.checking.outputs import as_text

pytestmark = pytest.mark.homework


def test_the_best_attempt_counts_and_each_is_kept(school):
    student = school.student()
    receipts = [student.answer(school.question, maze).location for maze in (PART, FULL, NONE)]
    assert [" / 10" in student.get(receipt).text for receipt in set(receipts)] == [True] * 3
    assert "2.5 / 10" in student.get(receipts[0]).text
    assert school.grades()[1][2] == "10"


def test_a_retry_gives_the_same_receipt_even_after_the_deadline(school, clock):
    school.set_terms(due_at="2100-01-01T12:00", attempts="1")
    student = school.student()
    first = student.answer(school.question, FULL).location
    clock("2100-01-02T00:00Z")
    assert student.answer(school.question, FULL).location == first
    assert school.count(Submission) == 1


def test_an_unreadable_answer_or_a_changed_question_costs_no_attempt(school):
    school.set_terms(attempts="1")
    student = school.student()
    assert (
        student.answer(school.question, size="3x3", cells="1", start="0,0", exit="1,1").status_code
        == 400
    )
    assert (
        "has changed"
        in student.post(school.question, task="older", **to_fields(maze_of(FULL))).text
    )
    assert student.answer(school.question, PART).status_code == 303
    assert "all your attempts" in student.answer(school.question, FULL).text
    school.owner.do(student.work, attempts="1")
    assert student.answer(school.question, FULL).status_code == 303


def test_the_database_itself_refuses_to_change_a_submission(school):
    school.student().answer(school.question, FULL)
    with pytest.raises(DBAPIError, match="final"), school.engine.begin() as connection:
        connection.execute(update(Submission).values(attempt=9))
    assert "cannot be deleted" in school.owner.post(f"{school.assignment}/delete").text
    assert "cannot be deleted" in school.owner.post(f"{school.question}/edit", delete="").text


def test_a_failing_write_gives_an_error_and_no_receipt(school):
    student = school.student()
    with school.engine.begin() as connection:
        connection.exec_driver_sql(
            "ALTER TABLE grade ADD COLUMN never INTEGER DEFAULT 0 CHECK (never = 1)"
        )
    reply = student.answer(school.question, FULL)
    assert (reply.status_code, reply.location) == (503, None)
    assert school.count(Submission) == 0


def test_withheld_feedback_is_nowhere_until_the_assignment_closes(school, clock):
    school.set_terms(due_at="2100-01-01T12:00", feedback="later")
    student = school.student()
    receipt = student.answer(school.question, PART).location
    school.owner.do(student.work, question="1", points="7.25", reason="Secret remark")

    def pages():
        return "".join(student.get(path).text for path in (receipt, school.question, school.course))

    secrets = ["2.5 / 10", "7.25", "Secret remark", 'class="met"', "Yours:"]
    assert [secret for secret in secrets if secret in pages()] == []
    assert (
        student.post(f"{school.question}/checklist", **to_fields(maze_of(PART))).status_code == 403
    )
    clock("2100-01-02T00:00Z")
    assert [secret for secret in secrets if secret in pages()] == secrets


def test_a_regrade_shows_its_changes_first_and_leaves_points_given_by_hand(school):
    first, second = school.student("1", "First"), school.student("2", "Second")
    first.answer(school.question, PART), second.answer(school.question, NONE)
    assert "is needed" in school.owner.post(second.work, question="1", points="4").text
    school.owner.do(second.work, question="1", points="4", reason="Good idea")
    school.owner.do(
        f"{school.question}/edit",
        prompt="Draw.",
        points="10",
        **GOALS | {"shortest_low": "4", "anyway": "on"},
    )
    preview = school.owner.get(f"{school.question}/regrade").text
    assert ("First" in preview, "Second" in preview) == (True, False)
    assert [row[2] for row in school.grades()[1:]] == ["2.5", "4"]
    assert "changed again" in school.owner.post(f"{school.question}/regrade", version="1").text
    school.owner.do(f"{school.question}/regrade", version="2")
    assert [row[2] for row in school.grades()[1:]] == ["10", "4"]
    school.owner.do(second.work, question="1", reason="Withdrawn")
    assert school.grades()[2][2] == "0"
    assert "Good idea" in school.owner.get(second.work).text


def test_goals_that_no_known_maze_meets_are_not_published_unawares(school):
    impossible = {
        "size": "25x25",
        "walls_high": "0",
        "solvable_low": "0",
        "prompt": "?",
        "points": "1",
    }
    assert "Save anyway" in school.owner.post(f"{school.assignment}/new/design", **impossible).text
    school.set_terms(do="unpublish")
    school.add_question("design", **impossible)
    assert "has a warning" in school.owner.post(school.assignment, title="T", do="publish").text
    assert school.student().get(school.question).status_code == 404


def test_simultaneous_requests_cannot_pass_the_limit_or_double_a_submission(
    school, database_url, tmp_path
):
    school.set_terms(attempts="2")
    racer, clicker = enrol(school, 2)
    with Server(tmp_path, DATABASE_URL=database_url) as server, ThreadPoolExecutor(12) as pool:
        together = threading.Barrier(12)

        def submit(student, maze):
            visitor = Visitor(server.port).be(school, student)
            form = visitor.prepare(school.question, maze)
            together.wait()
            return visitor.request(school.question, form)

        replies = pool.map(submit, [racer] * 12, [f"S{'.' * n}E" for n in range(12)])
        assert sorted(reply.status for reply in replies) == [303] * 2 + [400] * 10
        assert len({reply.location for reply in pool.map(submit, [clicker] * 12, [FULL] * 12)}) == 1
    assert school.count(Submission) == 3


def test_every_receipt_survives_the_server_being_killed_in_a_burst(school, database_url, tmp_path):
    students, receipts = enrol(school, 500), []
    with Server(tmp_path, DATABASE_URL=database_url) as server, ThreadPoolExecutor(24) as pool:
        visitors = [Visitor(server.port).be(school, student) for student in students]
        forms = list(pool.map(lambda visitor: visitor.prepare(school.question, FULL), visitors))

        def submit(visitor, form):
            receipts.append((visitor, visitor.request(school.question, form).location))
            if len(receipts) >= 200:
                server.kill()

        failures = [
            task.exception() for task in list(map(pool.submit, [submit] * 500, visitors, forms))
        ]
    assert 200 <= len(receipts) < 500
    assert any(failures)
    with Server(tmp_path, port=server.port, DATABASE_URL=database_url):
        assert all("10 / 10" in visitor.request(receipt).text for visitor, receipt in receipts)
    with school.engine.connect() as connection:
        assert set(connection.scalars(select(Submission.id))) == set(
            connection.scalars(select(Grade.submission_id))
        )


def test_points_given_by_hand_keep_their_share_when_the_question_is_reweighted(school):
    school.owner.do(school.student().work, question="1", points="8", reason="Good")
    school.owner.do(f"{school.question}/edit", prompt="Draw.", points="5", **GOALS)
    assert school.grades()[1][2] == "4"


def test_a_regrade_does_not_hold_an_answer_to_a_solver_it_was_not_asked_for(school):
    question, student = school.add_question("trace", size="4x4"), school.student()
    log = as_text(Method().run(maze_of(student.get(f"{question}/maze/native").text)), "log")
    student.answer(question, text=log)
    school.owner.do(f"{question}/edit", prompt="Trace.", points="10", size="4x4", solver="bfs")
    school.owner.do(f"{question}/regrade", version="2")
    assert school.grades()[1][2] == "10"
