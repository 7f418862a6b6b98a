"""The share dialog, and the compact player that course notes embed."""

import hmac
import ipaddress
import re
from contextlib import suppress

from flask import Blueprint, render_template, request, url_for
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import ServiceUnavailable

from webapp.course import short_links
from webapp.tutor.addresses import address
from webapp.web import heavy, identity
from webapp.web.caching import cached
from webapp.web.links import Link, Source
from webapp.web.site import now, public, settings
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("sharing", __name__)

EASY_QR = 150  # characters of query: a longer link makes a code too fine for the back of a hall
DENSEST_QR = 1200


@blueprint.post("/share")
def code() -> str:
    """The page writes its own links. This adds a QR code, a short name and the public address."""
    query, (stored, problem) = request.form.get("link", ""), _store(Link.posted().source)
    if stored:
        query = re.sub(r"\bmaze=[^&]+", f"stored={stored}", query)
    page = "compare.page" if request.form.get("page") == "compare" else "lab.page"
    link = public(address(url_for(page), query))
    return render_template(
        "sharing/code.html", link=link, fits=len(link) <= DENSEST_QR, stored=stored, message=problem
    )


@blueprint.get("/embed")
@cached()
def embed() -> str:
    return render_template("sharing/embed.html")


def _store(source: Source) -> tuple[str, str]:
    """The short name of a maze that needs one, or else the reason why it has none."""
    if len(source.params.get("maze", "")) <= EASY_QR:
        return "", ""
    canonical = heavy.call(_canonical, source)
    try:
        return short_links.store(db(), canonical, _sharer(), now()), ""
    except InputError as error:
        return "", str(error)
    except DBAPIError:
        db().rollback()
    except ServiceUnavailable:
        pass
    return "", _("This site has no database at hand to keep a short link in.")


def _canonical(source: Source) -> str:
    return Source.of(source.maze()).params["maze"]


def _sharer() -> short_links.Sharer:
    """A visitor is known by their network, since they can drop a cookie. Only a hash of it is kept."""
    staff, network = identity.staff(), request.remote_addr or ""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(network)  # one device has a whole /64 to choose from
        network = str(ip.ipv4_mapped or ipaddress.IPv6Network((ip, 64), strict=False))
    key, name = (settings().secret_key or "").encode(), identity.label(staff) or network
    return short_links.Sharer(hmac.digest(key, name.encode(), "sha256").hex()[:16], bool(staff))
