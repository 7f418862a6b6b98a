"""A student's grade on a question, and why. Every page and export shows what is worked out here."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from webapp.course.deadlines import Terms
from webapp.course.models import Mark
from webapp.words import _

# When it came, and its credit unless a person must grade it.
Attempt = tuple[datetime, float | None]


class Score(NamedTuple):
    points: float | None = None
    attempt: int = 0  # the one that counts, from 1
    attempts: int = 0
    days_late: int = 0  # of that attempt
    penalty: float = 0  # the points that this cost
    by_hand: bool = False
    marker: str = ""
    comment: str = ""
    awaits: bool = False  # whether there is an attempt that a person has yet to read
    appealed: bool = False

    @property
    def can_be_appealed(self) -> bool:
        is_graded = self.by_hand or (self.attempts > 0 and self.points is not None)
        return is_graded and not self.appealed


NOTHING = Score()


class Total(NamedTuple):
    """Of an assignment."""

    points: float | None
    awaits: bool
    by_hand: bool
    late: bool


def score(
    worth: float, terms: Terms, attempts: Sequence[Attempt], mark: Mark | None = None
) -> Score:
    """The best attempt after its penalty, unless points were given by hand. Those take none."""
    each = [automatic(worth, terms, attempt, at) for at, attempt in enumerate(attempts, 1)]
    best = max(reversed(each), key=lambda one: one.points or 0, default=NOTHING)
    if mark and mark.points is not None:
        days_late = each[mark.attempt - 1].days_late if mark.attempt else 0
        best = Score(
            mark.points,
            mark.attempt,
            days_late=days_late,
            by_hand=True,
            awaits=len(each) > mark.seen,
        )
    said = {"marker": mark.given_by, "comment": mark.comment} if mark else {}
    return best._replace(attempts=len(each), **said)  # type: ignore[arg-type]


def automatic(worth: float, terms: Terms, attempt: Attempt, number: int) -> Score:
    """What one attempt would score, were it the only one."""
    days_late, credit = terms.days_late(attempt[0]), attempt[1]
    if credit is None:
        return Score(None, number, number, days_late, awaits=True)
    earned = credit * worth
    points = round(earned * (1 - terms.percent_lost(days_late) / 100), 2)
    return Score(points, number, number, days_late, round(round(earned, 2) - points, 2))


def unanswered(score: Score, terms: Terms, now: datetime) -> Score:
    """Missing work is 0 once it can no longer come in. That turns on the clock, so it is not stored."""
    return score._replace(points=0) if terms.is_closed(now) else score


def total(parts: Iterable[Score]) -> Total:
    points, awaits, by_hand, late = None, False, False, False
    for part in parts:
        if part.points is not None:
            points = (points or 0) + part.points
        awaits, by_hand = awaits or part.awaits, by_hand or part.by_hand
        late = late or part.days_late > 0
    return Total(None if points is None else round(points, 2), awaits, by_hand, late)


def figure(points: float | None) -> str:
    return "–" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


def reasons(score: Score) -> list[str]:
    """Why it is what it is, in sentences that suit the student and the staff alike."""
    said = _by_hand(score) if score.by_hand else _automatic(score)
    return [*said, _("A regrade has been asked for.")] if score.appealed else said


def _by_hand(score: Score) -> list[str]:
    said = [
        _("Marked by hand, on attempt {number}.", number=score.attempt)
        if score.attempt
        else _("Marked by hand, with nothing submitted.")
    ]
    if score.days_late:
        said.append(_("Days late: {count}. Points by hand take no penalty.", count=score.days_late))
    if score.awaits:
        said.append(_("Attempt {number} came later, and awaits marking.", number=score.attempts))
    return said


def _automatic(score: Score) -> list[str]:
    if not score.attempts:
        return [_("Nothing was submitted before it closed.")] if score.points == 0 else []
    if score.awaits:
        said = [_("Attempt {number} awaits marking.", number=score.attempt)]
    elif score.attempts > 1:
        said = [
            _(
                "Attempt {number} counts: the best of {count}.",
                number=score.attempt,
                count=score.attempts,
            )
        ]
    else:
        said = [_("Attempt {number} counts.", number=score.attempt)]
    if score.penalty:
        said.append(
            _(
                "Days late: {count}. Points lost for that: {points}.",
                count=score.days_late,
                points=figure(score.penalty),
            )
        )
    elif score.days_late:
        said.append(_("Days late: {count}.", count=score.days_late))
    return said
