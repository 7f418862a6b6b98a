"""A course's students: the list, one student's page, and how they join."""

from flask import Blueprint, abort, g, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from webapp.course import accounts, assignments, class_list, courses, exports, joining
from webapp.course.class_list import Listed
from webapp.course.gradebook import Gradebook
from webapp.course.models import Student, Submission
from webapp.web.access import allow, this_page
from webapp.web.downloads import download_csv
from webapp.web.identity import code_link
from webapp.web.listing import Paged, chosen_scope
from webapp.web.pages import (
    Page,
    agreement,
    done,
    merged,
    require_agreement,
    show,
    submitted,
)
from webapp.web.previews import previewed, warn
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import InputError, _

blueprint = Blueprint("people", __name__, url_prefix="/c/<key>/people")


def _found(joined: set[int]) -> list[Listed]:
    scope, wanted = chosen_scope(), request.args.get("show")
    which = scope.everyone & ~scope.enrolled if wanted == "dropped" else scope.enrolled
    students = class_list.listed(db(), which, request.args.get("q", ""))
    if wanted == "unlisted":
        return [student for student in students if not student.on_roster]
    return [student for student in students if wanted != "unjoined" or student.id not in joined]


def people_page(message: str) -> str:
    joined = class_list.joined(db(), g.scope)
    return show("people", message=message, students=Paged(_found(joined)), joined=joined)


@blueprint.get("")
@allow("assistant")
def overview() -> str:
    return people_page("")


@blueprint.post("/add")
@allow("owner")
def add() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        student = class_list.add(db(), g.course, request.form)
        joining.new_code(db(), student, now())
        return done(
            _("Added. Give them the personal code."), url_for(".person", student=student.id)
        )

    return submitted(people_page, act)


@blueprint.post("/ticked")
@allow("owner")
def change_ticked() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        students, action = _ticked(), request.form.get("do", "")
        ids = [student.id for student in students]
        change = {
            "drop": class_list.drop,
            "restore": class_list.restore,
            "list": class_list.put_on_roster,
            "remove": class_list.remove,
        }
        if action == "remove" or "every" in request.form:
            _agree_to(action, students)
        (change.get(action) or abort(400))(db(), ids)
        is_gone = action == "remove" and this_page().startswith(url_for(".overview") + "/")
        return done(_("Saved."), url_for(".overview") if is_gone else this_page())

    return submitted(people_page, act)


def _ticked() -> list[Listed]:
    if "every" in request.form:
        students = _found(class_list.joined(db(), g.scope))
    else:
        ids = set(request.form.getlist("student", int))
        students = [s for s in class_list.listed(db(), g.scope.everyone) if s.id in ids]
    if not students:
        raise InputError(_("Tick at least one student."))
    return students


def _agree_to(action: str, students: list[Listed]) -> None:
    theirs = Submission.student_id.in_([student.id for student in students])
    work = db().scalar(select(func.count()).where(theirs))
    facts = {"action": action, "students": students, "work": work}
    require_agreement(facts, lambda: show("ticked", agreed=agreement(facts), **facts))


@blueprint.post("/joining")
@allow("owner")
def set_joining() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        way = request.form.get("joining", "")
        g.course.joining = way if way in joining.WAYS else abort(400)
        return done(_("Saved."), this_page())

    return submitted(people_page, act)


@blueprint.post("/codes/<any(csv, slips):layout>")
@allow("assistant")
def codes(layout: str) -> ResponseReturnValue:
    found = joining.codes(db(), chosen_scope(), now())
    if layout == "slips":
        return show("slips", codes=found)
    rows = ([s.number, s.name, s.email, s.section, code, code_link(code)] for s, code in found)
    headings = ["Student number", "Name", "Email", "Section", "Code", "Link"]
    return download_csv(exports.as_csv([headings, *rows]), "codes.csv")


def _person(student: Student) -> Page:
    def person_page(message: str) -> str:
        account, every = accounts.of(db(), student), assignments.of_course(db(), g.course)
        return show(
            "person",
            message=message,
            student=student,
            values=class_list.form_of(student),
            account=account,
            code=accounts.live_code(account, now()),
            assignments=every,
            book=Gradebook(db(), every, now(), [student.id]),
        )

    return person_page


@blueprint.get("/<int:student>")
@allow("assistant")
def person(student: Student) -> ResponseReturnValue:
    return _person(student)("")


@blueprint.post("/<int:student>")
@allow("owner")
def edit(student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        form = merged(class_list.form_of(student))
        place = class_list.place_to_take(db(), student, form.get("number", ""))
        if place:
            warning = _(
                "That is {listed}'s number on the roster. {name}'s account and work will become {listed}'s, and this cannot be undone.",
                listed=place.name,
                name=student.name,
            )
            warn(_("They are the same person"), warning)
        with previewed(students=[student.id]):
            if place:
                class_list.merge(db(), student, place)
            else:
                class_list.change(db(), student, form)
        return done(_("Saved."), url_for(".person", student=student.id))

    return submitted(_person(student), act)


@blueprint.post("/<int:student>/code")
@allow("assistant")
def new_code(student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        joining.new_code(db(), student, now())
        return done(
            _("There is a new personal code. Any earlier one no longer works."),
            url_for(".person", student=student.id),
        )

    return submitted(_person(student), act)


@blueprint.post("/<int:student>/release")
@allow("owner")
def release(student: Student) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        courses.lock(db(), g.course)
        if student.status == "released":
            raise InputError(_("This number has already been released."))
        db().add(place := class_list.release(db(), student))
        joining.new_code(db(), place, now())
        message = _(
            "Released. This is the number's new, empty place. The earlier work is under Dropped."
        )
        return done(message, url_for(".person", student=place.id))

    return submitted(_person(student), act)
