"""A course's page for joining, its home for staff and for students, and its settings."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import accounts, assignments, courses
from webapp.course.grading import Scores
from webapp.tutor.ready_made import READY_MADE
from webapp.views.homework.access import allow, onward, sign_in
from webapp.views.homework.pages import done, page, submitted
from webapp.views.homework.teaching import change_password
from webapp.views.site import db, now
from webapp.words import InputError, _

blueprint = Blueprint("courses", __name__, url_prefix="/c/<key>")


@blueprint.route("", methods=["GET", "POST"])
@allow("anyone")
def home() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if "name" in request.form:
            sign_in(accounts.join(db(), g.course, request.form))
        else:
            student = accounts.find_student(db(), g.course, request.form.get("login", ""))
            sign_in(accounts.verify(db(), student, request.form.get("password", ""), now()))
        return onward(url_for(".home"))

    if g.student and request.method == "GET":
        published = [a for a in assignments.of_course(db(), g.course) if a.published]
        return page(
            "student_home", assignments=published, scores=Scores(db(), published, g.student)
        )("")
    return submitted(page("join"), act)


@blueprint.route("/password", methods=["GET", "POST"])
@allow("student")
def student_password() -> ResponseReturnValue:
    return change_password(g.student, "courses.home")


@blueprint.get("/manage")
@allow("assistant")
def manage() -> ResponseReturnValue:
    return page("course", assignments=assignments.of_course(db(), g.course), ready_made=READY_MADE)(
        ""
    )


@blueprint.route("/settings", methods=["GET", "POST"])
@allow("owner")
def settings() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.change(g.course, request.form)
        return done(_("Saved."), ".settings")

    return submitted(page("settings"), act)


@blueprint.post("/delete")
@allow("owner")
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if request.form.get("confirm", "").strip() != g.course.name:
            raise InputError(_("To delete the course, type its name exactly."))
        courses.erase(db(), g.course)
        return redirect(url_for("teaching.home"))

    return submitted(page("settings"), act)
