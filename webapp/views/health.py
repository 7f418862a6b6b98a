"""For a load balancer or a monitor."""

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from webapp.course import health
from webapp.web.site import settings

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> ResponseReturnValue:
    if not settings().database_url:
        return {"database": "none"}
    if trouble := health.check(current_app.extensions["engine"]):
        current_app.logger.error("Health check failed: %s", trouble)
        return {"database": trouble.cause}, 503
    return {"database": "ok"}
