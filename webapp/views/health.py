"""For a load balancer or a monitor."""

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from webapp.course import health
from webapp.web import heavy

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> ResponseReturnValue:
    engine = current_app.extensions.get("engine")
    trouble, fault = engine and health.check(engine), heavy.fault()
    found = {"database": trouble.cause if trouble else "ok" if engine else "none"}
    if not (trouble or fault):
        return found
    current_app.logger.error("Health check failed: %s", trouble or fault)
    return found | ({"server": "broken"} if fault else {}), 503
