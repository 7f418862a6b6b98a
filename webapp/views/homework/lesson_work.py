"""A lesson as homework: the scenes of an assignment's questions, one after another."""

from flask import Blueprint, Response, abort, g, render_template, request

from webapp.course import assignments, gradebook, submissions
from webapp.course.deadlines import Terms
from webapp.course.gallery import Gallery
from webapp.course.models import Assignment, Question, Submission
from webapp.course.scores import Score
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Scene
from webapp.tutor.lessons.tally import Tally
from webapp.tutor.questions.from_lesson import carried_over, key_in, scenes_in
from webapp.views.homework.answering import terms_of
from webapp.web import lessons, put_off
from webapp.web.access import allow
from webapp.web.listing import chosen_scope
from webapp.web.scenes import Showing, goals_reply
from webapp.web.site import now
from webapp.web.transaction import db

blueprint = Blueprint("lesson_work", __name__, url_prefix="/c/<key>/assignments/<int:assignment>")


def _scenes(assignment: Assignment) -> dict[str, tuple[Question, Scene]]:
    """By ids that tell apart two questions that are alike."""
    return {
        f"{question.id}-{scene.id}": (question, scene)
        for question in assignments.lesson_questions(assignment)
        for scene in scenes_in(question.settings)
    }


def _latest(question: Question) -> Submission | None:
    found = submissions.attempts(db(), g.student, question, 1) if g.student else []
    return found[0] if found else None


def _outcome(question: Question, terms: Terms) -> str:
    work = _latest(question)
    if not work or not terms.shows_feedback(now()):
        return "answered" if work else ""
    return "right" if work.grade.feedback["is_right"] else "wrong"


@blueprint.get("/lesson")
@allow("student", "assistant")
def page(assignment: Assignment) -> str:
    terms = terms_of(assignment)
    outline = [
        (id, scene, _outcome(question, terms) if scene.question else "")
        for id, (question, scene) in _scenes(assignment).items()
    ]
    return render_template("lessons/work.html", terms=terms, outline=outline)


@blueprint.post("/lesson")
@allow("student", "assistant")
def scene(assignment: Assignment) -> Response:
    terms, form = terms_of(assignment), request.form
    question, scene = lessons.asked_for(_scenes(assignment))
    if not scene.question:
        return Showing(scene).reply("alone")
    if "draft" in form:
        return goals_reply(scene, form["draft"]) if terms.shows_feedback(now()) else abort(403)
    if "answer" in form and g.student and not _is_only_study(question, terms):
        task = submissions.task_for(db(), g.student, question)
        answer = {"answer": form["answer"], "task": submissions.fingerprint(task)}
        submissions.submit(db(), g.student, question, answer, put_off.first_sent())
    return _standing(question, scene, terms)


def _is_only_study(question: Question, terms: Terms) -> bool:
    """A question that was missed can still be tried, for no credit."""
    is_over = terms.is_closed(put_off.first_sent()) and terms.shows_feedback(now())
    return is_over and not _latest(question)


def _standing(question: Question, scene: Scene, terms: Terms) -> Response:
    """The key is shown once it can earn nothing more."""
    key, work, shows = key_of(scene), _latest(question), terms.shows_feedback(now())
    tried = key.read_attempt(request.form["answer"]) if "answer" in request.form else ""
    answer = (carried_over(question.settings, work.task, work.answer) or "") if work else tried
    score = gradebook.score_of(db(), g.student, question, now()) if g.student else Score()
    barred = g.student and submissions.barred(g.student, terms, score.attempts, now())
    is_settled = barred or not work or work.grade.credit == 1
    showing = Showing(scene, answer, is_revealed=bool(answer and shows and is_settled))
    more = {"isRight": key.is_right(answer) if answer and shows else None}
    context = {"question": question, "terms": terms, "score": score, "barred": barred}
    return showing.reply("work", {**more}, work=work, shows=shows, **context)


@blueprint.get("/answers")
@allow("assistant")
def answers(assignment: Assignment) -> str:
    scope, questions = chosen_scope(), assignments.lesson_questions(assignment)
    rows = []
    for question in questions:
        gallery = Gallery(db(), scope, question)
        count, earlier = gallery.first_answers()
        rows.append(
            (question, Tally(key_in(question.settings), [count]), gallery.missing(), earlier)
        )
    context = {"assignment": assignment, "rows": rows, "message": ""}
    return render_template("lessons/staff/answers.html", **context)
