"""For a load balancer or a monitor."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from webapp.views.site import db, settings

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> ResponseReturnValue:
    if not settings().database_url:
        return {"database": "none"}
    try:
        db().execute(text("SELECT version_num FROM alembic_version"))
    except DBAPIError:
        return {"database": "unreachable"}, 503
    return {"database": "ok"}
