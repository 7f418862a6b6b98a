"""The kinds of job, which is work that may take longer than a request, and how one is started."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from flask import Response, after_this_request, current_app, g, url_for
from sqlalchemy import select

from webapp.course import archive, jobs, regrading
from webapp.course.class_list import Scope
from webapp.course.jobs import Step
from webapp.course.models import Course, Job
from webapp.web import heavy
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
    keeps: bool = False  # whether the same options and items give the same result later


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
        keeps=True,
    ),
    "zip": Kind(
        _zip,
        lambda job: url_for("grades.export_work", job=job.id),
        translatable("All work as a zip"),
        translatable("Students: {done:,} of {total:,}."),
        translatable("Download"),
    ),
}
_ITEMS_A_STEP = 200


def next_step(job: Job) -> Step:
    return KINDS[job.kind].step(job, job.items[job.done : job.done + _ITEMS_A_STEP])


def _own(**which: object) -> list[Job]:
    query = select(Job).filter_by(course_id=g.course.id, staff_id=g.staff.id, **which)
    return list(db().scalars(query.where(~jobs.is_old(now()))))


def find(id: str, **which: object) -> Job | None:
    return next(iter(_own(id=id, **which)), None) if id.isalnum() else None


def _serves(job: Job, options: dict[str, Any], items: list[int]) -> bool:
    is_current = job.state == "finished" and KINDS[job.kind].keeps and job.items == items
    return job.options == options and (job.state == "running" or is_current)


def start(kind: str, options: dict[str, Any], items: list[int]) -> str:
    """Gives the address to go to. The first step is made at once, and is all that a small job needs."""
    job = next((each for each in _own(kind=kind) if _serves(each, options, items)), None)
    if not job:
        job = Job(id=secrets.token_hex(8), course_id=g.course.id, staff_id=g.staff.id, kind=kind)
        job.options, job.items, job.language = options, items, g.language
        job.total, job.done, job.state, job.touched_at = len(items), 0, "running", now()
        # As if abandoned, so that the first process to look goes on with it.
        jobs.add(db(), job, next_step(job), now() - ABANDONED)
    wake_foreman()
    is_finished = job.state == "finished"
    return KINDS[kind].address(job) if is_finished else url_for("progress.page", id=job.id)


def wake_foreman() -> None:
    @after_this_request
    def once_committed(response: Response) -> Response:
        current_app.extensions["foreman"].wake()
        return response
