"""The grades that a change moves."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import true
from sqlalchemy.orm import Session

from webapp.course import class_list, gradebook
from webapp.course.class_list import Scope
from webapp.course.gradebook import Gradebook, Ids, Key
from webapp.course.models import Course, Question, Student


class Move(NamedTuple):
    student_id: int
    question_id: int
    before: float | None
    after: float | None

    @property
    def gain(self) -> float:
        return (self.after or 0) - (self.before or 0)

    @property
    def is_loss(self) -> bool:
        """So is a 0 for work that could still have come in."""
        return self.gain < 0 or (self.before is None and self.after == 0)


class Watch:
    """Begun under the course's lock, before the change."""

    def __init__(
        self,
        db: Session,
        course: Course,
        questions: Sequence[Question],
        students: Ids,
        now: datetime,
    ) -> None:
        self._db, self._course, self._now = db, course, now
        self._questions, self._students = questions, students
        self._before = self._grades()

    def finish(self) -> list[Move]:
        """Store the new scores."""
        gradebook.refresh(self._db, self._questions, self._students)
        after = self._grades()
        moves = (Move(*key, before, after.get(key, before)) for key, before in self._before.items())
        return [move for move in moves if move.before != move.after]

    def _grades(self) -> dict[Key, float | None]:
        """As they are shown, with the zeros for missing work."""
        db, questions, ids = self._db, self._questions, self._students
        book = Gradebook(db, list({question.assignment for question in questions}), self._now, ids)
        chosen = true() if ids is None else Student.id.in_(ids)
        students = class_list.listed(db, Scope(self._course).enrolled & chosen)
        return {(s.id, q.id): book.on(s, q).points for s in students for q in questions}
