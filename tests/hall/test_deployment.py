import json
import os
import re
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.crowd import Visitor
from tests.forms import hidden
from tests.hall import costly
from tests.postgres import Postgres
from tests.school import FULL, PASSWORD, School
from tests.servers import Server, new_app
from webapp.app import ROOT
from webapp.course.database import migrate

pytestmark = pytest.mark.hall


def from_procfile(folder, **environment):
    line = (ROOT / "Procfile").read_text().removeprefix("web:").replace("0.0.0.0", "127.0.0.1")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return Server(folder, command=["sh", "-c", line], PATH=path, WEB_CONCURRENCY="1", **environment)


def behind_proxy(server):
    visitor = Visitor(server.port)
    visitor.headers = {"Host": "mazes.example.org", "X-Forwarded-Proto": "https"}
    return visitor


def test_with_no_database_the_procfile_serves_lectures_and_writes_nothing(tmp_path):
    with from_procfile(tmp_path) as server:
        visitor = behind_proxy(server)
        assert visitor.request("/health").text.strip() == '{"database":"none"}'
        assert (
            'data-origin="https://mazes.example.org"'
            in visitor.request("/share", {"link": "solver=bfs"}).text
        )
        assert "DATABASE_URL" in visitor.request("/teach").text
    assert list(tmp_path.iterdir()) == [server.log]


def test_the_procfile_migrates_a_named_directory_and_sets_secure_cookies(tmp_path):
    with from_procfile(tmp_path, MAZETRACE_DATA_DIR=str(tmp_path / "data")) as server:
        cookie = behind_proxy(server).request("/teach").headers["Set-Cookie"]
    assert all(flag in cookie for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert (tmp_path / "data/mazetrace.sqlite3").stat().st_mode & 0o077 == 0


def test_two_processes_share_a_student_and_outlive_their_database(tmp_path):
    with Postgres() as postgres:
        url = postgres.new_database()
        app = new_app(database_url=url)
        migrate(app.extensions["engine"])
        school = School(app)
        school.engine.dispose()
        with (
            from_procfile(tmp_path, DATABASE_URL=url) as one,
            from_procfile(tmp_path, DATABASE_URL=url) as two,
        ):
            student = Visitor(one.port)
            token = hidden(student.request(school.course), "csrf_token")
            student.move_to(two.port)
            student.request(
                school.course,
                {"csrf_token": token, "number": "1", "name": "Private Name", "password": PASSWORD},
            )
            student.move_to(one.port)
            form = student.prepare(school.question, FULL)

            postgres.stop()
            failed = student.request(school.question, form)
            assert (failed.status, failed.location) == (503, None)
            assert [student.request(path).status for path in ("/health", "/lessons")] == [503, 200]

            postgres.start()
            receipt = student.request(school.question, form).location
            student.move_to(two.port)
            assert student.request(school.question, form).location == receipt
            assert "10 / 10" in student.request(receipt).text
    logs = one.log.read_text() + two.log.read_text()
    assert "Database failure" in logs
    assert not any(
        secret in logs for secret in (PASSWORD, "Private Name", form["cells"], url, school.course)
    )


def test_a_crash_is_logged_without_its_address_or_message(caplog):
    app = new_app()
    app.add_url_rule("/crash/<token>", "crash", lambda token: int(token))
    assert app.test_client().get("/crash/" + "hush" * 2).status_code == 500
    assert "Failure in crash: ValueError" in caplog.text
    assert "hushhush" not in caplog.text


def test_debug_shows_tracebacks_restarts_on_an_edit_and_stays_on_loopback(tmp_path, run):
    status, _out, error = run("--debug", "--host", "0.0.0.0", "--data-dir", tmp_path / "data")
    assert (status, "127.0.0.1 only" in error) == (2, True)

    for part in "webapp", "templates", "static/built":
        shutil.copytree(ROOT / part, tmp_path / part)  # which the server, started there, imports
    with Server(tmp_path, "--debug") as server:
        assert Visitor(server.port).request("/lessons").status == 200
        (tmp_path / "templates/lessons/index.html").write_text("{% if misspelt %}{% endif %}")
        end, text = time.monotonic() + 60, ""
        while "UndefinedError" not in text and time.monotonic() < end:
            time.sleep(0.2)
            with suppress(OSError):
                text = Visitor(server.port).request("/lessons").text
        assert "&#39;misspelt&#39; is undefined" in text
        assert "Traceback" in text


@pytest.mark.parametrize(
    ("kill", "how"),
    [(os.killpg, signal.SIGINT), (os.killpg, signal.SIGTERM), (os.kill, signal.SIGKILL)],
    ids=["Ctrl+C", "a host's restart", "the first process killed"],
)
def test_every_process_stops_quietly_even_in_the_middle_of_a_job(tmp_path, kill, how):
    with Server(tmp_path, WEB_CONCURRENCY="2") as server, ThreadPoolExecutor(1) as threads:
        idle = len(server.processes())
        reply = threads.submit(Visitor(server.port).request, *costly.allowed()[0][1:])
        while len(processes := server.processes()) == idle:
            time.sleep(0.05)
        time.sleep(0.3)
        kill(server.process.pid, how)
        assert server.process.wait(30) == (-how if how == signal.SIGKILL else 0)
        end = time.monotonic() + 10
        while any(map(is_at_work, processes)):
            assert time.monotonic() < end
            time.sleep(0.05)
        if how == signal.SIGTERM:  # so the page asks the next server
            assert reply.result().status == 503
    assert not re.search("Traceback|panic", server.log.read_text())


def is_at_work(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_health_fails_and_the_log_says_why_when_temporary_files_are_swept_away(tmp_path):
    with (
        tempfile.TemporaryDirectory() as folder,  # a socket's path must be short
        Server(tmp_path, WEB_CONCURRENCY="1", TMPDIR=folder) as server,
    ):
        assert Visitor(server.port).request("/health").status == 200
        for inner in Path(folder).iterdir():
            shutil.rmtree(inner)
        assert Visitor(server.port).request("/api/solve", "S.E").status == 503
        health = Visitor(server.port).request("/health")
    assert (health.status, json.loads(health.text)) == (503, {"database": "ok", "server": "broken"})
    assert "Failure in api.solve: the pool cannot be reached" in server.log.read_text()
