"""An answer as it stands while a student works on it."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.models import Draft, Question, Student, Submission
from webapp.course.statements import insert_into
from webapp.fields import Form
from webapp.maze.drawing import to_fields
from webapp.tutor.questions.kind import LONGEST_TEXT, Json, drawn, maze_in
from webapp.words import _


def find(db: Session, student: Student, question: Question) -> Draft | None:
    return db.get(Draft, {"student_id": student.id, "question_id": question.id})


def fields_of(answer: Json) -> dict[str, str]:
    """An answer, as its page's form holds it."""
    drawing = to_fields(maze_in(answer)) if "maze" in answer else {}
    return drawing | ({"text": answer["text"]} if "text" in answer else {})


def is_unsent(draft: Draft | None, attempts: Iterable[Submission]) -> bool:
    return draft is not None and not any(_holds(draft, work.answer) for work in attempts)


def _holds(draft: Draft, answer: Json) -> bool:
    return all(
        draft.fields.get(name, "").split() == value.split()
        for name, value in fields_of(answer).items()
    )


def save(db: Session, student: Student, question: Question, form: Form) -> Draft:
    """Gives the draft as it now stands, which is another tab's if that has saved meanwhile.

    A page names each revision that it sends, and lists in `after` those that it was built on. So a
    reply that is lost is no conflict, and a request that is overtaken does no harm.
    """
    revision, values = fields.text(form, "revision", _("Draft"), 40), _values(form)
    key = {"student_id": student.id, "question_id": question.id}
    built_on = Draft.revision.in_(fields.text(form, "after", _("Draft"), 2000, False).split())
    new = {"revision": revision, "fields": values}
    first = insert_into(db, Draft).values(**key, **new)
    db.execute(first.on_conflict_do_update(index_elements=list(key), set_=new, where=built_on))
    return db.get_one(Draft, key)


def _values(form: Form) -> dict[str, str]:
    """Too long an essay is kept, to be cut down before it is submitted."""
    values = {"task": fields.text(form, "task", _("Draft"), 40, False)}
    if "text" in form:
        fields.text(form, "text", _("Your answer"), 5 * LONGEST_TEXT, False)
        values["text"] = form["text"].replace("\0", "")
    return values | (to_fields(drawn(form)) if "cells" in form else {})
