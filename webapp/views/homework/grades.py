"""The class's results: the gradebook, one student's work, the gallery, and exports."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import (
    archive,
    assignments,
    class_list,
    courses,
    deadlines,
    exports,
    marking_queue,
    marks,
    submissions,
)
from webapp.course.exports import Sheet
from webapp.course.gallery import Gallery
from webapp.course.gradebook import Gradebook
from webapp.course.jobs import made_by
from webapp.course.models import Assignment, Question, Student
from webapp.web import job_kinds
from webapp.web.access import allow
from webapp.web.downloads import download_csv, from_spool, named
from webapp.web.listing import Paged, chosen_scope
from webapp.web.pages import done, merged, show, submitted
from webapp.web.previews import previewed
from webapp.web.site import now
from webapp.web.spool import Spool
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("grades", __name__, url_prefix="/c/<key>")


@blueprint.get("/gradebook")
@allow("assistant")
def gradebook() -> str:
    every, scope = assignments.of_course(db(), g.course), chosen_scope()
    students = Paged(class_list.listed(db(), scope.enrolled, request.args.get("q", "")))
    return show(
        "gradebook",
        assignments=every,
        students=students,
        book=Gradebook(db(), every, now(), [student.id for student in students.items]),
        waiting=sum(backlog.waiting for backlog in marking_queue.backlogs(db(), scope).values()),
    )


def _sheet(chosen: list[Assignment]) -> Sheet:
    return Sheet.of(db(), chosen_scope(), chosen, Gradebook(db(), chosen, now()))


def _ticked(every: list[Assignment]) -> list[Assignment]:
    return [a for a in every if a.id in request.args.getlist("assignment", int)]


@blueprint.get("/export")
@allow("assistant")
def export() -> str:
    every, layout = assignments.of_course(db(), g.course), request.args.get("layout", "")
    chosen = _ticked(every) if layout else [a for a in every if a.published]
    files = (
        exports.lms_files(_sheet(chosen), layout)
        if chosen and layout in ("canvas", "moodle")
        else []
    )
    return show("export", assignments=every, chosen=chosen, layout=layout, files=files)


@blueprint.get("/grades/<layout>.csv")
@allow("assistant")
def export_grades(layout: str) -> ResponseReturnValue:
    if layout not in exports.LAYOUTS:
        abort(404)
    if not (chosen := _ticked(assignments.of_course(db(), g.course))):
        raise InputError(_("Tick at least one assignment to export."))
    part = f"-{chosen[0].id}" if len(chosen) == 1 else ""
    return download_csv(exports.grades(_sheet(chosen), layout), f"grades-{layout}{part}.csv")


@blueprint.get("/work.zip")
@allow("assistant")
def export_work() -> ResponseReturnValue:
    job = job_kinds.find(request.args.get("job", ""), kind="zip", state="finished")
    if not job:
        scope = chosen_scope()
        students = [student.id for student in class_list.listed(db(), scope.everyone)]
        return redirect(job_kinds.start("zip", {"sections": list(scope.sections)}, students))
    body = Spool()
    archive.write(body, made_by(db(), job))
    return named("work.zip", from_spool(body, "application/zip"))


@blueprint.get("/questions/<int:question>/gallery")
@allow("assistant")
def gallery(question: Question) -> ResponseReturnValue:
    if question in assignments.lesson_questions(question.assignment):
        anchor = f"question-{question.id}"
        return redirect(
            url_for("lesson_work.answers", assignment=question.assignment_id, _anchor=anchor)
        )
    shown, measure = Gallery(db(), chosen_scope(), question), request.args.get("sort", "points")
    ranked = Paged(shown.ranking(measure, descending=request.args.get("first") != "least"))
    return show("gallery", question=question, ranked=ranked, exhibits=shown.exhibits(ranked.items))


@blueprint.get("/questions/<int:question>/gallery/summary")
@allow("assistant")
def gallery_summary(question: Question) -> str:
    """Fetched after the gallery, since it reads every student's work."""
    return show(
        "gallery_summary", question=question, gallery=Gallery(db(), chosen_scope(), question)
    )


@blueprint.route("/work/<int:student>/<int:assignment>", methods=["GET", "POST"])
@allow("assistant")
def work(assignment: Assignment, student: Student) -> ResponseReturnValue:
    def work_page(message: str) -> str:
        book = Gradebook(db(), [assignment], now(), [student.id])
        parts = [
            (
                q,
                book.on(student, q),
                submissions.attempts(db(), student, q),
                marks.history(db(), student, q),
            )
            for q in assignment.questions
        ]
        terms, total = book.terms(student, assignment), book.total(student, assignment)
        values = deadlines.extension_form(terms)
        return show(
            "work",
            message=message,
            student=student,
            parts=parts,
            terms=terms,
            total=total,
            values=values,
        )

    def extend() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        given = deadlines.extension_form(deadlines.terms_for(db(), student, assignment))
        with previewed(assignment.questions, [student.id]):
            deadlines.extend(db(), student, assignment, merged(given))
        return done(_("Saved."), url_for(".work", assignment=assignment.id, student=student.id))

    return submitted(work_page, extend)
