"""The class's work on one question, and what it has in common."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.course import courses
from webapp.course.grading import Score, Scores
from webapp.course.models import Grade, Question, Student, Submission
from webapp.maze.grid import Maze
from webapp.tutor.measures import Goal, shape
from webapp.tutor.questions.kind import maze_in


class Exhibit(NamedTuple):
    student: Student
    score: Score
    submission: Submission
    maze: Maze

    def measure(self, name: str) -> float | None:
        return (
            self.score.points
            if name == "points"
            else self.submission.grade.feedback.get("measures", {}).get(name)
        )


class Gallery:
    """Each student is shown by the attempt that counts."""

    def __init__(self, db: Session, question: Question) -> None:
        self._db, self._question = db, question
        scores = Scores(db, [question.assignment])
        standing = [
            (s, scores.on(s, question)) for s in courses.students(db, question.assignment.course)
        ]
        ids = [score.submission_id for _student, score in standing if score.submission_id]
        work = {s.id: s for s in db.scalars(select(Submission).where(Submission.id.in_(ids)))}
        self.missing = [student for student, score in standing if not score.submission_id]
        self.exhibits = [
            Exhibit(student, score, work[score.submission_id], maze_of(work[score.submission_id]))
            for student, score in standing
            if score.submission_id
        ]

    def sorted_by(self, name: str, descending: bool) -> list[Exhibit]:
        """Those with no such measure come last either way."""
        sign = -1 if descending else 1
        return sorted(
            self.exhibits, key=lambda e: (e.measure(name) is None, sign * (e.measure(name) or 0))
        )

    def missed_goals(self) -> list[tuple[Goal, int]]:
        missed: Counter[Goal] = Counter()
        for exhibit in self.exhibits:
            feedback = exhibit.submission.grade.feedback
            for goal, met in zip(feedback.get("goals", []), feedback.get("met", []), strict=True):
                missed[Goal(*goal)] += not met
        return missed.most_common()

    def common_faults(self) -> list[tuple[str, int, Maze]]:
        """Over every attempt: each likeliest cause, how many students had it, and a maze that shows it."""
        students, mazes = defaultdict(set), {}
        query = select(Submission.student_id, Submission.task, Grade.feedback).join(Grade)
        for student_id, task, feedback in self._db.execute(
            query.where(Submission.question_id == self._question.id)
        ):
            for cause in feedback.get("causes", [])[:1]:
                students[cause].add(student_id)
                mazes[cause] = task
        return sorted(
            ((c, len(ids), maze_in(mazes[c])) for c, ids in students.items()),
            key=lambda row: -row[1],
        )

    def look_alikes(self) -> list[list[Exhibit]]:
        groups = defaultdict(list)
        for exhibit in self.exhibits:
            if "maze" in exhibit.submission.answer:
                groups[shape(exhibit.maze)].append(exhibit)
        return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def maze_of(submission: Submission) -> Maze:
    """The maze that the student drew, or else the one that they were given."""
    return maze_in(submission.answer if "maze" in submission.answer else submission.task)
