"""A request's one transaction. No view commits for itself."""

from collections.abc import Callable

from flask import Response, abort, current_app, g, make_response, session
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from webapp.words import _


def db() -> Session:
    if "db" not in g:
        engine = current_app.extensions.get("engine")
        if not engine:
            abort(
                503,
                _(
                    "This site has no database, so it cannot keep homework, polls or short links. Its owner can set DATABASE_URL."
                ),
            )
        g.db = Session(engine, expire_on_commit=False)
    found: Session = g.db
    return found


def run(view: Callable[[], ResponseReturnValue]) -> Response:
    """What a view changed is committed before its reply leaves, unless that reply is an error."""
    response = make_response(view())
    if "db" in g and response.status_code < 400:
        try:
            commit()
        except Exception:
            session.pop("_flashes", None)  # such as "Saved."
            response.close()
            raise
    return response


def commit() -> None:
    """Called early only for what must stand even if the request then fails."""
    try:
        db().commit()
    except Exception:
        db().invalidate()  # or the connection could be lent again with the changes still pending
        raise


def close(_error: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()
