"""A question as a student meets it. Staff get the same pages as a preview, which stores nothing."""

import operator

from flask import Blueprint, Response, abort, g, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.course import appeals, deadlines, drafts, gradebook, scores, submissions
from webapp.course.assignments import heading
from webapp.course.deadlines import Terms
from webapp.course.models import Assignment, Question, Submission
from webapp.course.scores import Score
from webapp.fields import Form
from webapp.maze.write import FORMATS
from webapp.tutor.addresses import lab_link
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json, Result, drawn, maze_in, method_in
from webapp.web import heavy, put_off, runners
from webapp.web.access import allow
from webapp.web.downloads import download
from webapp.web.pages import done, show, submitted
from webapp.web.site import now, public
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("answering", __name__, url_prefix="/c/<key>")


def terms_of(assignment: Assignment) -> Terms:
    if not g.student:
        return Terms(assignment)
    terms = deadlines.terms_for(db(), g.student, assignment)
    return terms if terms.is_visible(now()) else abort(404)


def _terms(question: Question) -> Terms:
    return terms_of(question.assignment)


def _task(question: Question) -> Json:
    if g.student:
        return submissions.task_for(db(), g.student, question)
    return KINDS[question.kind].generate(
        question.settings, f"preview {request.args.get('variant', 1, int)}"
    )


def _outlook(question: Question, terms: Terms) -> dict[str, object]:
    """What a student should know before they submit."""
    score = gradebook.score_of(db(), g.student, question, now()) if g.student else Score()
    barred = g.student and submissions.barred(g.student, terms, score.attempts, now())
    return {"question": question, "terms": terms, "score": score, "barred": barred}


def _question(question: Question, message: str = "") -> str:
    terms, task = _terms(question), _task(question)
    attempts = submissions.attempts(db(), g.student, question) if g.student else []
    appeal = g.student and appeals.latest(db(), g.student, question)
    standing = {"message": message, "attempts": attempts, "appeal": appeal}
    standing |= _outlook(question, terms)
    if KINDS[question.kind].is_in_lesson:
        return show("lesson_question", **standing)
    draft = drafts.find(db(), g.student, question) if g.student else None
    chosen = {work.attempt: work for work in attempts}.get(request.args.get("attempt", 0, int))
    beginning = KINDS[question.kind].beginning(question.settings, task)
    if draft and not chosen:
        values = draft.fields
    else:
        values = drafts.fields_of((chosen or attempts[0]).answer if attempts else beginning)
    page = show(
        "question",
        task=task,
        fingerprint=submissions.fingerprint(task),
        values=values,
        checked=_checked(question, terms, task, values),
        draft=draft,
        is_unsent=drafts.is_unsent(draft, attempts),
        chosen=chosen,
        **standing,
    )
    if g.student:  # last, since on SQLite a write holds every other until the commit
        submissions.keep_task(db(), g.student, question, task)
    return page


def _checked(question: Question, terms: Terms, task: Json, form: Form) -> Result | None:
    """For the live checklist. A draft may no longer fit its question."""
    kind, settings = KINDS[question.kind], question.settings
    if not (kind.live and terms.shows_feedback(now())):
        return None
    try:
        return kind.grade(settings, task, kind.parse(settings, task, form))
    except InputError:
        return kind.grade(settings, task, kind.beginning(settings, task))


@blueprint.get("/questions/<int:question>")
@allow("student", "assistant")
def ask(question: Question) -> str:
    return _question(question)


@blueprint.get("/questions/<int:question>/outlook")
@allow("student", "assistant")
def outlook(question: Question) -> str:
    return show("outlook", **_outlook(question, _terms(question)))


@blueprint.post("/questions/<int:question>/checklist")
@allow("student", "assistant")
def checklist(question: Question) -> str:
    result = _checked(question, _terms(question), _task(question), request.form) or abort(403)
    return show("checklist", question=question, result=result)


