"""Starting and running jobs: the work that may take longer than a request."""

import secrets
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from flask import Flask, g, url_for
from sqlalchemy import exc, select

from webapp.course import archive, jobs, regrading
from webapp.course.class_list import Scope
from webapp.course.health import Trouble
from webapp.course.jobs import Step
from webapp.course.models import Course, Job
from webapp.pool import calls
from webapp.web import heavy, language, transaction
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import translatable

ABANDONED = timedelta(seconds=5)  # with no step for so long, a job is anyone's to take up


class Kind(NamedTuple):
    step: Callable[[Job, list[int]], Step]  # on as many of these items as take it a moment
    address: Callable[[Job], str]  # of its result
    title: str
    progress: str
    result: str


def _regrade(job: Job, ids: list[int]) -> Step:
    attempts = regrading.attempts(db(), ids)
    grades = heavy.call(
        regrading.grade_some, job.options["kind"], job.options["settings"], attempts
    )
    return Step(len(grades), grades)


def _zip(job: Job, ids: list[int]) -> Step:
    scope = Scope(db().get_one(Course, job.course_id), job.options["sections"])
    tables = {} if job.done else archive.tables(db(), scope, now())
    return Step(len(ids), tables | archive.work_of(db(), scope, ids, now()))


KINDS = {
    "regrade": Kind(
        _regrade,
        lambda job: url_for("authoring.regrade", question=job.options["question"], job=job.id),
        translatable("Grading again"),
        translatable("Attempts: {done:,} of {total:,}. No grade changes until you agree."),
        translatable("See what would change"),
    ),
    "zip": Kind(
        _zip,
        lambda job: url_for("grades.export_work", job=job.id),
        translatable("Gathering the work"),
        translatable("Students: {done:,} of {total:,}."),
        translatable("Download"),
    ),
}
_ITEMS_A_STEP = 200


def _step(job: Job) -> Step:
    return KINDS[job.kind].step(job, job.items[job.done : job.done + _ITEMS_A_STEP])


def _own(**which: object) -> list[Job]:
    query = select(Job).filter_by(course_id=g.course.id, staff_id=g.staff.id, **which)
    return list(db().scalars(query))


def find(id: str, **which: object) -> Job | None:
    return next(iter(_own(id=id, **which)), None) if id.isalnum() else None


def start(kind: str, options: dict[str, Any], items: list[int]) -> str:
    """Gives the address to go to. The first step is made at once, and is all that a small job needs."""
    job = next((j for j in _own(kind=kind, state="running") if j.options == options), None)
    if not job:
        job = Job(id=secrets.token_hex(8), course_id=g.course.id, staff_id=g.staff.id, kind=kind)
        job.options, job.items, job.language = options, items, g.language
        job.total, job.done, job.state, job.touched_at = len(items), 0, "running", now()
        # As if abandoned, so that the first process to look goes on with it.
        jobs.add(db(), job, _step(job), now() - ABANDONED)
    is_finished = job.state == "finished"
    return KINDS[kind].address(job) if is_finished else url_for("progress.page", id=job.id)


class Foreman:
    """A worker's thread for jobs. It looks as the worker starts, and when a job's page is seen."""

    def __init__(self, app: Flask) -> None:
        self._app, self._is_awake = app, threading.Lock()
        self._mine: set[str] = set()

    def wake(self) -> None:
        if self._is_awake.acquire(blocking=False):
            threading.Thread(target=self._work, daemon=True).start()

    def wait(self) -> None:
        with self._is_awake:
            pass

    def _work(self) -> None:
        try:
            while self._take_a_turn():
                pass
        finally:
            self._mine.clear()
            self._is_awake.release()

    def _take_a_turn(self) -> bool:
        """Gives whether to take another."""
        with self._app.app_context():
            try:
                jobs.clear_old(db(), now())
                transaction.commit()
                running = jobs.running(db())
                if free := [job for job in running if self._is_free(job)]:
                    self._advance(free[0])
                    transaction.commit()
                    return True
            except (exc.DBAPIError, exc.TimeoutError) as error:
                self._app.logger.error("Jobs are waiting: %s", Trouble.of(error))
                return False
            except calls.Busy:
                pass
        time.sleep(bool(running))
        return bool(running)

    def _is_free(self, job: Job) -> bool:
        return job.id in self._mine or job.touched_at <= now() - ABANDONED

    def _advance(self, job: Job) -> None:
        language.use(job.language)
        self._mine.discard(job.id)
        try:
            step = _step(job)
        except (calls.Busy, exc.DBAPIError, exc.TimeoutError):
            raise
        except Exception as error:
            self._app.logger.error("Failure in a %s job: %s", job.kind, calls.place_of(error))
            return jobs.fail(db(), job.id)
        if jobs.record(db(), job, step, datetime.now(UTC)):
            self._mine.add(job.id)
        return None
