"""Printable worksheets, and their answer key."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.search import table
from webapp.tutor import worksheets
from webapp.views.side_lane import heavy
from webapp.words import InputError

blueprint = Blueprint("worksheets", __name__, url_prefix="/worksheets")


@blueprint.get("")
def form(message: str = "") -> str:
    return render_template("worksheets/form.html", message=message, limits=worksheets)


@blueprint.get("/<any(sheets, key):part>")
def printable(part: str) -> ResponseReturnValue:
    heavy()
    try:
        batch = worksheets.Batch.parse(request.args)
        sheets = batch.sheets()
    except InputError as error:
        return form(str(error)), 400
    headings = table.headings(batch.method)
    return render_template(
        "worksheets/print.html",
        batch=batch,
        limits=worksheets,
        sheets=sheets,
        headings=headings,
        is_key=part == "key",
    )
