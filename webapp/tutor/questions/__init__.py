"""The kinds of homework question."""

from webapp.tutor.questions.breaking import Breaking
from webapp.tutor.questions.design import Design
from webapp.tutor.questions.from_lesson import FromLesson
from webapp.tutor.questions.kind import QuestionKind
from webapp.tutor.questions.open_ended import OpenEnded
from webapp.tutor.questions.programming import ProgrammingLab
from webapp.tutor.questions.solving import RunYourProgram, TraceByHand

_KINDS = Design, OpenEnded, Breaking, TraceByHand, RunYourProgram, ProgrammingLab, FromLesson
KINDS: dict[str, QuestionKind] = {kind.name: kind() for kind in _KINDS}
