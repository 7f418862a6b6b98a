"""Writing, publishing and passing on assignments."""

from flask import Blueprint, Response, abort, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import assignments, copying, courses, marks, regrading
from webapp.course.assignments import Wording
from webapp.course.jobs import made_by
from webapp.course.models import Assignment, Question
from webapp.tutor.questions import KINDS
from webapp.tutor.ready_made import READY_MADE
from webapp.views.homework.courses import course_page
from webapp.web import heavy, job_kinds
from webapp.web.access import allow
from webapp.web.downloads import download
from webapp.web.pages import Page, done, merged, require_agreement, show, submitted
from webapp.web.previews import preview, previewed, warn
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("authoring", __name__, url_prefix="/c/<key>")


def _overview(assignment: Assignment) -> Page:
    return lambda message: show(
        "assignment",
        message=message,
        assignment=assignment,
        values=assignments.form_of(assignment),
        warnings=assignments.warnings(assignment),
        stale=[question for question in assignment.questions if regrading.is_stale(db(), question)],
        owned=courses.owned_by(db(), g.staff).values(),
    )


def _saved(assignment: Assignment, message: str, anchor: str | None = None) -> ResponseReturnValue:
    db().add(assignment)
    db().flush()
    return done(
        message,
        url_for(".overview", key=assignment.course.key, assignment=assignment.id, _anchor=anchor),
    )


@blueprint.post("/assignments")
@allow("owner")
def create() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if upload := request.files.get("file"):
            assignment = copying.from_plan(g.course, heavy.call(copying.read_file, upload.read()))
        elif source := READY_MADE.get(request.form.get("from", "")):
            assignment = copying.from_plan(g.course, heavy.call(copying.plan_of, source))
        else:
            assignment = Assignment(course=g.course, title=_("New assignment"))
        return _saved(assignment, _("This is a draft. Students see it once you publish it."))

    return submitted(course_page, act)


@blueprint.get("/assignments/<int:assignment>")
@allow("assistant")
def overview(assignment: Assignment) -> ResponseReturnValue:
    return _overview(assignment)("")


@blueprint.post("/assignments/<int:assignment>")
@allow("owner")
def change(assignment: Assignment) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        action = request.form.get("do", "")
        courses.lock(db(), g.course)
        with previewed(assignment.questions):
            assignments.change(assignment, merged(assignments.form_of(assignment)))
            if action == "publish":
                assignments.publish(assignment, "anyway" in request.form)
            assignment.published &= action != "unpublish"
            assignments.check_feedback(assignment)
        if action in KINDS:
            return done(
                _("The assignment is saved."),
                url_for(".add_question", assignment=assignment.id, kind=action),
            )
        return _saved(assignment, _("Published.") if action == "publish" else _("Saved."))

    return submitted(_overview(assignment), act)


@blueprint.post("/assignments/<int:assignment>/copy")
@allow("owner")
def copy(assignment: Assignment) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        target = courses.owned_by(db(), g.staff).get(request.form.get("course", "")) or abort(404)
        return _saved(
            copying.copy(assignment, target), _("This is the copy: a draft, with no dates.")
        )

    return submitted(_overview(assignment), act)


@blueprint.get("/assignments/<int:assignment>/file")
@allow("owner")
def export(assignment: Assignment) -> Response:
    return download(
        copying.to_file(assignment), f"assignment-{assignment.id}.json", "application/json"
    )


@blueprint.post("/assignments/<int:assignment>/delete")
@allow("owner")
def delete(assignment: Assignment) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        _remove(assignment, _("Delete the assignment"))
        return done(_("The assignment is deleted."), url_for("courses.manage"))

    return submitted(_overview(assignment), act)


def _remove(item: Assignment | Question, action: str) -> None:
    if drafts := assignments.remove(db(), g.course, item):
        warn(action, _("Students have drafts here, which will be erased: {count}.", count=drafts))


@blueprint.post("/questions/<int:question>/move")
@allow("owner")
def move(question: Question) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        assignments.move(question, -1 if "up" in request.form else 1)
        return _saved(question.assignment, _("The question is moved."), f"question-{question.id}")

    return submitted(_overview(question.assignment), act)


@blueprint.route("/assignments/<int:assignment>/new/<kind>", methods=["GET", "POST"])
@allow("owner")
def add_question(assignment: Assignment, kind: str) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        wording = _wording(assignment, kind, request.form.to_dict())
        courses.lock(db(), g.course)
        assignments.append(assignment, [wording.apply_to(Question(kind=kind))])
        return _saved(assignment, _("Saved."))

    return submitted(_question_form(assignment, kind if kind in KINDS else abort(404)), act)


@blueprint.route("/questions/<int:question>/edit", methods=["GET", "POST"])
@allow("owner")
def edit_question(question: Question) -> ResponseReturnValue:
    assignment = question.assignment

    def act() -> ResponseReturnValue:
        if "delete" in request.form:
            _remove(question, _("Delete the question"))
            return done(
                _("The question is deleted."), url_for(".overview", assignment=assignment.id)
            )
        before = assignments.question_form(question)
        wording = _wording(assignment, question.kind, merged(before))
        courses.lock(db(), g.course)
        if assignments.question_form(question) != before:
            raise InputError(_("A colleague saved this question at the same moment. Save again."))
        with previewed([question]):
            marks.rescale(db(), question, wording.points)
            wording.apply_to(question)
        return _saved(assignment, _("Saved."))

    return submitted(_question_form(assignment, question.kind, question), act)


def _question_form(assignment: Assignment, kind: str, question: Question | None = None) -> Page:
    return lambda message: show(
        "question_form",
        message=message,
        assignment=assignment,
        kind=KINDS[kind],
        question=question,
        values=assignments.question_form(question) if question else {},
    )


def _wording(assignment: Assignment, kind: str, form: dict[str, str]) -> Wording:
    wording = heavy.call(Wording.parse, kind, form)
    warning = KINDS[kind].warning(wording.settings)
    if warning and assignment.published and "anyway" not in form:
        raise InputError(
            _(
                "{warning} The assignment is published, so change the question or tick “Save anyway”.",
                warning=warning,
            )
        )
    return wording


@blueprint.route("/questions/<int:question>/regrade", methods=["GET", "POST"])
@allow("owner")
def regrade(question: Question) -> ResponseReturnValue:
    brief = regrading.brief(question)
    job = job_kinds.find(request.args.get("job", ""), kind="regrade", state="finished")
    if not job or job.options != brief:
        if request.method == "POST":
            flash(_("The question has changed again. Look over these changes first."), "info")
        return redirect(job_kinds.start("regrade", brief, regrading.attempt_ids(db(), question)))
    result = regrading.apply(db(), question, made_by(db(), job), now())

    def ask() -> str:
        return preview(result.moves, "regrade", question=question, result=result)

    if request.method == "GET":
        db().rollback()
        return ask()

    def act() -> ResponseReturnValue:
        if result.moves:
            require_agreement(result.moves, ask)
        return _saved(question.assignment, _("Regraded."))

    return submitted(_overview(question.assignment), act)
