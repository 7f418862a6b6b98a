"""Short links for mazes too large for an address. They are never evicted, so a quota guards the disk."""

import base64
import hashlib
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.course.models import StoredMaze
from webapp.words import InputError, _

QUOTA = 200_000_000  # bytes
DAILY_QUOTA = 20_000_000
_SMALLEST_CHARGE = 2000  # which bounds the number of rows too


def store(db: Session, code: str, now: datetime) -> str:
    name = base64.b32encode(hashlib.sha256(code.encode()).digest())[:12].decode().lower()
    if db.get(StoredMaze, name):
        return name
    size = max(len(code), _SMALLEST_CHARGE)
    used = select(func.coalesce(func.sum(StoredMaze.size), 0))
    today = used.where(StoredMaze.created_at > now - timedelta(days=1))
    if db.scalars(used).one() + size > QUOTA or db.scalars(today).one() + size > DAILY_QUOTA:
        raise InputError(_("This site has no more room for short links just now."))
    db.add(StoredMaze(id=name, size=size, created_at=now, code=code))
    try:
        db.commit()
    except IntegrityError:  # another request has just stored the same maze
        db.rollback()
    return name


def fetch(db: Session, name: str) -> str:
    stored = db.get(StoredMaze, name) if name.isalnum() else None
    if not stored:
        raise InputError(_("This short link is cut short, or was made on another site."))
    return stored.code