@blueprint.get("/questions/<int:question>/maze/<name>")
@allow("student", "assistant")
def download_maze(question: Question, name: str) -> Response:
    _terms(question)
    form = FORMATS.get(name) or abort(404)
    return download(form.write(maze_in(_task(question))), f"maze.{form.suffix}", "text/plain")


@blueprint.get(f"/questions/<int:question>/{runners.NAME}")
@allow("student", "assistant")
def runner(question: Question) -> Response:
    _terms(question)
    contents, task = _lab_contents(question), _task(question)
    contents |= {"mazes": task["mazes"], "page": public(url_for(".ask", question=question.id))}
    return download(runners.runner(contents), runners.NAME, "application/zip")


@blueprint.get("/questions/<int:question>/autograder.zip")
@allow("assistant")
def autograder(question: Question) -> Response:
    data = runners.autograder(_lab_contents(question) | {"points": question.points})
    return download(data, "autograder.zip", "application/zip")


def _lab_contents(question: Question) -> Json:
    if not KINDS[question.kind].takes_program:
        raise InputError(_("This question is not a programming lab."))
    return {"site": public(""), "title": heading(question), "settings": question.settings}


@blueprint.post("/questions/<int:question>/watch")
@allow("student", "assistant")
def watch(question: Question) -> ResponseReturnValue:
    _terms(question)
    return redirect(lab_link(drawn(request.form), method_in(question.settings)))


@blueprint.post("/questions/<int:question>/draft")
@allow("student")
def save_draft(question: Question) -> Response:
    _terms(question)
    draft = drafts.save(db(), g.student, question, request.form)
    return jsonify(revision=draft.revision, fields=draft.fields)


@blueprint.post("/questions/<int:question>")
@allow("student", "assistant")
def submit(question: Question) -> ResponseReturnValue:
    terms, form = _terms(question), request.form.to_dict()
    call: submissions.Call = heavy.call if KINDS[question.kind].takes_program else operator.call
    if g.student:
        work = submissions.submit(db(), g.student, question, form, put_off.first_sent(), call)
        return redirect(url_for(".receipt", code=work.receipt), 303)
    work = submissions.graded(question, _task(question), form, now(), call)
    score = scores.score(question.points, terms, [(now(), work.grade.credit)])
    return show("trial", submission=work, question=question, terms=terms, score=score)


@blueprint.after_app_request
def note_put_off(response: Response) -> Response:
    """Not in the view, which a busy server never calls."""
    if (
        request.endpoint in ("answering.submit", "lesson_work.scene")
        and response.status_code >= 500
    ):
        put_off.remember(response)
    return response


@blueprint.post("/questions/<int:question>/appeal")
@allow("student")
def appeal(question: Question) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        appeals.ask(db(), g.student, question, request.form, now())
        return done(
            _("Your request is sent. The answer will appear here."),
            url_for(".ask", question=question.id),
        )

    _terms(question)
    return submitted(lambda message: _question(question, message), act)


@blueprint.get("/receipts/<code>")
@allow("student", "assistant")
def receipt(code: str) -> str:
    submission = (
        code.isalnum() and db().scalar(select(Submission).filter_by(receipt=code))
    ) or abort(404)
    student, question = submission.student, submission.question
    if student is not g.student and not (g.role and g.scope.holds(student)):
        abort(404)
    terms = deadlines.terms_for(db(), student, question.assignment)
    score = gradebook.score_of(db(), student, question, now())
    draft = drafts.find(db(), student, question) if student is g.student else None
    return show(
        "receipt",
        is_unsent=draft and drafts.is_unsent(draft, submissions.attempts(db(), student, question)),
        submission=submission,
        question=question,
        terms=terms,
        score=score,
        barred=submissions.barred(student, terms, score.attempts, now()),
        is_at_stake=g.student and submissions.is_at_stake(student, question, terms, score, now()),
    )
