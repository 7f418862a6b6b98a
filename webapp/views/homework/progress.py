"""Waiting for a job."""

from flask import Blueprint, abort

from webapp.web import job_kinds
from webapp.web.access import allow
from webapp.web.errors import is_partial
from webapp.web.pages import show
from webapp.words import _

blueprint = Blueprint("progress", __name__, url_prefix="/c/<key>")


@blueprint.get("/jobs/<id>")
@allow("assistant")
def page(id: str) -> str:
    job = job_kinds.find(id) or abort(404, _("This is no longer kept. Start it again."))
    if job.state == "running":  # perhaps on a server that has since gone
        job_kinds.wake_foreman()
    return show("progress" if is_partial() else "job", job=job, kind=job_kinds.KINDS[job.kind])
