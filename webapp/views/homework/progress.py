"""Waiting for a job."""

from flask import Blueprint, abort, current_app

from webapp.web import jobs
from webapp.web.access import allow
from webapp.web.errors import is_partial
from webapp.web.pages import show
from webapp.words import _

blueprint = Blueprint("progress", __name__, url_prefix="/c/<key>")


@blueprint.get("/jobs/<id>")
@allow("assistant")
def page(id: str) -> str:
    job = jobs.find(id) or abort(404, _("This is no longer kept. Start it again."))
    if job.state == "running":
        current_app.extensions["foreman"].wake()
    return show("progress" if is_partial() else "job", job=job, kind=jobs.KINDS[job.kind])
