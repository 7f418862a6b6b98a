import os
from datetime import datetime

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from tests.postgres import Postgres
from tests.school import School
from tests.servers import SITE_SETTINGS, new_app
from webapp.commands import main
from webapp.course.database import migrate

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.filter_too_much, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    """Whatever site the shell is set up for, no test may open it."""
    for name in SITE_SETTINGS:
        os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def own_data_directory(monkeypatch, tmp_path_factory):
    default = tmp_path_factory.getbasetemp() / "default data"
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_: default)


def pytest_generate_tests(metafunc):
    if {mark.name for mark in metafunc.definition.iter_markers()} & {
        "homework",
        "hall",
    } and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", None) == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/site.sqlite3"


@pytest.fixture
def school(app):
    return School(app)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(database_url, compiled_templates):
    app = new_app(database_url=database_url)
    app.jinja_env.bytecode_cache = compiled_templates
    migrate(app.extensions["engine"])
    yield app
    app.extensions["engine"].dispose()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def run(capsys, tmp_path):
    """Call the command. An argument given as bytes becomes a file that holds them."""

    def call(*arguments):
        words = []
        for at, argument in enumerate(arguments):
            if isinstance(argument, bytes):
                (tmp_path / str(at)).write_bytes(argument)
                argument = tmp_path / str(at)
            words.append(str(argument))
        return main(words), *capsys.readouterr()

    return call


@pytest.fixture
def clock(monkeypatch):
    """Set the server's time."""

    def set_to(text):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.fromisoformat(text)

        monkeypatch.setattr("webapp.web.site.datetime", Stopped)

    return set_to
