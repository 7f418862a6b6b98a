"""The staff's pages, for a class of 300 and of 3,000, each student with 50 submissions."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from benchmarks.common import ms, seconds, table
from tests.crowd import enrol
from tests.postgres import Postgres
from tests.school import School
from tests.servers import new_app
from webapp.course import gradebook
from webapp.course.database import migrate
from webapp.course.models import Assignment, Grade, Job, Mark, Question, Submission
from webapp.maze import write
from webapp.maze.generate import Recipe
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import blank_task

ASSIGNMENTS, ATTEMPTS, MAZES = 10, 5, 997
DUE = datetime(2020, 1, 1, 17, tzinfo=UTC)
ESSAY = "The queue gives cells back in the order in which they were found. " * 6


@contextmanager
def new_school(url: str = "") -> Iterator[tuple[School, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        url = url or f"sqlite:///{folder}/mazetrace.sqlite3"
        app = new_app(database_url=url)
        migrate(app.extensions["engine"])
        yield School(app), Path(folder)
        app.extensions["engine"].dispose()


def fill(school: School, count: int) -> None:
    """Nine designs and an essay. Two attempts in five are late, and half the essays are marked."""
    school.owner.do(
        f"{school.question}/edit",
        prompt="Draw.",
        points="10",
        size="11x11",
        shortest_low="12",
        dead_ends_low="9",
        walls_high="40",
        anyway="on",
    )
    for _ in range(ASSIGNMENTS - 1):
        school.owner.do(f"{school.assignment}/copy", course=school.course.split("/")[-1])
    students = enrol(school, count, sections=6)
    with Session(school.engine) as db, db.begin():
        db.execute(update(Assignment).values(due_at=DUE, late_days=3, late_percent=10))
        db.execute(update(Question).filter_by(id=ASSIGNMENTS).values(kind="open"))
        _submit(db, students)
        mark = {
            "attempt": ATTEMPTS,
            "seen": ATTEMPTS,
            "points": 7,
            "comment": "Say why.",
            "given_by": "Owner",
            "given_at": DUE,
        }
        db.execute(
            insert(Mark),
            [{"student_id": s, "question_id": ASSIGNMENTS, **mark} for s in students[::2]],
        )
        gradebook.fill_in(db)
    with school.engine.begin() as connection:
        if school.engine.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")  # as it would have done by itself during a term


def _submit(db: Session, students: list[int]) -> None:
    settings = db.scalars(select(Question.settings).filter_by(id=1)).one()
    task = blank_task(settings)
    mazes = [{"maze": write.native(Recipe("scatter", 11, 11, str(n)).make())} for n in range(MAZES)]
    results = [vars(KINDS["design"].grade(settings, task, maze)) for maze in mazes]
    work, grades = [], []
    places = product(range(1, ASSIGNMENTS + 1), range(1, ATTEMPTS + 1), students)
    for id, (question, attempt, student) in enumerate(places, 1):
        is_essay = question == ASSIGNMENTS
        answer = mazes[id % MAZES] | ({"text": f"{id}. {ESSAY}"} if is_essay else {})
        when = DUE + timedelta(days=attempt - 3, seconds=-id % 80_000 - 80_000)
        place = {"student_id": student, "question_id": question, "attempt": attempt}
        work.append(
            {
                "id": id,
                "receipt": f"{id:016}",
                "submitted_at": when,
                "task": task,
                "answer": answer,
                **place,
            }
        )
        grades.append(
            {
                "submission_id": id,
                "version": 2,
                **results[id % MAZES],
                **({"credit": None} if is_essay else {}),
            }
        )
    db.execute(insert(Submission), work)
    db.execute(insert(Grade), grades)


def timings(students: int, url: str = "") -> dict[str, float]:
    with new_school(url) as (school, _folder):
        fill(school, students)
        course, essay = school.course, f"{school.course}/questions/{ASSIGNMENTS}"
        every = "&".join(f"assignment={n}" for n in range(1, ASSIGNMENTS + 1))
        paths = {
            "People, a page": f"{course}/people?p=3",
            "Gradebook, a page": f"{course}/gradebook?p=3",
            "Gradebook, searched": f"{course}/gradebook?q=dent+2",
            "Marking, the overview": f"{course}/marking",
            "Marking, the next answer": f"{essay}/mark",
            "Gallery, a page by a measure": f"{school.question}/gallery?sort=walls&p=3",
            "Gallery's summary (whole class)": f"{school.question}/gallery/summary",
            "Export, what the files hold": f"{course}/export?layout=canvas&{every}",
            "Export for Canvas": f"{course}/grades/canvas.csv?{every}",
            "Export as CSV": f"{course}/grades/plain.csv?{every}",
            "Export of all work as a zip": f"{course}/work.zip",
            "Preview of a regrade": f"{school.question}/regrade",
        }

        def fetch(path: str) -> None:
            reply = school.owner.finish(path)
            if reply.status_code != 200 or not reply.data or reply.request.path == "/courses":
                raise AssertionError(path)
            with school.engine.begin() as connection:
                connection.execute(delete(Job))  # or the next run would be given this one's result

        def preview_terms() -> None:
            if (
                'name="agreed"'
                not in school.owner.post(school.assignment, title="No deadline").text
            ):
                raise AssertionError

        times = {name: seconds(partial(fetch, path)) for name, path in paths.items()}
        return times | {"Preview of new terms": seconds(preview_terms)}


def _verdict(name: str, duration: float) -> str:
    if name.startswith("Preview"):
        return "none"
    goal = 2 if name.startswith("Export") else 0.15
    return f"{ms(goal)}: {'met' if duration <= goal else 'missed'}"


def main() -> None:
    small, large = timings(300), timings(3000)
    with Postgres() as postgres:
        served = timings(3000, postgres.new_database())
    rows = (
        [
            name,
            ms(small[name]),
            ms(large[name]),
            f"{large[name] / small[name]:.1f}x",
            ms(served[name]),
            _verdict(name, max(large[name], served[name])),
        ]
        for name in small
    )
    table(
        "The staff's pages",
        ["Page", "300 students", "3,000", "Growth", "3,000 on PostgreSQL", "Goal"],
        rows,
    )
