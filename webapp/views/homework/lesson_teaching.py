"""What staff have of a lesson that they teach: its notes, its file, its polls, and setting it."""

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import copying, courses, polls
from webapp.course import lessons as kept
from webapp.tutor.lessons import file, library
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.tally import Tally
from webapp.web import heavy, lessons
from webapp.web.access import allow
from webapp.web.downloads import download
from webapp.web.pages import done, submitted
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("lesson_teaching", __name__, url_prefix="/teach/lessons")


@blueprint.get("/<name>/notes")
@allow("staff")
def notes(name: str) -> str:
    found = lessons.to_teach(name)
    stills = lessons.stills(found.lesson, with_key=True)
    return render_template("lessons/staff/notes.html", found=found, stills=stills)


@blueprint.get("/<name>/handout")
@allow("staff")
def handout(name: str) -> str:
    found = lessons.to_teach(name)
    stills = lessons.stills(found.lesson, with_key=True, with_notes=True)
    return render_template("lessons/handout.html", found=found, stills=stills)


@blueprint.get("/<name>/file")
@allow("staff")
def export(name: str) -> Response:
    text = file.text_of(lessons.to_teach(name).lesson)
    return download(text, f"lesson-{name[:12]}.md", "text/markdown")


@blueprint.get("/<name>/results")
@allow("staff")
def results(name: str) -> str:
    found = lessons.to_teach(name)
    polls.clear_old_rooms(db(), now())
    tallies = [
        (each.closed_at, Tally(key_of(file.read(each.scene).scenes[0]), each.tally["rounds"]))
        for each in polls.results(db(), g.staff, name)
    ]
    return render_template("lessons/staff/results.html", found=found, tallies=tallies, message="")


@blueprint.route("/assign", methods=["GET", "POST"])
@allow("staff")
def assign() -> ResponseReturnValue:
    owned, form = courses.owned_by(db(), g.staff), request.form

    def assign_page(message: str) -> str:
        titles = [(stored.name, stored.title) for stored in kept.of(db(), g.staff)]
        context = {"message": message, "titles": titles + library.titles(), "owned": owned}
        return render_template("lessons/staff/assign.html", **context)

    def act() -> ResponseReturnValue:
        course = owned.get(form.get("course", ""))
        if not (course and form.get("lesson")):
            raise InputError(_("Choose a lesson, and a course that you own."))
        lesson = lessons.to_teach(form["lesson"]).lesson
        plan = heavy.call(copying.plan_of_lesson, lesson, form.get("credit", ""))
        db().add(assignment := copying.from_plan(course, plan))
        db().flush()
        return done(
            _("This is a draft. Students see it once you publish it."),
            url_for("authoring.overview", key=course.key, assignment=assignment.id),
        )

    return submitted(assign_page, act)
