import pytest

from tests.crowd import enrol
from tests.school import School
from tests.servers import Server, new_app
from webapp.course.database import migrate
from webapp.server import host


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server with two workers, on SQLite, and its course of 30 students who are signed in."""
    host.raise_file_limit()
    folder = tmp_path_factory.mktemp("hall")
    app = new_app(database_url=f"sqlite:///{folder}/mazetrace.sqlite3")
    migrate(app.extensions["engine"])
    school = School(app)
    ids = enrol(school, 30)
    with Server(folder, "--data-dir", str(folder), WEB_CONCURRENCY="2") as server:
        server.school, server.students = school, iter(ids)
        yield server
    school.engine.dispose()
