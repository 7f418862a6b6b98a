"""Writing assignments and their questions."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session, selectinload

from webapp import fields
from webapp.course.deadlines import parse_local
from webapp.course.models import Assignment, Course, Override, Question, Submission
from webapp.fields import Form
from webapp.tutor.questions import KINDS
from webapp.tutor.ready_made import ReadyMade
from webapp.words import InputError, _


def of_course(db: Session, course: Course) -> list[Assignment]:
    query = select(Assignment).filter_by(course_id=course.id).order_by(Assignment.id)
    return list(db.scalars(query.options(selectinload(Assignment.questions))))


def change(assignment: Assignment, form: Form) -> None:
    zone = assignment.course.time_zone
    opens_at, due_at = (parse_local(form.get(name, ""), zone) for name in ("opens_at", "due_at"))
    if opens_at and due_at and due_at <= opens_at:
        raise InputError(_("The assignment must open before it is due."))
    if form.get("feedback") == "later" and not due_at:
        raise InputError(_("To hold feedback until the deadline, set a deadline."))
    assignment.title = fields.text(form, "title", _("Title"))
    assignment.opens_at, assignment.due_at = opens_at, due_at
    assignment.late_days = fields.whole(form, "late_days", _("Late days accepted"), 0, 60, 0)
    assignment.late_percent = fields.whole(form, "late_percent", _("% lost a day"), 0, 100, 0)
    assignment.attempts = fields.whole(form, "attempts", _("Attempts"), 1, 100, 0)
    assignment.withholds_feedback = form.get("feedback") == "later"


def change_question(question: Question, form: Form) -> None:
    prompt = fields.text(form, "prompt", _("What to ask"), 5000)
    points = fields.number(form, "points", _("Points"), 0.1, 1000)
    settings = KINDS[question.kind].configure(form)
    if settings != question.settings:
        question.settings, question.version = settings, (question.version or 0) + 1
    question.prompt, question.points = prompt, points


def rescale_overrides(db: Session, question: Question, former_points: float) -> None:
    """Points given by hand keep their share of a question whose worth has changed."""
    given = update(Override).filter_by(question_id=question.id)
    db.execute(given.values(points=Override.points * question.points / former_points))


def from_ready_made(course: Course, source: ReadyMade) -> Assignment:
    assignment = Assignment(course=course, title=_(source.title))
    for draft in source.questions:
        question = Question(kind=draft.kind)
        change_question(question, {"prompt": _(draft.prompt), "points": "10", **draft.form})
        assignment.questions.append(question)
    return assignment


def copy(source: Assignment, course: Course) -> Assignment:
    """A draft with no dates, since another course has its own calendar."""
    questions = [
        Question(kind=q.kind, prompt=q.prompt, points=q.points, settings=q.settings)
        for q in source.questions
    ]
    policy = {
        name: getattr(source, name)
        for name in ("title", "late_days", "late_percent", "attempts", "withholds_feedback")
    }
    return Assignment(course=course, questions=questions, **policy)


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


def remove(db: Session, item: Assignment | Question) -> None:
    ids = [question.id for question in (item.questions if isinstance(item, Assignment) else [item])]
    # Lock first (SQLite by writing, PostgreSQL by asking), so that work arriving now is seen.
    db.execute(update(Question).where(Question.id.in_(ids)).values(version=Question.version))
    db.execute(select(Question.id).where(Question.id.in_(ids)).with_for_update())
    if any(
        db.scalar(select(t.id).where(t.question_id.in_(ids)).limit(1))
        for t in (Submission, Override)
    ):
        raise InputError(
            _("Students have work here, so it cannot be deleted. You can unpublish it.")
        )
    db.delete(item)
    db.commit()
