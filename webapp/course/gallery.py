"""The class's work on one question, and what it has in common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, func, select
from sqlalchemy.orm import Session, joinedload

from webapp.course import class_list
from webapp.course.class_list import Listed, Scope
from webapp.course.models import Grade, Question, StoredScore, Student, Submission
from webapp.maze.grid import WALL, Maze
from webapp.tutor.lessons.tally import Count
from webapp.tutor.measures import MEASURES, Goal, shape
from webapp.tutor.questions.from_lesson import carried_over
from webapp.tutor.questions.kind import maze_in

FEWEST_WALLS_TO_COMPARE = 8  # below this, students often draw the same by chance


class Exhibit(NamedTuple):
    submission: Submission
    value: float | None  # of the measure that it was sorted by
    awaits: bool


class Gallery:
    """Each student is shown by the attempt that counts."""

    def __init__(self, db: Session, scope: Scope, question: Question) -> None:
        self._db, self._scope, self._question = db, scope, question

    def _counted(self, *columns: Any) -> Select[Any]:
        # A mark that was given before anything came in counts no attempt, so show the latest.
        attempt = func.coalesce(func.nullif(StoredScore.attempt, 0), StoredScore.attempts)
        is_counted = and_(
            Submission.student_id == StoredScore.student_id,
            Submission.question_id == StoredScore.question_id,
            Submission.attempt == attempt,
        )
        query = select(*columns).select_from(StoredScore).join(Student).join(Submission, is_counted)
        return query.join(Grade).where(
            StoredScore.question_id == self._question.id, self._scope.enrolled
        )

    def ranking(self, measure: str, descending: bool) -> Sequence[Any]:
        """Those with no such measure come last either way."""
        value: Any = StoredScore.points
        if measure in MEASURES:
            value = Grade.feedback["measures", measure].as_float()
        order = (value.desc() if descending else value.asc()).nulls_last()
        query = self._counted(Submission.id, value, StoredScore.awaits).order_by(
            order, Student.login
        )
        return self._db.connection().execute(query).all()

    def exhibits(self, ranked: Sequence[Any]) -> list[Exhibit]:
        query = select(Submission).where(Submission.id.in_([id for id, *_rest in ranked]))
        work = {s.id: s for s in self._db.scalars(query.options(joinedload(Submission.student)))}
        return [Exhibit(work[id], value, awaits) for id, value, awaits in ranked]

    def missing(self) -> list[Listed]:
        answered = select(StoredScore.student_id).filter_by(question_id=self._question.id)
        is_missing = Student.id.not_in(answered.where(StoredScore.attempts > 0))
        return class_list.listed(self._db, and_(self._scope.enrolled, is_missing))

    def missed_goals(self) -> list[tuple[Goal, int]]:
        missed: Counter[tuple[Any, ...]] = Counter()
        for feedback in self._db.scalars(self._counted(Grade.feedback)):
            for goal, met in zip(feedback.get("goals", []), feedback.get("met", []), strict=True):
                missed[tuple(goal)] += not met
        return [(Goal(*goal), count) for goal, count in missed.most_common()]

    def common_faults(self) -> list[tuple[str, int, Maze]]:
        """Over every attempt: each likeliest cause, how many students had it, and a maze that shows it."""
        students, mazes = defaultdict(set), {}
        cause = Grade.feedback["causes", 0].as_string()
        query = select(Submission.student_id, Submission.task, cause).join(Grade).join(Student)
        query = query.where(Submission.question_id == self._question.id, self._scope.enrolled)
        for student_id, task, name in self._db.execute(query.where(cause.is_not(None))):
            students[name].add(student_id)
            mazes[name] = task
        found = ((name, len(ids), maze_in(mazes[name])) for name, ids in students.items())
        return sorted(found, key=lambda row: -row[1])

    def first_answers(self) -> tuple[Count, int]:
        """What the class thought of a lesson's question before it was told, and how many answered another."""
        settings, count, earlier = self._question.settings, Count(), 0
        query = select(Submission.task, Submission.answer, Grade.feedback).join(Grade).join(Student)
        is_first = and_(Submission.question_id == self._question.id, Submission.attempt == 1)
        for task, answer, feedback in self._db.execute(query.where(is_first, self._scope.enrolled)):
            if given := carried_over(settings, task, answer):
                group = feedback["counted_as"] if "maze" in answer else given
                count[group] = count.get(group, (0, ""))[0] + 1, given
            else:
                earlier += 1
        return count, earlier

    def look_alikes(self) -> list[list[Any]]:
        """Groups of students, each with an `id` and a `name`."""
        groups = defaultdict(list)
        mazes = (record["maze"].as_string() for record in (Submission.answer, Submission.task))
        for row in self._db.execute(
            self._counted(Student.id, Student.name, *mazes).order_by(Student.login)
        ):
            (walls, outline), (given, _outline) = map(_walls_and_shape, row[2:])
            if walls - given >= FEWEST_WALLS_TO_COMPARE:
                groups[outline].append(row)
        return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


@lru_cache(64)
def _walls_and_shape(text: str) -> tuple[int, str]:
    maze = maze_in({"maze": text})
    return maze.cells.count(WALL), shape(maze)
