"""A question as a student meets it. Staff get the same page as a preview, which stores nothing."""

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import grading, submissions
from webapp.course.deadlines import Terms
from webapp.course.models import Question, Submission
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json, Result, drawn, maze_in, method_in
from webapp.views.errors import is_partial
from webapp.views.exporting import download_as
from webapp.views.homework.access import allow
from webapp.views.links import lab_link
from webapp.views.site import db, now

blueprint = Blueprint("answering", __name__, url_prefix="/c/<key>")


def _terms(question: Question) -> Terms:
    if not g.student:
        return Terms(question.assignment)
    terms = submissions.terms_for(db(), g.student, question.assignment)
    return terms if terms.is_visible(now()) else abort(404)


def _task(question: Question) -> Json:
    if g.student:
        return submissions.task_for(db(), g.student, question)
    return KINDS[question.kind].generate(question.settings, "preview")


def _trial(question: Question) -> Result:
    kind, task = KINDS[question.kind], _task(question)
    return kind.grade(question.settings, task, kind.parse(task, request.form))


@blueprint.get("/questions/<int:question>")
@allow("student", "assistant")
def ask(question: Question) -> str:
    terms, task = _terms(question), _task(question)
    return render_template(
        "homework/question.html",
        question=question,
        terms=terms,
        task=task,
        fingerprint=submissions.fingerprint(task),
        attempts=submissions.attempts(db(), g.student, question) if g.student else [],
    )


@blueprint.post("/questions/<int:question>/checklist")
@allow("student", "assistant")
def checklist(question: Question) -> str:
    if not _terms(question).shows_feedback(now()) or not KINDS[question.kind].live:
        abort(403)
    return render_template("homework/trial.html", question=question, result=_trial(question))


@blueprint.get("/questions/<int:question>/maze/<name>")
@allow("student", "assistant")
def download_maze(question: Question, name: str) -> Response:
    _terms(question)
    return download_as(name, maze_in(_task(question)))


@blueprint.post("/questions/<int:question>/watch")
@allow("student", "assistant")
def watch(question: Question) -> ResponseReturnValue:
    _terms(question)
    return redirect(lab_link(drawn(request.form), method_in(question.settings)))


@blueprint.post("/questions/<int:question>")
@allow("student", "assistant")
def submit(question: Question) -> ResponseReturnValue:
    _terms(question)
    if not g.student:
        return render_template(
            "homework/trial.html", question=question, result=_trial(question), is_preview=True
        )
    submission = submissions.submit(db(), g.student, question, request.form, now())
    address = url_for(".receipt", code=submission.receipt)
    return Response(headers={"HX-Redirect": address}) if is_partial() else redirect(address, 303)


@blueprint.get("/receipts/<code>")
@allow("student", "assistant")
def receipt(code: str) -> str:
    submission = (
        code.isalnum() and db().scalar(select(Submission).filter_by(receipt=code))
    ) or abort(404)
    student, question = submission.student, submission.question
    if student is not g.student and not (g.role and student.course_id == g.course.id):
        abort(404)
    return render_template(
        "homework/receipt.html",
        submission=submission,
        question=question,
        terms=submissions.terms_for(db(), student, question.assignment),
        overrides=grading.overrides(db(), student, question),
    )
