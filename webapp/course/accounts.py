"""Passwords and personal codes, for staff and students alike."""

import threading
import unicodedata
from datetime import datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from webapp.course import sign_ins
from webapp.course.models import Account, SignIn, Staff, Student
from webapp.course.tokens import readable_token
from webapp.fields import Form
from webapp.words import InputError, _

SHORTEST_PASSWORD = 8
FREE_TRIES = 8
WAIT = timedelta(seconds=60)  # between tries, once the free ones are spent
RESET_LIFE = timedelta(days=7)  # a code for joining lasts until it is used

_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_HASHING = threading.Lock()  # one at a time, since each takes that much memory


def fold(login: str) -> str:
    return unicodedata.normalize("NFKC", login).replace("\0", "").strip().casefold()


def find_staff(db: Session, login: str) -> Staff | None:
    return db.scalar(select(Staff).filter_by(login=fold(login)))


def of(db: Session, person: Staff | Student | None) -> Account | None:
    holder = Account.staff_id if isinstance(person, Staff) else Account.student_id
    return db.scalar(select(Account).where(holder == person.id)) if person else None


def new_password(form: Form) -> str:
    """The hash of the password that a form proposes."""
    password = form.get("password", "")
    if not SHORTEST_PASSWORD <= len(password) <= 200:
        raise InputError(_("A password has {count} to 200 characters.", count=SHORTEST_PASSWORD))
    return _hash(password)


def _hash(password: str) -> str:
    with _HASHING:
        return _HASHER.hash(password)


def set_password(db: Session, account: Account, password_hash: str) -> None:
    """This ends every sign-in, and any code."""
    account.password_hash, account.code, account.failures = password_hash, None, 0
    db.add(account)
    db.flush()
    db.execute(delete(SignIn).filter_by(account_id=account.id))


def count_try(
    db: Session, account: Account | None, browser: str, now: datetime
) -> Account | SignIn | None:
    """Gives what holds the count, unless there is no password to try.

    A class shares one address, so tries are counted for the account. A browser that has signed in
    before has a count of its own, which no stranger can spend.
    """
    if not account or not account.password_hash:
        return None
    tries = sign_ins.known(db, account, browser) or account
    table = type(tries)
    may_try = or_(table.failures < FREE_TRIES, table.tried_at < now - WAIT)
    count = update(table).where(table.id == tries.id, may_try)
    if not db.scalar(count.values(failures=table.failures + 1, tried_at=now).returning(table.id)):
        raise InputError(
            _(
                "There have been too many wrong passwords. Wait a minute, use a browser where you have signed in before, or ask for a personal code."
            )
        )
    return tries


def verify(account: Account | None, password: str, tries: Account | SignIn | None) -> Account:
    wrong = InputError(_("That name or number and that password do not match."))
    if not (account and account.password_hash and tries):
        _hash(password[:200])  # take as long as a real check
        raise wrong
    try:
        with _HASHING:
            _HASHER.verify(account.password_hash, password)
    except VerificationError:
        raise wrong from None
    tries.failures = 0
    return account


def issue_code(account: Account, now: datetime) -> str:
    """In place of any earlier one. The password stands until the code is used."""
    account.code = "-".join(readable_token(4) for _group in range(3))
    account.code_expires_at = now + RESET_LIFE if account.password_hash else None
    return account.code


def live_code(account: Account | None, now: datetime) -> str | None:
    is_expired = account and account.code_expires_at and account.code_expires_at <= now
    return account.code if account and not is_expired else None


def with_code(db: Session, typed: str, now: datetime) -> Account:
    letters = "".join(filter(str.isalnum, fold(typed)))
    code = f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"
    account = db.scalar(select(Account).filter_by(code=code))
    if not account or not live_code(account, now):
        raise InputError(
            _(
                "That code is mistyped, used or expired. If you have used it, sign in with your password. Otherwise ask for a new one."
            )
        )
    return account
