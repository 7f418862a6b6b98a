"""Assignments on the move: to another course, to next term, or as a file to another site."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from webapp.course import assignments, courses, rubrics
from webapp.course.assignments import Wording
from webapp.course.deadlines import days_later, parse_local
from webapp.course.models import Assignment, Course, Question, RubricLine, Staff
from webapp.fields import Form
from webapp.maze import files
from webapp.tutor.lessons.lesson import MOST_SCENES, Lesson
from webapp.tutor.questions import KINDS, from_lesson
from webapp.tutor.ready_made import ReadyMade
from webapp.words import InputError, _

FORMAT, VERSION = "mazetrace assignment", 1  # docs/homework.md describes the file
MOST_QUESTIONS = MOST_SCENES


def copy(source: Assignment, course: Course) -> Assignment:
    """A draft with no dates, since another course has its own calendar."""
    assignment = Assignment(course=course)
    assignments.set_policy(assignment, assignments.policy_of(source))
    assignments.append(assignment, map(_copy_question, source.questions))
    return assignment


def _copy_question(source: Question) -> Question:
    rubric = [RubricLine(comment=line.comment, cost=line.cost) for line in source.rubric]
    wording = Wording(source.prompt, source.points, source.settings)
    return wording.apply_to(Question(kind=source.kind, rubric=rubric))


def first_deadline(every: list[Assignment]) -> datetime | None:
    return min((assignment.due_at for assignment in every if assignment.due_at), default=None)


def next_term(db: Session, source: Course, owner: Staff, form: Form) -> Course:
    """Every date moves by the days that take the first deadline to the one given. No people come."""
    every, zone = assignments.of_course(db, source), source.time_zone
    days = _shift(first_deadline(every), form.get("first_due", ""), zone)
    course = courses.create(db, owner, {"name": form.get("new_name", ""), "time_zone": zone})
    for original in every:
        assignment = copy(original, course)
        assignment.opens_at, assignment.due_at = (
            moment and days_later(moment, days, zone)
            for moment in (original.opens_at, original.due_at)
        )
        db.add(assignment)
    return course


def _shift(first: datetime | None, date: str, time_zone: str) -> int:
    if not first:
        return 0
    zone, noon = ZoneInfo(time_zone), parse_local(date and f"{date}T12:00", time_zone)
    if not noon:
        raise InputError(_("“{label}” is needed.", label=_("First deadline")))
    return (noon.astimezone(zone).date() - first.astimezone(zone).date()).days


def to_file(assignment: Assignment) -> str:
    questions = [_question_record(question) for question in assignment.questions]
    record = {"format": FORMAT, "version": VERSION, **assignments.policy_of(assignment)}
    return json.dumps(record | {"questions": questions}, ensure_ascii=False, indent=2) + "\n"


def _question_record(question: Question) -> dict[str, Any]:
    form = assignments.question_form(question)
    if "example" in form:  # so that the other site need not search for one
        form["example"] = question.settings["witness"] or ""
    rubric = [{"words": line.comment, "cost": f"{line.cost:.2f}"} for line in question.rubric]
    return {"kind": question.kind, **form, "rubric": rubric}


class Plan(NamedTuple):
    """An assignment that belongs to no course yet. Making one can take seconds, and needs no database."""

    policy: Form
    questions: list[tuple[str, Wording, list[Form]]]  # each with its kind and its rubric's lines


def plan_of(source: ReadyMade) -> Plan:
    forms = (
        {"kind": draft.kind, "prompt": _(draft.prompt), "points": "10", **draft.form}
        for draft in source.questions
    )
    return Plan({"title": _(source.title)}, list(map(_planned, forms)))


def plan_of_lesson(lesson: Lesson, credit: str) -> Plan:
    """With one attempt, since an answer is followed by the key."""
    questions = list(map(_planned, from_lesson.forms_of(lesson, credit)))
    return Plan({"title": lesson.title, "attempts": "1"}, questions)


def read_file(data: bytes) -> Plan:
    """As if typed into the forms, and so checked in the same way."""
    record, questions = _record(files.to_text(data)), []
    for number, entry in enumerate(_records(record, "questions"), 1):
        with _in_question(number):
            questions.append(_planned(entry))
    return Plan(_form(record), questions)


def from_plan(course: Course, plan: Plan) -> Assignment:
    assignment = Assignment(course=course)
    assignments.set_policy(assignment, plan.policy)
    for number, (kind, wording, rubric) in enumerate(plan.questions, 1):
        assignments.append(assignment, [question := wording.apply_to(Question(kind=kind))])
        with _in_question(number):
            for line in rubric:
                rubrics.add_line(question, line)
    return assignment


@contextmanager
def _in_question(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_("Question {number}: {warning}", number=number, warning=error)) from error


def _record(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            _(
                "This is not an assignment's file, or it is damaged at line {line}.",
                line=error.lineno,
            )
        ) from error
    except RecursionError, ValueError:
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(_("This is not an assignment's file."))
    if record.get("version") not in (VERSION, str(VERSION)):
        raise InputError(_("This file was made by a newer version of Mazetrace."))
    return record


def _planned(record: dict[str, Any]) -> tuple[str, Wording, list[Form]]:
    form = _form(record)
    if form.get("kind") not in KINDS:
        raise InputError(_("This site has no such kind of question."))
    rubric: list[Form] = list(map(_form, _records(record, "rubric")))
    return form["kind"], Wording.parse(form["kind"], form), rubric


def _records(record: dict[str, Any], name: str) -> list[dict[str, Any]]:
    found = record.get(name, [])
    is_list = isinstance(found, list) and all(isinstance(entry, dict) for entry in found)
    if not is_list or len(found) > MOST_QUESTIONS:
        raise InputError(
            _("“{label}” must be a list of at most {count}.", label=name, count=MOST_QUESTIONS)
        )
    return list(found)


def _form(record: dict[str, Any]) -> dict[str, str]:
    plain = {
        name: value for name, value in record.items() if value is not None and value is not False
    }
    return {name: str(value).encode(errors="replace").decode() for name, value in plain.items()}
