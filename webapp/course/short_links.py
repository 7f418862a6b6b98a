"""Short links for mazes too large for an address. They are never evicted, so allowances guard the disk.

Each member of staff has allowances of their own, and so has each network address. A class can share
one address, so the small mazes that a lecture shares are counted apart from large ones, and no maze
may take more than a quarter of what is left.
"""

import base64
import hashlib
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from webapp.course.models import StoredMaze
from webapp.course.statements import insert_into
from webapp.words import InputError, _

ALLOWANCES = {timedelta(days=1): 4_000_000, timedelta(days=365): 20_000_000}  # bytes
VISITORS_QUOTA = 200_000_000  # for all who are not staff, for ever
SMALL = 4000  # any maze of 150 x 150 with no costs
_SMALLEST_CHARGE = 500  # which bounds the number of rows too


class Sharer(NamedTuple):
    name: str
    is_staff: bool


def store(db: Session, code: str, sharer: Sharer, now: datetime) -> str:
    name = base64.b32encode(hashlib.sha256(code.encode()).digest())[:12].decode().lower()
    if db.get(StoredMaze, name):
        return name
    size = max(len(code), _SMALLEST_CHARGE)
    if 4 * size > _room_for(db, size, sharer, now):
        raise InputError(_("There is no room just now for a short link to a maze this large."))
    row = {"size": size, "created_at": now, "sharer": sharer.name, "by_staff": sharer.is_staff}
    db.execute(
        insert_into(db, StoredMaze).values(id=name, code=code, **row).on_conflict_do_nothing()
    )
    return name


def _room_for(db: Session, size: int, sharer: Sharer, now: datetime) -> int:
    def used(*which: ColumnElement[bool]) -> int:
        alike = StoredMaze.size <= SMALL if size <= SMALL else StoredMaze.size > SMALL
        return db.scalar(select(func.sum(StoredMaze.size)).where(alike, *which)) or 0

    rooms = [
        allowance - used(StoredMaze.sharer == sharer.name, StoredMaze.created_at > now - period)
        for period, allowance in ALLOWANCES.items()
    ]
    return min(rooms if sharer.is_staff else [*rooms, VISITORS_QUOTA - used(~StoredMaze.by_staff)])


def fetch(db: Session, name: str) -> str:
    stored = db.get(StoredMaze, name) if name.isalnum() else None
    if not stored:
        raise InputError(_("This short link is cut short, or was made on another site."))
    return stored.code
