import shutil

import pytest

from tests.browser.pages import Lab
from tests.school import School
from tests.servers import Server, new_app


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """The system's Chromium if there is one, and otherwise Playwright's."""
    shell = shutil.which("chromium-headless-shell")  # takes a third less time than the whole one
    return browser_type_launch_args | {"executable_path": shell or shutil.which("chromium")}


@pytest.fixture(scope="session")
def base_url(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), WEB_CONCURRENCY="1") as server:
        yield server.url


@pytest.fixture
def new_page(new_context):
    """Pages in browsers of their own. A script error or a policy violation fails the test."""
    problems = []

    def open_page(**options):
        page = new_context(**options).new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        return page

    yield open_page
    assert not problems


@pytest.fixture(scope="session")
def campus(tmp_path_factory):
    """One site for the tests of a course's pages. Each test starts a course of its own there."""
    folder = tmp_path_factory.mktemp("campus")
    url = f"sqlite:///{folder}/site.sqlite3"
    with Server(folder, DATABASE_URL=url, WEB_CONCURRENCY="1") as server:
        app = new_app(database_url=url)
        school = School(app)
        school.url = server.url
        yield school
        school.engine.dispose()


@pytest.fixture
def course(campus):
    campus.start_course()
    return campus


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def lab(page):
    return Lab(page)
