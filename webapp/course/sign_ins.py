"""Sign-ins. A browser holds a token for each, and a lasting name of its own."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp.course.models import Account, Course, SignIn, Student
from webapp.course.tokens import digest

LIFETIME = timedelta(days=30)


def known(db: Session, account: Account, browser: str) -> SignIn | None:
    return db.scalar(select(SignIn).filter_by(account_id=account.id, browser_hash=digest(browser)))


def begin(db: Session, account: Account, browser: str, now: datetime) -> str:
    token = secrets.token_hex(16)
    sign_in = known(db, account, browser) or SignIn(account=account, browser_hash=digest(browser))
    sign_in.token_hash, sign_in.ends_at = digest(token), now + LIFETIME
    db.add(sign_in)
    return token


def holder(db: Session, token: str, now: datetime) -> Account | None:
    sign_in = db.scalar(select(SignIn).filter_by(token_hash=digest(token)))
    return sign_in.account if sign_in and now < sign_in.ends_at else None


def end(db: Session, token: str, now: datetime) -> None:
    unheld = digest(secrets.token_hex(16))
    db.execute(
        update(SignIn).filter_by(token_hash=digest(token)).values(token_hash=unheld, ends_at=now)
    )


def courses_of(db: Session, browser: str) -> list[Course]:
    """Where a student has signed in from this browser."""
    query = select(Course).join(Student).join(Account).join(SignIn)
    mine = query.where(SignIn.browser_hash == digest(browser))
    return list(db.scalars(mine.distinct().order_by(Course.id.desc())))
