"""A worker's thread for jobs. With none stored it sleeps, so an idle site asks its database nothing."""

import threading
from collections import Counter

from flask import Flask
from sqlalchemy import exc

from webapp.course import jobs
from webapp.course.health import Trouble
from webapp.course.models import Job
from webapp.pool import calls
from webapp.web import language, transaction
from webapp.web.job_kinds import ABANDONED, next_step
from webapp.web.site import now
from webapp.web.transaction import db

MOST_FAILURES = 3  # of one step: a host that is short of memory or time may stop it by chance
_SOON, _LATER = 1, 60  # seconds


class Foreman:
    def __init__(self, app: Flask) -> None:
        self._app, self._called = app, threading.Event()
        self._mine: set[str] = set()
        self._failures: Counter[tuple[str, int]] = Counter()

    def start(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def wake(self) -> None:
        self._called.set()

    def _work(self) -> None:
        while True:
            self._called.clear()
            self._called.wait(self.take_a_turn())

    def take_a_turn(self) -> float | None:
        """Gives the seconds until the next is due, or None if no job is stored."""
        with self._app.app_context():
            try:
                return self._tend()
            except calls.Busy:
                return _SOON
            except (exc.DBAPIError, exc.TimeoutError) as error:
                self._app.logger.error("Jobs are waiting: %s", Trouble.of(error))
                return _LATER

    def _tend(self) -> float | None:
        jobs.clear_old(db(), now())
        transaction.commit()
        running = jobs.running(db())
        self._mine &= {job.id for job in running}
        if free := [job for job in running if self._is_free(job)]:
            self._advance(free[0])
            transaction.commit()
            return 0
        return _SOON if running else _LATER if jobs.any_kept(db()) else None

    def _is_free(self, job: Job) -> bool:
        return job.id in self._mine or job.touched_at <= now() - ABANDONED

    def _advance(self, job: Job) -> None:
        language.use(job.language)
        id, kind, done, began = job.id, job.kind, job.done, now()
        try:
            is_recorded = jobs.record(db(), job, next_step(job), began)
        except calls.Busy, exc.DBAPIError, exc.TimeoutError:
            raise
        except Exception as error:
            db().rollback()
            self._app.logger.error("Failure in a %s job: %s", kind, calls.place_of(error))
            self._failures[id, done] += 1
            if self._failures[id, done] >= MOST_FAILURES:
                jobs.fail(db(), id)
            return
        self._mine = self._mine | {id} if is_recorded else self._mine - {id}
