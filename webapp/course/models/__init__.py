"""The tables. A change here needs a migration in migrations/versions/."""

from webapp.course.models.base import Base
from webapp.course.models.jobs import Job, JobPart
from webapp.course.models.lectures import Poll, PollResult, Room, StoredLesson, StoredMaze, Vote
from webapp.course.models.marking import Appeal, Claim, Mark, StoredScore
from webapp.course.models.people import (
    Account,
    Course,
    Invitation,
    Membership,
    SignIn,
    Staff,
    Student,
)
from webapp.course.models.site import HandledForm, Secret
from webapp.course.models.work import (
    Assignment,
    Draft,
    Extension,
    Grade,
    Question,
    RubricLine,
    StudentTask,
    Submission,
)

__all__ = [
    "Account",
    "Appeal",
    "Assignment",
    "Base",
    "Claim",
    "Course",
    "Draft",
    "Extension",
    "Grade",
    "HandledForm",
    "Invitation",
    "Job",
    "JobPart",
    "Mark",
    "Membership",
    "Poll",
    "PollResult",
    "Question",
    "Room",
    "RubricLine",
    "Secret",
    "SignIn",
    "Staff",
    "StoredLesson",
    "StoredMaze",
    "StoredScore",
    "Student",
    "StudentTask",
    "Submission",
    "Vote",
]
