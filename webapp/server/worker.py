"""What the server's first process has others do for it, since that takes the app."""

import sys
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy.orm import Session

from webapp.app import create_app
from webapp.course import database, invitations, tokens
from webapp.pool.calls import Runner
from webapp.pool.helper import end_with_parent
from webapp.server import host
from webapp.server.gate import Gate
from webapp.settings import Settings


def prepare(settings: Settings, workers: int) -> tuple[Settings, str | None]:
    """Migrate, and fetch the cookie key. A site with no instructor also gets a link to make one."""
    if not settings.database_url:
        return settings, None
    with database.opened(settings.database_url) as engine:
        database.migrate(engine)
        allowed = host.whole_setting("DATABASE_CONNECTIONS") or database.free_connections(engine)
        each = max(1, min(settings.connections, allowed // workers))
        with Session(engine) as db, db.begin():
            is_new, key = not invitations.has_staff(db), tokens.secret_key(db)
            link = (
                f"/invite/{invitations.invite(db, 'first', datetime.now(UTC))}" if is_new else None
            )
    return replace(settings, secret_key=key, connections=each), link


def create_worker(settings: Settings, pool: Runner) -> Gate:
    end_with_parent()
    # A thread that holds a database lock needs the GIL back after each statement.
    sys.setswitchinterval(0.001)
    app = create_app(settings, pool)
    if settings.database_url:
        app.extensions["foreman"].start()
    return Gate(app)
