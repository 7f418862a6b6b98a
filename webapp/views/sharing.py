"""The share dialog, and the compact player that course notes embed."""

from flask import Blueprint, render_template, request, url_for
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import ServiceUnavailable

from webapp.course import short_links
from webapp.views.links import VERSION, Source, address, posted_link
from webapp.views.side_lane import heavy
from webapp.views.site import db, now, public
from webapp.words import InputError, _

blueprint = Blueprint("sharing", __name__)

EASY_QR = 150  # characters of query: a longer link makes a code too fine for the back of a hall
DENSEST_QR = 1200


@blueprint.post("/share")
def links() -> str:
    source, method = posted_link()
    form = request.form
    step = form.get("step", 0, int) if form.get("at") == "step" else 0
    first, last = form.get("first", 0, int), form.get("last", 0, int)
    short, problem = _shorten(source)
    playback = {"loop": f"{first}-{last}"} if form.get("loop") and first < last else {"step": step}
    link = public(address(url_for("lab.page"), short.query(method, step=step)))
    return render_template(
        "sharing/links.html",
        link=link,
        has_code=len(link) <= DENSEST_QR,
        full=short is not source and public(address("/", source.query(method, step=step))),
        embed=public(address(url_for(".embed"), short.query(method, **playback))),
        message=problem,
    )


@blueprint.get("/embed")
def embed() -> str:
    return render_template("sharing/embed.html")


def _shorten(source: Source) -> tuple[Source, str]:
    """A source that is short enough, or else the same one and the reason why."""
    if len(source.params.get("maze", "")) <= EASY_QR:
        return source, ""
    heavy(len(source.params["maze"]) > 3000)
    canonical = Source.of(source.maze()).params["maze"]
    try:
        name = short_links.store(db(), canonical, now())
    except InputError as error:
        return source, str(error)
    except (ServiceUnavailable, DBAPIError):
        return source, _("This site has no database at hand to keep a short link in.")
    return Source({"v": VERSION, "stored": name}, source.maze), ""
