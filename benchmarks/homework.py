"""The instructor's pages, for a class of 500 and of 5,000, with 10 assignments and 5 attempts."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import insert
from sqlalchemy.orm import Session

from benchmarks.common import ms, seconds, table
from tests.crowd import enrol
from tests.school import School
from webapp.app import create_app
from webapp.course.database import migrate
from webapp.course.models import Grade, Question, Submission
from webapp.maze import write
from webapp.maze.generate import Recipe
from webapp.settings import Settings
from webapp.tutor.questions import KINDS


@contextmanager
def new_school() -> Iterator[tuple[School, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(
            Settings(database_url=f"sqlite:///{folder}/mazetrace.sqlite3", secret_key="bench")
        )
        migrate(app.extensions["engine"])
        yield School(app), Path(folder)
        app.extensions["engine"].dispose()


def fill(school: School, students: int) -> None:
    school.set_terms(due_at="2020-01-01T12:00", late_days="3", late_percent="10")
    for _ in range(9):
        school.owner.do(f"{school.assignment}/copy", course=school.course.split("/")[-1])
    answers = [{"maze": write.native(Recipe("scatter", 11, 11, str(n)).make())} for n in range(997)]
    places, now = (
        list(product(enrol(school, students), range(1, 11), range(1, 6))),
        datetime.now(UTC),
    )
    with Session(school.engine) as db:
        results = [KINDS["design"].grade(db.get_one(Question, 1).settings, {}, a) for a in answers]
        work = [
            {
                "id": n,
                "receipt": str(n),
                "student_id": s,
                "question_id": q,
                "attempt": a,
                "submitted_at": now,
                "task": answers[0],
                "answer": answers[n % 997],
            }
            for n, (s, q, a) in enumerate(places, 1)
        ]
        db.execute(insert(Submission), work)
        db.execute(
            insert(Grade),
            [
                {"submission_id": n, "version": 1, **vars(results[n % 997])}
                for n in range(1, len(places) + 1)
            ],
        )
        db.commit()


def timings(students: int) -> dict[str, float]:
    with new_school() as (school, _folder):
        fill(school, students)
        every = "&".join(f"assignment={n}" for n in range(1, 11))
        paths = {
            "Gradebook": f"{school.course}/gradebook",
            "Gallery": f"{school.question}/gallery",
            "Grades for Canvas": f"{school.course}/grades/canvas.csv?{every}",
            "All work as a zip": f"{school.course}/work.zip",
        }

        def fetch(path: str) -> None:
            with school.owner.get(path) as reply:
                if reply.status_code != 200 or not reply.data:
                    raise AssertionError(path)

        return {name: seconds(partial(fetch, path)) for name, path in paths.items()}


def main() -> None:
    small, large = timings(500), timings(5000)
    rows = (
        [name, ms(small[name]), ms(large[name]), f"{large[name] / small[name]:.1f}x"]
        for name in small
    )
    table("The instructor's pages", ["Page", "500 students", "5,000 students", "Growth"], rows)
