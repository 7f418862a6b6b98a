"""Random names and secrets."""

import hashlib
import secrets

from sqlalchemy.orm import Session

from webapp.course.models import Secret
from webapp.course.statements import insert_into

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def readable_token(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _letter in range(length))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def secret_key(db: Session) -> str:
    """Kept in the database, so that every server process signs cookies alike."""
    new = insert_into(db, Secret).values(name="cookies", value=secrets.token_hex(32))
    db.execute(new.on_conflict_do_nothing())
    return db.get_one(Secret, "cookies").value
