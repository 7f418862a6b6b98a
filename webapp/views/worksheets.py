"""Printable worksheets, and their answer key."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search import table
from webapp.tutor import worksheets
from webapp.web import heavy
from webapp.web.site import public
from webapp.words import InputError

blueprint = Blueprint("worksheets", __name__, url_prefix="/worksheets")


@blueprint.get("")
def form(message: str = "") -> str:
    return render_template("worksheets/form.html", message=message, limits=worksheets)


@blueprint.get("/<any(sheets, key):part>")
def printable(part: str) -> ResponseReturnValue:
    try:
        return heavy.respond("text/html", _printable, request.args.to_dict(), part, public(""))
    except InputError as error:
        return form(str(error)), 400


def _printable(options: dict[str, str], part: str, site: str) -> str:
    batch = worksheets.Batch.parse(options)
    return render_template(
        "worksheets/print.html",
        batch=batch,
        options=options,
        site=site,
        limits=worksheets,
        sheets=batch.sheets(),
        headings=table.headings(batch.method, batch.storage),
        is_key=part == "key",
    )
