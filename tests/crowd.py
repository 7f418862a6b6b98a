"""Many students at once, against a real server on loopback."""

import http.client
from datetime import UTC, datetime
from http.cookies import SimpleCookie
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlencode

from sqlalchemy.orm import Session

from tests.forms import hidden
from tests.mazes import maze_of
from tests.school import PASSWORD
from webapp.course import accounts
from webapp.course.models import Account, Secret, SignIn, Student
from webapp.course.tokens import digest
from webapp.maze.drawing import to_fields


def enrol(school, count, sections=1):
    """Straight into the database, signed in, with one password hash between them."""
    password_hash, far_off = (
        accounts.new_password({"password": PASSWORD}),
        datetime(2200, 1, 1, tzinfo=UTC),
    )
    with Session(school.engine, expire_on_commit=False) as db, db.begin():
        db.merge(Secret(name="cookies", value=school.app.secret_key))
        students = [
            Student(
                course_id=1,
                login=f"s{n}",
                number=f"s{n}",
                name=f"Student {n}",
                section=f"Lab {n % sections}",
            )
            for n in range(count)
        ]
        db.add_all(students)
        db.flush()
        for student in students:
            account = Account(student=student, password_hash=password_hash)
            db.add(
                SignIn(
                    account=account,
                    browser_hash="",
                    token_hash=digest(str(student.id)),
                    ends_at=far_off,
                )
            )
    return [student.id for student in students]


class Multipart(NamedTuple):
    boundary: str
    data: bytes


def encoded(form):
    """A body's content type and its bytes."""
    if isinstance(form, Multipart):
        return f"multipart/form-data; boundary={form.boundary}", form.data
    body = urlencode(form) if isinstance(form, dict) else form
    return "application/x-www-form-urlencoded", body.encode() if isinstance(body, str) else body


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
        content_type, body = encoded(form)
        headers |= {"Content-Type": content_type, "Connection": "close"}
        try:
            self.connection.request(
                "GET" if form is None else "POST",
                path,
                body,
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
        self.cookies["mazetrace"] = signer.dumps(
            {f"sign-in {school.course.split('/')[-1]}": str(student_id)}
        )
        return self

    def prepare(self, question, maze):
        page = self.request(question)
        return {name: hidden(page, name) for name in ("csrf_token", "who", "task")} | to_fields(
            maze_of(maze)
        )
