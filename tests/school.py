"""A course with people in it, set up through the pages as users would."""

import csv
import io
import re
from datetime import UTC, datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from tests.forms import alerts, form_with, hidden
from tests.mazes import maze_of
from webapp.course import invitations
from webapp.maze.drawing import to_fields

PASSWORD = "correct horse"
GOALS = {
    "size": "3x3",
    "shortest_low": "6",
    "shortest_weight": "3",
    "walls_low": "1",
    "walls_high": "3",
}
FULL, PART, NONE = "S#E\n.#.\n...", "S..\n.#.\n..E", "S#E\n##.\n#.."  # 10, 2.5 and 0 points


def rows_of(reply):
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))


def id_in(address):
    return re.findall(r"/(\d+)", address)[-1]


class Browser:
    def __init__(self, app):
        self.client = app.test_client()
        self.get, self.previews = self.client.get, 0
        self.look_at("/teach")

    def look_at(self, path):
        """Later forms are sent as if they were on this page."""
        page = self.get(path, follow_redirects=True)
        self.token, self.who = hidden(page, "csrf_token"), hidden(page, "who")
        return self

    def finish(self, path):
        """Open a page that may start a job, and wait for its result."""
        page = self.get(path, follow_redirects=True)
        while "/jobs/" in page.request.path:
            assert not alerts(page)
            self.client.application.extensions["foreman"].take_a_turn()
            result = re.search(r'href="([^"]+)" data-result', page.text)
            page = self.get(result[1] if result else page.request.path)
        return page

    def post(self, path, headers=None, **form):
        data = {"csrf_token": self.token, "who": self.who, **form}
        return self.client.post(path, data=data, headers=headers)

    def send(self, form, **changes):
        return self.client.post(form.action, data=form.fields | changes)

    def agree(self, reply):
        """To the preview that a form led to, if it led to one."""
        while 'name="agreed"' in reply.text:
            self.previews += 1
            reply = self.send(form_with(reply, "agreed"))
        return reply

    def do(self, path, **form):
        """Post a form that must be accepted, and give the address that it leads to."""
        reply = self.agree(self.post(path, **form))
        assert reply.status_code in (302, 303), alerts(reply)
        return reply.location

    def enter(self, path, **form):
        """Sign in, by whichever form."""
        return self.look_at(self.do(path, password=PASSWORD, **form))

    def answer(self, question, maze=None, **form):
        drawing = to_fields(maze_of(maze)) if maze else {}
        return self.post(question, task=hidden(self.get(question), "task"), **drawing, **form)

    def mark(self, question, student, **form):
        page = self.get(f"{question}/mark/{student.id}?back=/teach")
        reply = self.send(form_with(page, "points"), **form)
        assert reply.status_code == 302, alerts(reply)


class School:
    def __init__(self, app):
        self.app, self.engine = app, app.extensions["engine"]
        with Session(self.engine) as db, db.begin():
            link = "/invite/" + invitations.invite(db, "first", datetime.now(UTC))
        self.owner = self.accept(link, "owner")
        self.start_course()

    def start_course(self):
        manage = self.owner.do(
            "/teach/courses", name="Data structures", time_zone="America/New_York"
        )
        self.course = manage.removesuffix("/manage")
        self.people = f"{self.course}/people"
        self.assignment = self.owner.do(f"{self.course}/assignments")
        self.question = self.add_question("design", **GOALS)
        self.set_terms(do="publish")

    def accept(self, link, login):
        browser = Browser(self.app).enter(link, name=login.title(), login=login)
        browser.id = int(browser.who.split()[-1])
        return browser

    def invitation(self, role, maker=None):
        path = "/teach/invite" if role == "colleague" else f"{self.course}/staff/invite"
        return re.search(r"/invite/\w+", (maker or self.owner).post(path, role=role).text)[0]

    def staff(self, role, login=None):
        return self.accept(self.invitation(role), login or role)

    def student(self, number="007", name="Student"):
        """With their personal code if they have one."""
        browser, code = Browser(self.app), self.codes().get(number)
        browser.enter(f"/code?code={code}") if code else browser.enter(
            self.course, number=number, name=name
        )
        browser.id = int(browser.who.split()[-1])
        browser.page = f"{self.people}/{browser.id}"
        browser.work = f"{self.course}/work/{browser.id}/{id_in(self.assignment)}"
        return browser

    def codes(self):
        return {row[0]: row[4] for row in rows_of(self.owner.post(f"{self.people}/codes/csv"))[1:]}

    def add_question(self, kind, **form):
        self.owner.do(
            f"{self.assignment}/new/{kind}", **{"prompt": "Draw.", "points": "10", **form}
        )
        return re.findall(r'"(/c/\w+/questions/\d+)"', self.owner.get(self.assignment).text)[-1]

    def set_terms(self, **form):
        self.owner.do(self.assignment, **{"title": "Week 1", **form})

    def preview_roster(self, data):
        file = io.BytesIO(data if isinstance(data, bytes) else data.encode()), "roster.csv"
        return self.owner.post(f"{self.people}/roster", file=file)

    def import_roster(self, data, **ticks):
        form = form_with(self.preview_roster(data), "confirm")
        reply = self.owner.agree(self.owner.send(form, confirm="", **ticks))
        assert reply.status_code == 302, alerts(reply)

    def regrade(self, question):
        reply = self.owner.agree(self.owner.finish(f"{question}/regrade"))
        assert reply.status_code == 302, alerts(reply)

    def grades(self, layout="plain"):
        return rows_of(
            self.owner.get(f"{self.course}/grades/{layout}.csv?assignment={id_in(self.assignment)}")
        )

    def points(self):
        return [row[2] for row in self.grades()[1:]]

    def count(self, table):
        with self.engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(table))
