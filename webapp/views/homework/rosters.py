"""Importing a roster: a preview of what it would change, and then just what is ticked."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import courses, roster, roster_merge
from webapp.course.roster_columns import ROLES
from webapp.views.homework.people import people_page
from webapp.web import heavy
from webapp.web.access import allow
from webapp.web.pages import done, show, submitted
from webapp.web.previews import previewed
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("rosters", __name__, url_prefix="/c/<key>/people")


@blueprint.route("/roster", methods=["GET", "POST"])
@allow("owner")
def import_roster() -> ResponseReturnValue:
    if request.method == "GET":
        return redirect(url_for("people.overview"))
    return submitted(people_page, _preview_or_apply)


def _preview_or_apply() -> ResponseReturnValue:
    upload = request.files.get("file")
    text = heavy.call(roster.file_text, upload.read()) if upload else request.form.get("text", "")
    table = heavy.call(roster.read, text)
    columns = table.guess() if upload else table.chosen(request.form)
    preview = {"text": text, "table": table, "columns": columns, "roles": ROLES}
    try:
        entries = table.entries(columns)
    except InputError as error:
        return show("roster", message=str(error), plan=None, **preview)
    if "confirm" not in request.form:
        return show("roster", plan=roster_merge.plan(db(), g.course, entries), **preview)
    courses.lock(db(), g.course)
    lines, drops = (set(request.form.getlist(name, int)) for name in ("line", "drop"))
    plan = roster_merge.plan(db(), g.course, entries)
    with previewed(students=plan.changing_section):
        roster_merge.apply(db(), plan, lines, drops)
    message = _(
        "The class list is saved. Rows taken: {rows}. Students dropped: {drops}.",
        rows=len(lines),
        drops=len(drops),
    )
    return done(message, url_for("people.overview"))
