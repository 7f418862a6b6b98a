"""Many students at once, against a real server on loopback."""

import http.client
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlencode

from sqlalchemy.orm import Session

from tests.mazes import maze_of
from tests.school import PASSWORD, hidden
from webapp.course import accounts
from webapp.course.models import Secret, Student
from webapp.maze.drawing import to_fields


def enrol(school, count):
    """Straight into the database, with one password hash between them."""
    password_hash = accounts.new_password({"password": PASSWORD})
    with Session(school.engine) as db:
        db.merge(Secret(name="cookies", value=school.app.secret_key))
        students = [
            Student(
                course_id=1,
                login=f"s{n}",
                number=f"s{n}",
                name=f"Student {n}",
                stamp="s",
                password_hash=password_hash,
            )
            for n in range(count)
        ]
        db.add_all(students)
        db.commit()
        return [student.id for student in students]


class Visitor:
    """A browser's cookies and its one connection."""

    def __init__(self, port):
        self.cookies, self.headers = SimpleCookie(), {}
        self.move_to(port)

    def move_to(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def request(self, path, form=None):
        headers = self.headers | {
            "Cookie": "; ".join(f"{k}={v.coded_value}" for k, v in self.cookies.items())
        }
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "Connection": "close"}
        try:
            self.connection.request(
                "GET" if form is None else "POST",
                path,
                urlencode(form) if isinstance(form, dict) else form,
                headers,
            )
            reply = self.connection.getresponse()
            text = reply.read().decode(errors="replace")
        finally:
            self.connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return SimpleNamespace(
            status=reply.status,
            text=text,
            location=reply.headers["Location"],
            headers=reply.headers,
        )

    def be(self, school, student_id):
        """Signed in, without the cost of checking a password."""
        signer = school.app.session_interface.get_signing_serializer(school.app)
        self.cookies["mazetrace"] = signer.dumps({"student 1": [student_id, "s"]})
        return self

    def prepare(self, question, maze):
        page = self.request(question)
        return {name: hidden(page, name) for name in ("csrf_token", "task")} | to_fields(
            maze_of(maze)
        )
