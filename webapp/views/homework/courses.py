"""A course's page for joining, its home for staff and for students, and its settings."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import assignments, class_list, copying, courses, joining
from webapp.course.gradebook import Gradebook
from webapp.course.models import Student
from webapp.tutor.ready_made import READY_MADE
from webapp.views.homework.signing_in import enter
from webapp.web.access import allow, local_address
from webapp.web.identity import verified
from webapp.web.pages import done, merged, page, show, submitted
from webapp.web.previews import previewed
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("courses", __name__, url_prefix="/c/<key>")


@blueprint.route("", methods=["GET", "POST"])
@allow("anyone")
def home() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if g.role:
            raise InputError(
                _(
                    "You teach this course, so you see a preview of it. Sign out to let a student in."
                )
            )
        if "name" in request.form:
            return enter(joining.by_number(db(), g.course, request.form))
        return enter(
            verified(class_list.signing_in_as(db(), g.course, request.form.get("login", "")))
        )

    if request.method == "POST" or not (g.student or g.role):
        return submitted(page("join"), act)
    if onward := local_address(request.args.get("next"), "", f"{request.path}/"):
        return redirect(onward)
    student = g.student or Student(id=0, section="")  # for the staff's preview
    published = [a for a in assignments.of_course(db(), g.course) if a.published]
    book = Gradebook(db(), published, now(), [student.id])
    return show("student_home", student=student, assignments=published, book=book)


def course_page(message: str) -> str:
    every = assignments.of_course(db(), g.course)
    return show("course", message=message, assignments=every, ready_made=READY_MADE)


@blueprint.get("/manage")
@allow("assistant")
def manage() -> str:
    return course_page("")


def _settings(message: str) -> str:
    first_due = copying.first_deadline(assignments.of_course(db(), g.course))
    return show("settings", message=message, values=courses.form_of(g.course), first_due=first_due)


@blueprint.route("/settings", methods=["GET", "POST"])
@allow("owner")
def settings() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        form = merged(courses.form_of(g.course))
        # In another time zone, late days may end at other times.
        with previewed([] if form.get("time_zone") == g.course.time_zone else None):
            courses.change(g.course, form)
        return done(_("Saved."), url_for(".settings"))

    return submitted(_settings, act)


@blueprint.post("/next-term")
@allow("owner")
def next_term() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        course = copying.next_term(db(), g.course, g.staff, request.form)
        message = _(
            "This is the copy. Its assignments are drafts: check their dates, and publish them."
        )
        return done(message, url_for(".manage", key=course.key))

    return submitted(_settings, act)


@blueprint.post("/delete")
@allow("owner")
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if request.form.get("confirm", "").strip() != g.course.name:
            raise InputError(_("To delete the course, type its name exactly."))
        courses.erase(db(), g.course)
        return redirect(url_for("teaching.home"))

    return submitted(_settings, act)
