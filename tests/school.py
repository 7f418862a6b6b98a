"""A course with people in it, set up through the pages as users would."""

import csv
import html
import io
import re
from datetime import UTC, datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from tests.mazes import maze_of
from webapp.course import invitations
from webapp.course.models import Student
from webapp.maze.drawing import to_fields

PASSWORD = "correct horse"
GOALS = {"size": "3x3", "shortest_low": "6", "shortest_weight": "3", "walls_high": "3"}
FULL, PART, NONE = "S#E\n.#.\n...", "S..\n...\n..E", "S#E\n##.\n#.."  # 10, 2.5 and 0 points


def hidden(page, name):
    return re.search(f'name="{name}" value="([^"]*)"', page.text)[1]


class Browser:
    def __init__(self, app):
        self.client = app.test_client()
        self.get = self.client.get
        self.token = hidden(self.get("/teach"), "csrf_token")

    def post(self, path, headers=None, **form):
        return self.client.post(path, data={"csrf_token": self.token, **form}, headers=headers)

    def do(self, path, **form):
        """Post a form that must be accepted, and give the address that it leads to."""
        reply = self.post(path, **form)
        assert reply.status_code in (302, 303), re.findall(r'role="alert">([^<]+)', reply.text)
        return reply.location

    def answer(self, question, maze=None, **form):
        drawing = to_fields(maze_of(maze)) if maze else {}
        return self.post(question, task=hidden(self.get(question), "task"), **drawing, **form)


class School:
    def __init__(self, app):
        self.app, self.engine = app, app.extensions["engine"]
        with Session(self.engine) as db:
            self.owner = self.accept(
                "/invite/" + invitations.invite(db, "first", datetime.now(UTC)), "owner"
            )
        manage = self.owner.do(
            "/teach/courses", name="Data structures", time_zone="America/New_York"
        )
        self.course = manage.removesuffix("/manage")
        self.assignment = self.owner.do(f"{self.course}/assignments")
        self.question = self.add_question("design", **GOALS)
        self.set_terms(do="publish")

    def accept(self, link, login):
        browser = Browser(self.app)
        browser.do(link, name=login.title(), login=login, password=PASSWORD)
        return browser

    def invitation(self, role):
        path = "/teach/invite" if role == "colleague" else f"{self.course}/people/invite"
        return re.search(r"/invite/\w+", self.owner.post(path, role=role).text)[0]

    def staff(self, role):
        return self.accept(self.invitation(role), role)

    def student(self, number="007", name="Student"):
        browser = Browser(self.app)
        browser.do(self.course, number=number, name=name, password=PASSWORD)
        with Session(self.engine) as db:
            browser.id = db.scalars(
                select(Student.id).filter_by(number=number).order_by(Student.id)
            ).all()[-1]
        browser.work = f"{self.course}/work/{browser.id}/{self.assignment.split('/')[-1]}"
        return browser

    def add_question(self, kind, **form):
        self.owner.do(
            f"{self.assignment}/new/{kind}", **{"prompt": "Draw.", "points": "10", **form}
        )
        return re.findall(r'"(/c/\w+/questions/\d+)"', self.owner.get(self.assignment).text)[-1]

    def set_terms(self, **form):
        self.owner.do(self.assignment, **{"title": "Week 1", **form})

    def import_roster(self, data):
        path = f"{self.course}/people/roster"
        preview = self.owner.post(path, file=(io.BytesIO(data), "roster.csv"))
        columns = dict(
            re.findall(
                r'(?s)<select name="(\w+)"(?:(?!</select>).)*?value="(\d+)" selected', preview.text
            )
        )
        self.owner.do(path, text=html.unescape(hidden(preview, "text")), confirm="", **columns)

    def grades(self, layout="plain"):
        reply = self.owner.get(
            f"{self.course}/grades/{layout}.csv?assignment={self.assignment.split('/')[-1]}"
        )
        return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))

    def count(self, table):
        with self.engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(table))
