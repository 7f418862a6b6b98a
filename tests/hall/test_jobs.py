import io
import re
import time
import zipfile
from datetime import UTC, datetime
from itertools import count

import pytest
from sqlalchemy import insert, select, update

from tests.crowd import Visitor, enrol
from tests.school import FULL, School
from tests.servers import Server, new_app
from webapp.course.database import migrate
from webapp.course.models import Grade, Job, JobPart, Submission
from webapp.pool.calls import Crash
from webapp.tutor.questions.kind import blank_task
from webapp.web.job_kinds import next_step

pytestmark = pytest.mark.hall


def add_attempts(school, students, each):
    """All different: attempt n has a wall for each bit of n. Graded before the question changed."""
    work = []
    for id, (student, attempt) in enumerate(((s, a) for s in students for a in range(each)), 1):
        cells = "S" + f"{id:014b}".replace("0", ".").replace("1", "#") + "E"
        work.append(
            {"id": id, "receipt": f"r{id}", "student_id": student, "attempt": attempt + 1}
            | {"question_id": 1, "submitted_at": datetime.now(UTC)}
            | {"task": blank_task({"size": [4, 4]})}
            | {"answer": {"maze": "\n".join(re.findall("....", cells))}}
        )
    grades = [{"submission_id": w["id"], "credit": 0.5, "version": 1, "feedback": {}} for w in work]
    with school.engine.begin() as connection:
        connection.execute(insert(Submission), work)
        connection.execute(insert(Grade), grades)


def job_now(school):
    with school.engine.connect() as connection:
        return connection.execute(select(Job.done, Job.state)).one()


def wait_until(holds):
    end = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.05)


def test_a_regrade_of_9000_attempts_shows_progress_and_outlives_its_server(tmp_path):
    app = new_app(database_url=f"sqlite:///{tmp_path}/mazetrace.sqlite3")
    migrate(app.extensions["engine"])
    school = School(app)
    add_attempts(school, enrol(school, 300), 30)
    school.owner.do(
        f"{school.question}/edit", prompt="Draw.", points="10", size="4x4", walls_low="7"
    )

    with Server(tmp_path, "--data-dir", str(tmp_path), WEB_CONCURRENCY="2") as server:
        owner = Visitor(server.port)
        owner.cookies["mazetrace"] = school.owner.client.get_cookie("mazetrace").value
        page = owner.request(f"{school.question}/regrade").location
        wait_until(lambda: job_now(school).done > 1000)  # with nobody watching
        assert owner.request(f"{school.question}/regrade").location == page
        assert re.search(r'<progress value="\d+" max="9000"', owner.request(page).text)
    assert job_now(school).state == "running"

    with Server(tmp_path, "--data-dir", str(tmp_path), WEB_CONCURRENCY="2"):
        wait_until(lambda: job_now(school).state == "finished")
    preview = school.owner.finish(page)
    assert school.owner.get(f"{school.question}/regrade").location == preview.request.full_path
    with school.engine.connect() as connection:
        assert set(connection.scalars(select(Grade.credit))) == {0.5}
    assert school.owner.agree(preview).status_code == 302
    with school.engine.connect() as connection:
        credits = dict(connection.execute(select(Grade.submission_id, Grade.credit)).all())
    assert credits == {id: float(id.bit_count() >= 7) for id in range(1, 9001)}
    school.engine.dispose()


def test_a_zip_made_in_steps_holds_everyone_once_and_is_its_makers_alone(school):
    add_attempts(school, enrol(school, 450), 1)
    page = school.owner.get(f"{school.course}/work.zip").location
    assert "/jobs/" in page
    names = zipfile.ZipFile(io.BytesIO(school.owner.finish(page).data)).namelist()
    assert sorted(name for name in names if "/" in name) == sorted(
        f"work/s{n}-{n + 1}.txt" for n in range(450)
    )
    assert len(names) == 454
    assistant = school.staff("assistant")
    assert assistant.get(page).status_code == 404
    assert assistant.get(f"{school.course}/work.zip?job={page.split('/')[-1]}").status_code == 302


def test_a_jobs_copy_of_the_work_goes_with_a_removed_student_or_after_an_hour(school):
    student, foreman = school.student(), school.app.extensions["foreman"]
    student.answer(school.question, FULL)
    result = school.owner.finish(f"{school.course}/work.zip").request.full_path
    assert (foreman.take_a_turn(), school.owner.get(result).status_code) == (60, 200)
    with school.engine.begin() as connection:
        connection.execute(update(Job).values(touched_at=datetime(2020, 1, 1, tzinfo=UTC)))
    assert school.owner.get(f"{school.course}/jobs/{result.split('=')[-1]}").status_code == 404
    assert (foreman.take_a_turn(), school.count(JobPart)) == (None, 0)

    school.owner.finish(f"{school.course}/work.zip")
    assert school.count(JobPart) == 1
    school.owner.do(f"{school.people}/ticked", do="remove", student=student.id)
    assert school.count(JobPart) == 0


@pytest.mark.parametrize(("failures", "state"), [(2, "finished"), (3, "failed")])
def test_a_step_is_tried_three_times_before_its_job_fails(school, monkeypatch, failures, state):
    def step(job):
        if next(tries) < failures:
            raise Crash
        return next_step(job)

    tries = count()
    add_attempts(school, enrol(school, 201), 1)
    page = school.owner.get(f"{school.course}/work.zip").location
    monkeypatch.setattr("webapp.web.foreman.next_step", step)
    while school.app.extensions["foreman"].take_a_turn() == 0:
        pass
    assert job_now(school).state == state
    assert ("could not be finished" in school.owner.get(page).text) == (state == "failed")


def test_grades_made_for_an_earlier_version_of_a_question_are_not_applied(school):
    school.student().answer(school.question, FULL)
    edit = {"prompt": "Draw.", "points": "10", "size": "3x3"}
    school.owner.do(f"{school.question}/edit", **edit, walls_low="5")
    preview = school.owner.finish(f"{school.question}/regrade")
    school.owner.do(f"{school.question}/edit", **edit, walls_low="1")
    assert "changed again" in school.owner.finish(school.owner.agree(preview).location).text
    assert school.points() == ["10"]
