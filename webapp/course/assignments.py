"""Writing assignments and their questions."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session, selectinload

from webapp import fields
from webapp.course import courses
from webapp.course.deadlines import local_text, parse_local
from webapp.course.models import Assignment, Course, Draft, Mark, Question, Submission
from webapp.fields import Form
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.kind import Json
from webapp.words import InputError, _

SECTION_FIELD = "due for "  # and then the section's name


def of_course(db: Session, course: Course) -> list[Assignment]:
    query = select(Assignment).filter_by(course_id=course.id).order_by(Assignment.id)
    return list(db.scalars(query.options(selectinload(Assignment.questions))))


def questions_of(db: Session, course: Course) -> list[Question]:
    return [question for assignment in of_course(db, course) for question in assignment.questions]


def lesson_questions(assignment: Assignment) -> list[Question]:
    return [question for question in assignment.questions if KINDS[question.kind].is_in_lesson]


def heading(question: Question) -> str:
    return _("{title}, question {number}", title=question.assignment.title, number=question.number)


def policy_of(assignment: Assignment) -> dict[str, str]:
    """The part of its form that holds in any term."""
    return {
        "title": assignment.title,
        "late_days": str(assignment.late_days),
        "late_percent": str(assignment.late_percent),
        "attempts": str(assignment.attempts or ""),
        "feedback": "later" if assignment.withholds_feedback else "now",
    }


def form_of(assignment: Assignment) -> dict[str, str]:
    times = {"opens_at": assignment.opens_at, "due_at": assignment.due_at}
    times |= {
        SECTION_FIELD + s: datetime.fromisoformat(due) for s, due in assignment.section_due.items()
    }
    zone = assignment.course.time_zone
    return policy_of(assignment) | {name: local_text(time, zone) for name, time in times.items()}


def set_policy(assignment: Assignment, form: Form) -> None:
    assignment.title = fields.text(form, "title", _("Title"))
    assignment.late_days = fields.whole(form, "late_days", _("Late days accepted"), 0, 60, 0)
    assignment.late_percent = fields.whole(form, "late_percent", _("% lost a day"), 0, 100, 0)
    assignment.attempts = fields.whole(form, "attempts", _("Attempts"), 1, 100, 0)
    assignment.withholds_feedback = form.get("feedback") == "later"


def change(assignment: Assignment, form: Form) -> None:
    zone = assignment.course.time_zone
    opens_at, due_at = (parse_local(form.get(name, ""), zone) for name in ("opens_at", "due_at"))
    by_section = {
        name.removeprefix(SECTION_FIELD): due
        for name in form
        if name.startswith(SECTION_FIELD) and (due := parse_local(form[name], zone))
    }
    if opens_at and any(due and due <= opens_at for due in (due_at, *by_section.values())):
        raise InputError(_("The assignment must open before it is due."))
    set_policy(assignment, form)
    assignment.opens_at, assignment.due_at, assignment.most_days_charged = opens_at, due_at, None
    assignment.section_due = {section: due.isoformat() for section, due in by_section.items()}


def check_feedback(assignment: Assignment) -> None:
    if assignment.published and assignment.withholds_feedback and not assignment.due_at:
        raise InputError(_("To hold feedback until the deadline, set a deadline."))


class Wording(NamedTuple):
    """What a question's form sets. Reading it can take seconds, so that is done before any lock."""

    prompt: str
    points: float
    settings: Json

    @classmethod
    def parse(cls, kind: str, form: Form) -> Wording:
        prompt = fields.text(form, "prompt", _("What to ask"), 10_000)
        points = fields.number(form, "points", _("Points"), 0.1, 1000)
        return cls(prompt, points, KINDS[kind].configure(form))

    def apply_to(self, question: Question) -> Question:
        if self.settings != question.settings:
            question.settings, question.version = self.settings, (question.version or 0) + 1
        question.prompt, question.points = self.prompt, self.points
        return question


def question_form(question: Question) -> dict[str, str]:
    own = {"prompt": question.prompt, "points": f"{question.points:.10g}"}
    return own | KINDS[question.kind].form_of(question.settings)


def append(assignment: Assignment, questions: Iterable[Question]) -> None:
    _number([*assignment.questions, *(added := list(questions))])
    assignment.questions += added


def move(question: Question, places: int) -> None:
    others = [other for other in question.assignment.questions if other is not question]
    others.insert(max(0, question.number - 1 + places), question)
    _number(others)


def _number(questions: list[Question]) -> None:
    for position, question in enumerate(questions):
        question.position = position


def warnings(assignment: Assignment) -> list[str]:
    found = (KINDS[question.kind].warning(question.settings) for question in assignment.questions)
    return [
        _("Question {number}: {warning}", number=at, warning=text)
        for at, text in enumerate(found, 1)
        if text
    ]


def publish(assignment: Assignment, despite_warnings: bool) -> None:
    if not assignment.questions:
        raise InputError(_("Add a question before publishing."))
    if warnings(assignment) and not despite_warnings:
        raise InputError(_("A question has a warning. Change it, or tick “Publish anyway”."))
    assignment.published = True


def remove(db: Session, course: Course, item: Assignment | Question) -> int:
    """Gives the number of drafts that go with it."""
    courses.lock(db, course)
    ids = [question.id for question in (item.questions if isinstance(item, Assignment) else [item])]
    if any(
        db.scalar(select(table.id).where(table.question_id.in_(ids)).limit(1))
        for table in (Submission, Mark)
    ):
        raise InputError(
            _("Students have work here, so it cannot be deleted. You can unpublish it.")
        )
    drafts = db.scalars(select(func.count()).where(Draft.question_id.in_(ids))).one()
    db.delete(item)
    return drafts
