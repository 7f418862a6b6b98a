"""Marking one question across the class, an answer at a time."""

from collections import defaultdict

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import (
    appeals,
    assignments,
    courses,
    deadlines,
    gradebook,
    marking_queue,
    marks,
    rubrics,
    submissions,
)
from webapp.course.marking_queue import Backlog
from webapp.course.models import Question, Student, Submission
from webapp.course.scores import figure
from webapp.tutor.questions import KINDS
from webapp.web.access import allow, local_address, this_page
from webapp.web.links import Source
from webapp.web.listing import chosen_scope, marking_url
from webapp.web.pages import Page, done, show, submitted
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import _

blueprint = Blueprint("marking", __name__, url_prefix="/c/<key>")


@blueprint.get("/marking")
@allow("assistant")
def overview() -> str:
    backlogs = marking_queue.backlogs(db(), chosen_scope())
    return show(
        "marking",
        assignments=assignments.of_course(db(), g.course),
        backlogs=defaultdict(Backlog, backlogs),
    )


@blueprint.get("/questions/<int:question>/mark")
@allow("assistant")
def next_answer(question: Question) -> ResponseReturnValue:
    return redirect(_onward(question, None))


def _onward(question: Question, after: Student | None) -> str:
    if back := local_address(request.args.get("back"), ""):
        marking_queue.let_go(db(), question, g.staff)
        return back
    every = "every" in request.args
    if student := marking_queue.take_next(
        db(), chosen_scope(), question, g.staff, after, every, now()
    ):
        return marking_url(question, student.id, previous=after and after.id)
    flash(_("There is no other answer to that question for you to mark just now."), "info")
    return url_for(".overview", section=request.args.get("section"))


def _link_to(work: Submission, question: Question) -> str | None:
    maze = None if KINDS[question.kind].takes_program else submissions.maze_of(work)
    return Source.of(maze).query(submissions.method_of(work, question)) if maze else None


def _answer(question: Question, student: Student) -> Page:
    def answer_page(message: str) -> str:
        attempts, score = (
            submissions.attempts(db(), student, question),
            gradebook.score_of(db(), student, question, now()),
        )
        wanted = request.values.get(
            "attempt", score.attempts if score.awaits else score.attempt, int
        )
        shown = next(
            (work for work in attempts if work.attempt == wanted), attempts[0] if attempts else None
        )
        return show(
            "mark",
            message=message,
            question=question,
            student=student,
            score=score,
            attempts=attempts,
            back=local_address(request.args.get("back"), ""),
            submission=shown,
            link=shown and _link_to(shown, question),
            terms=deadlines.terms_for(db(), student, question.assignment),
            marks=marks.history(db(), student, question),
            appeal=appeals.latest(db(), student, question),
            values=rubrics.form_of(score.comment if wanted == score.attempt else "", question),
            rival=marking_queue.rival(db(), student, question, g.staff, now()),
            backlog=marking_queue.backlogs(db(), chosen_scope(), question).get(
                question.id, Backlog()
            ),
        )

    return answer_page


@blueprint.route("/questions/<int:question>/mark/<int:student>", methods=["GET", "POST"])
@allow("assistant")
def answer(question: Question, student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if "skip" in request.form:
            return redirect(_onward(question, student))
        if "take" in request.form:
            _claim(question, student, from_anyone=True)
            return redirect(this_page())
        marks.give(db(), student, question, g.staff, request.form, now())
        points = figure(gradebook.score_of(db(), student, question, now()).points)
        message = _(
            "Saved for {name}: {points} / {most}.",
            name=student.name,
            points=points,
            most=figure(question.points),
        )
        return done(message, _onward(question, student))

    if request.method == "GET":
        _claim(question, student, from_anyone=False)
    return submitted(_answer(question, student), act)


def _claim(question: Question, student: Student, from_anyone: bool) -> None:
    courses.lock(db(), g.course)
    if from_anyone or not marking_queue.rival(db(), student, question, g.staff, now()):
        marking_queue.claim(db(), student, question, g.staff, now())


@blueprint.post("/questions/<int:question>/mark/<int:student>/rubric")
@allow("assistant")
def change_rubric(question: Question, student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        if "remove" in request.form:
            rubrics.remove_lines(question, request.form.getlist("remove", int))
        else:
            rubrics.change(question, request.form)
        return done(_("The rubric is saved."), this_page())

    return submitted(_answer(question, student), act)
