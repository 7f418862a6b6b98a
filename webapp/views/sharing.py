"""The share dialog, and the compact player that course notes embed."""

import re

from flask import Blueprint, render_template, request, url_for
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import ServiceUnavailable

from webapp.course import short_links
from webapp.views.links import Source, address, posted_link
from webapp.views.side_lane import heavy
from webapp.views.site import db, now, public
from webapp.words import InputError, _

blueprint = Blueprint("sharing", __name__)

EASY_QR = 150  # characters of query: a longer link makes a code too fine for the back of a hall
DENSEST_QR = 1200


@blueprint.post("/share")
def code() -> str:
    """The page writes its own links. This adds a QR code, a short name and the public address."""
    source, _method = posted_link()
    query, (stored, problem) = request.form.get("link", ""), _store(source)
    if stored:
        query = re.sub(r"\bmaze=[^&]+", f"stored={stored}", query)
    page = "compare.page" if request.form.get("page") == "compare" else "lab.page"
    link = public(address(url_for(page), query))
    return render_template(
        "sharing/code.html", link=link, fits=len(link) <= DENSEST_QR, stored=stored, message=problem
    )


@blueprint.get("/embed")
def embed() -> str:
    return render_template("sharing/embed.html")


def _store(source: Source) -> tuple[str, str]:
    """The short name of a maze that needs one, or else the reason why it has none."""
    if len(source.params.get("maze", "")) <= EASY_QR:
        return "", ""
    heavy(len(source.params["maze"]) > 3000)
    canonical = Source.of(source.maze()).params["maze"]
    try:
        return short_links.store(db(), canonical, now()), ""
    except InputError as error:
        return "", str(error)
    except (ServiceUnavailable, DBAPIError):
        return "", _("This site has no database at hand to keep a short link in.")
