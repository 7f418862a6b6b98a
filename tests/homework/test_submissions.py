import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from sqlalchemy import select, update
from sqlalchemy.exc import DBAPIError

from tests.crowd import Visitor, enrol
from tests.forms import words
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
    assert [
        "Grade 10 / 10 Attempt 2 counts: the best of 3." in words(student.get(receipt))
        for receipt in set(receipts)
    ] == [True] * 3
    assert "earned 2.5" in student.get(receipts[0]).text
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
    school.owner.mark(school.question, student, points="7.25", comment="Secret remark")

    def pages():
        return "".join(student.get(path).text for path in (receipt, school.question, school.course))

    secrets = ["7.25", "Secret remark", 'class="met"', "Yours:"]
    assert [secret for secret in secrets if secret in pages()] == []
    assert (
        student.post(f"{school.question}/checklist", **to_fields(maze_of(PART))).status_code == 403
    )
    clock("2100-01-02T00:00Z")
    assert [secret for secret in secrets if secret in pages()] == secrets


def test_a_regrade_shows_its_changes_first_and_leaves_points_given_by_hand(school):
    first, second = school.student("1", "First"), school.student("2", "Second")
    first.answer(school.question, PART), second.answer(school.question, NONE)
    school.owner.mark(school.question, second, points="4", comment="Good idea")
    easier = GOALS | {"shortest_low": "", "walls_high": "1"}
    school.owner.do(f"{school.question}/edit", prompt="Draw.", points="10", **easier)
    preview = school.owner.finish(f"{school.question}/regrade")
    assert ("First 1" in words(preview), "Second 2" in words(preview)) == (True, False)
    assert school.points() == ["2.5", "4"]
    assert school.owner.post(preview.request.full_path).status_code == 200  # the preview again
    assert school.points() == ["2.5", "4"]
    school.owner.agree(preview)
    assert school.points() == ["10", "4"]
    school.owner.mark(school.question, second, automatic="")
    assert school.points() == ["10", "0"]
    assert "Good idea" in school.owner.get(second.work).text


def test_doing_nothing_and_a_maze_of_another_size_use_no_attempt(school):
    student, trace = school.student(), school.add_question("trace", own="S.\n.E", solver="bfs")
    assert "Nothing has been added" in student.answer(school.question, "S..\n...\n..E").text
    assert "asks for 3 × 3" in student.answer(school.question, "S......#E").text
    assert "Nothing has been added" in student.answer(trace, text="enqueue (0,0)\r\n").text
    assert "Line 3, “push (1.0)”" in student.answer(trace, text="\r\npush (0,0)\r\npush (1.0)").text
    assert school.count(Submission) == 0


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

        replies = pool.map(
            submit,
            [racer] * 12,
            [f"S#{a}\n{b}{c}{d}\n..E" for a, b, c, d in list(product(".#", repeat=4))[:12]],
        )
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
            task.exception()
            for task in list(map(pool.submit, [submit] * 500, visitors, forms, strict=False))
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
    school.owner.mark(school.question, school.student(), points="8")
    school.owner.do(f"{school.question}/edit", prompt="Draw.", points="5", **GOALS)
    assert school.grades()[1][2] == "4"


def test_a_regrade_does_not_hold_an_answer_to_a_solver_it_was_not_asked_for(school):
    question, student = school.add_question("trace", size="4x4"), school.student()
    log = as_text(Method().run(maze_of(student.get(f"{question}/maze/native").text)), "log")
    student.answer(question, text=log)
    school.owner.do(f"{question}/edit", prompt="Trace.", points="10", size="4x4", solver="bfs")
    preview = words(school.owner.finish(f"{question}/regrade"))
    assert "cannot be graded again, and keep their points: 1." in preview
    assert "change no grade" not in preview
    school.regrade(question)
    assert school.grades()[1][2] == "10"


def test_a_length_or_a_doubtful_output_costs_no_attempt(school):
    question = school.add_question("program", own="S...\n.##.\n...#\n#..E")
    school.set_terms(attempts="1")
    student = school.student()
    for text in "Path length: 6", "Trying (0,0)\nTrying (0,1)\nTrying (1,0)\nTrying (2,0)":
        assert student.answer(question, text=text).status_code == 400
    student.answer(question, text="Exploring the maze...\nDestination: (3,3)\nDDRRDR")
    assert school.grades()[1][2] == "10"


def test_a_receipt_gives_no_solution_while_it_could_earn_points(school):
    question, student = school.add_question("program", size="6x6"), school.student()
    school.set_terms(attempts="2")
    receipt = student.answer(question, text="no path").location
    for is_over in False, True:
        page = student.get(receipt).text
        assert ("Replay in the lab" in page, "full diagnosis" in page) == (is_over, is_over)
        student.answer(question, text="RRDD")
