"""A course's students and staff."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import accounts, courses, roster
from webapp.course.models import Membership, Student
from webapp.views.homework.access import allow
from webapp.views.homework.pages import Page, done, page, submitted
from webapp.views.homework.teaching import invitation_link
from webapp.views.site import db
from webapp.words import InputError, _

blueprint = Blueprint("people", __name__, url_prefix="/c/<key>/people")


def _people() -> Page:
    staff = db().scalars(select(Membership).filter_by(course_id=g.course.id)).all()
    return page("people", students=courses.students(db(), g.course), staff=staff)


@blueprint.get("")
@allow("assistant")
def overview() -> ResponseReturnValue:
    return _people()("")


@blueprint.post("/roster")
@allow("owner")
def import_roster() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        upload = request.files.get("file")
        text = roster.file_text(upload.read()) if upload else request.form.get("text", "")
        table = roster.read(text)
        columns = table.guess() if upload else table.chosen(request.form)
        preview = {"text": text, "table": table, "columns": columns, "roles": roster.ROLES}
        try:
            entries = table.entries(columns)
        except InputError as error:
            return page("roster", **preview)(str(error))
        if "confirm" not in request.form:
            return page("roster", entries=entries, **preview)("")
        roster.apply(db(), g.course, entries)
        return done(
            _("The roster is saved. Students on it: {count}.", count=len(entries)), ".overview"
        )

    return submitted(_people(), act)


@blueprint.post("/<int:student>/<any(reset, release):action>")
@allow("owner")
def recover(student: Student, action: str) -> str:
    password = accounts.reset_password(student) if action == "reset" else None
    if not password:
        accounts.set_password(student, None)
    db().commit()
    return render_template("homework/recovered.html", password=password)


@blueprint.post("/invite")
@allow("owner")
def invite() -> str:
    return invitation_link(
        "owner" if request.form.get("role") == "owner" else "assistant", g.course.id
    )


@blueprint.post("/staff/<int(max=2147483647):member>/remove")
@allow("owner")
def remove_staff(member: int) -> ResponseReturnValue:
    if member == g.staff.id:
        raise InputError(_("Only another instructor of this course can remove you."))
    db().delete(db().get(Membership, (g.course.id, member)) or abort(404))
    return done(_("Saved."), ".overview")
