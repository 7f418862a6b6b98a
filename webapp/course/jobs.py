"""Keeping jobs. One advances a step at a time, each step stored as it ends, so any process can go on."""

import json
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from webapp.course.models import Job, JobPart

LIFETIME = timedelta(hours=1)  # of what a job made, which holds students' work


class Step(NamedTuple):
    items: int  # how many it dealt with
    made: Any


def add(db: Session, job: Job, first: Step, now: datetime) -> None:
    db.add(job)
    db.flush()
    record(db, job, first, now)


def record(db: Session, job: Job, step: Step, now: datetime) -> bool:
    """False if another process has made this step meanwhile, or the job is gone."""
    first, done = job.done, job.done + step.items
    state = "running" if done < job.total else "finished"
    advance = update(Job).filter_by(id=job.id, done=first, state="running")
    if not db.scalar(advance.values(done=done, state=state, touched_at=now).returning(Job.id)):
        return False
    data = zlib.compress(json.dumps(step.made).encode(), 1)
    db.add(JobPart(job_id=job.id, first=first, data=data))
    return True


def fail(db: Session, id: str) -> None:
    db.execute(update(Job).filter_by(id=id, state="running").values(state="failed"))


def running(db: Session) -> list[Job]:
    """The one that has waited longest first."""
    return list(db.scalars(select(Job).filter_by(state="running").order_by(Job.touched_at)))


def made_by(db: Session, job: Job) -> Iterator[Any]:
    """What each step made, one at a time."""
    parts = select(JobPart.data).filter_by(job_id=job.id).order_by(JobPart.first)
    for data in db.scalars(parts.execution_options(yield_per=1)):
        yield json.loads(zlib.decompress(data))


def is_old(now: datetime) -> ColumnElement[bool]:
    return (Job.touched_at < now - LIFETIME) & (Job.state != "running")


def any_kept(db: Session, *which: ColumnElement[bool]) -> bool:
    return db.scalar(select(Job.id).where(*which).limit(1)) is not None


def clear_old(db: Session, now: datetime) -> None:
    if any_kept(db, is_old(now)):  # a delete would take SQLite's lock even for no row
        db.execute(delete(Job).where(is_old(now)))
