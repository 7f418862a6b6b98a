"""The instructor's view of the work: gradebook, gallery, one student's attempts, and exports."""

import tempfile

from flask import Blueprint, abort, g, request, send_file
from flask.typing import ResponseReturnValue

from webapp.course import assignments, courses, exports, grading, submissions
from webapp.course.gallery import Gallery
from webapp.course.models import Assignment, Question, Student
from webapp.views.exporting import download_csv
from webapp.views.homework.access import allow
from webapp.views.homework.pages import Page, done, page, submitted
from webapp.views.side_lane import heavy
from webapp.views.site import db, now
from webapp.words import InputError, _

blueprint = Blueprint("marking", __name__, url_prefix="/c/<key>")


@blueprint.get("/gradebook")
@allow("assistant")
def gradebook() -> ResponseReturnValue:
    every, students = assignments.of_course(db(), g.course), courses.students(db(), g.course)
    scores = grading.Scores(db(), every)
    rows = [
        (student, [scores.total(student, assignment) for assignment in every])
        for student in students
    ]
    waiting = sum(bool(total.awaits) for _student, totals in rows for total in totals)
    unlisted = [
        s
        for s, totals in rows
        if g.course.has_roster and not s.on_roster and any(t.points is not None for t in totals)
    ]
    return page("gradebook", assignments=every, rows=rows, waiting=waiting, unlisted=unlisted)("")


@blueprint.get("/grades/<layout>.csv")
@allow("assistant")
def export_grades(layout: str) -> ResponseReturnValue:
    if layout not in exports.LAYOUTS:
        abort(404)
    wanted = request.args.getlist("assignment", int)
    chosen = [a for a in assignments.of_course(db(), g.course) if a.id in wanted]
    if not chosen:
        raise InputError(_("Tick at least one assignment to export."))
    return download_csv(
        exports.grades(db(), g.course, chosen, layout, now()), f"grades-{layout}.csv"
    )


@blueprint.get("/work.zip")
@allow("assistant")
def export_work() -> ResponseReturnValue:
    heavy()
    file = tempfile.SpooledTemporaryFile(8_000_000)  # noqa: SIM115 (the response closes it)
    exports.write_work(db(), g.course, file, now())
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name="work.zip")


@blueprint.get("/questions/<int:question>/gallery")
@allow("assistant")
def gallery(question: Question) -> ResponseReturnValue:
    shown, measure = Gallery(db(), question), request.args.get("sort", "points")
    exhibits = shown.sorted_by(measure, descending=request.args.get("first") != "least")
    return page("gallery", question=question, gallery=shown, exhibits=exhibits, measure=measure)("")


@blueprint.route("/questions/<int:question>/regrade", methods=["GET", "POST"])
@allow("owner")
def regrade(question: Question) -> ResponseReturnValue:
    heavy()

    def show(message: str) -> ResponseReturnValue:
        changes = [
            r
            for r in grading.regraded(db(), question)
            if r.result.credit != r.submission.grade.credit
        ]
        return page("regrade", question=question, changes=changes)(message)

    def act() -> ResponseReturnValue:
        if request.form.get("version", 0, int) != question.version:
            raise InputError(_("The question has changed again. Look over these changes first."))
        grading.regrade(db(), question)
        return done(_("Regraded."), "authoring.overview", assignment=question.assignment_id)

    return submitted(show, act)


def _work(assignment: Assignment, student: Student) -> Page:
    scores = grading.Scores(db(), [assignment], student)
    parts = [
        (
            q,
            scores.on(student, q),
            submissions.attempts(db(), student, q),
            grading.overrides(db(), student, q),
        )
        for q in assignment.questions
    ]
    return page(
        "work",
        assignment=assignment,
        student=student,
        parts=parts,
        terms=scores.terms(student.id, assignment.id),
    )


@blueprint.route("/work/<int:student>/<int:assignment>", methods=["GET", "POST"])
@allow("assistant")
def work(assignment: Assignment, student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        questions = {str(question.id): question for question in assignment.questions}
        if "question" in request.form:
            question = questions.get(request.form["question"]) or abort(404)
            grading.override(db(), student, question, g.staff, request.form, now())
        else:
            grading.extend(db(), student, assignment, request.form)
        return done(_("Saved."), ".work", assignment=assignment.id, student=student.id)

    return submitted(_work(assignment, student), act)
