"""Writing and publishing assignments."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import assignments, grading
from webapp.course.models import Assignment, Question
from webapp.tutor.questions import KINDS
from webapp.tutor.ready_made import READY_MADE
from webapp.views.homework.access import allow
from webapp.views.homework.pages import Page, done, page, submitted
from webapp.views.homework.teaching import memberships
from webapp.views.site import db
from webapp.words import InputError, _

blueprint = Blueprint("authoring", __name__, url_prefix="/c/<key>")


def _overview(assignment: Assignment) -> Page:
    return page(
        "assignment",
        assignment=assignment,
        warnings=assignments.warnings(assignment),
        stale=[question for question in assignment.questions if grading.is_stale(db(), question)],
        owned=[held.course for held in memberships() if held.role == "owner"],
    )


def _saved(assignment: Assignment, message: str) -> ResponseReturnValue:
    db().add(assignment)
    db().flush()
    return done(message, ".overview", key=assignment.course.key, assignment=assignment.id)


@blueprint.post("/assignments")
@allow("owner")
def create() -> ResponseReturnValue:
    source = READY_MADE.get(request.form.get("from", ""))
    assignment = (
        assignments.from_ready_made(g.course, source)
        if source
        else Assignment(course=g.course, title=_("New assignment"))
    )
    return _saved(assignment, _("This is a draft. Students see it once you publish it."))


@blueprint.get("/assignments/<int:assignment>")
@allow("assistant")
def overview(assignment: Assignment) -> ResponseReturnValue:
    return _overview(assignment)("")


@blueprint.post("/assignments/<int:assignment>")
@allow("owner")
def change(assignment: Assignment) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        assignments.change(assignment, request.form)
        if request.form.get("do") == "publish":
            assignments.publish(assignment, "anyway" in request.form)
            return _saved(assignment, _("Published."))
        if request.form.get("do") == "unpublish":
            assignment.published = False
        return _saved(assignment, _("Saved."))

    return submitted(_overview(assignment), act)


@blueprint.post("/assignments/<int:assignment>/copy")
@allow("owner")
def copy(assignment: Assignment) -> ResponseReturnValue:
    owned = {held.course.key: held.course for held in memberships() if held.role == "owner"}
    target = owned.get(request.form.get("course", "")) or abort(404)
    return _saved(
        assignments.copy(assignment, target), _("This is the copy: a draft, with no dates.")
    )


@blueprint.post("/assignments/<int:assignment>/delete")
@allow("owner")
def delete(assignment: Assignment) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        assignments.remove(db(), assignment)
        return redirect(url_for("courses.manage"))

    return submitted(_overview(assignment), act)


@blueprint.route("/assignments/<int:assignment>/new/<kind>", methods=["GET", "POST"])
@allow("owner")
def add_question(assignment: Assignment, kind: str) -> ResponseReturnValue:
    return _question_form(assignment, Question(kind=kind) if kind in KINDS else abort(404))


@blueprint.route("/questions/<int:question>/edit", methods=["GET", "POST"])
@allow("owner")
def edit_question(question: Question) -> ResponseReturnValue:
    return _question_form(question.assignment, question)


def _question_form(assignment: Assignment, question: Question) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if "delete" in request.form and question.id:
            assignments.remove(db(), question)
            return done(_("The question is deleted."), ".overview", assignment=assignment.id)
        former_points = question.points
        assignments.change_question(question, request.form)
        warning = KINDS[question.kind].warning(question.settings)
        if warning and assignment.published and "anyway" not in request.form:
            raise InputError(
                _(
                    "{warning} The assignment is published, so change the question or tick “Save anyway”.",
                    warning=warning,
                )
            )
        if not question.id:
            assignment.questions.append(question)
        elif question.points != former_points:
            assignments.rescale_overrides(db(), question, former_points)
        return _saved(assignment, _("Saved."))

    return submitted(page("question_form", assignment=assignment, question=question), act)
