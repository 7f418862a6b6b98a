"""When work may be handed in, and what lateness costs. Days are the course's calendar days."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp import fields
from webapp.course.models import Assignment, Extension, Student
from webapp.fields import Form
from webapp.words import InputError, _

_MINUTE = timedelta(minutes=1)  # "due at 23:59" includes all of that minute


def parse_local(text: str, time_zone: str) -> datetime | None:
    """A time that happens twice, as the clocks go back, means the later."""
    if not text.strip():
        return None
    zone = ZoneInfo(time_zone)
    try:
        local = datetime.strptime(text.strip()[:16], "%Y-%m-%dT%H:%M").replace(tzinfo=zone, fold=1)
    except ValueError:
        local = None
    if not local or not 2000 <= local.year <= 2200:
        raise InputError(_("“{text}” is not a date and time.", text=text[:40]))
    if local.astimezone(UTC).astimezone(zone).time() != local.time():
        raise InputError(
            _(
                "There is no {time} in {zone}: the clocks go forward then.",
                time=local.strftime("%Y-%m-%d %H:%M"),
                zone=time_zone,
            )
        )
    return local.astimezone(UTC)


def local_text(moment: datetime | None, time_zone: str) -> str:
    """As `parse_local` reads it."""
    return moment.astimezone(ZoneInfo(time_zone)).strftime("%Y-%m-%dT%H:%M") if moment else ""


def days_later(moment: datetime, days: int, time_zone: str) -> datetime:
    """At the same time on the wall, though the clocks may have changed."""
    return (moment.astimezone(ZoneInfo(time_zone)) + timedelta(days=days)).astimezone(UTC)


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one student."""

    assignment: Assignment
    section: str = ""
    extension: Extension | None = None

    @property
    def class_due_at(self) -> datetime | None:
        own = self.assignment.section_due.get(self.section)
        return datetime.fromisoformat(own) if own else self.assignment.due_at

    @cached_property
    def due_at(self) -> datetime | None:
        """An extension never brings a deadline forward."""
        due, own = self.class_due_at, self.extension and self.extension.due_at
        return max(due, own) if due and own else due

    @property
    def attempts(self) -> int | None:
        extra = self.extension.attempts if self.extension else 0
        return self.assignment.attempts + extra if self.assignment.attempts else None

    @cached_property
    def closes_at(self) -> datetime | None:
        days, zone = self.assignment.late_days, self.assignment.course.time_zone
        return days_later(self.due_at, days, zone) if self.due_at and days else self.due_at

    def is_visible(self, now: datetime) -> bool:
        opens_at = self.assignment.opens_at
        return self.assignment.published and (not opens_at or opens_at <= now)

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and now >= self.closes_at + _MINUTE

    def shows_feedback(self, now: datetime) -> bool:
        """Withheld feedback also waits for the last section, which may have the same maze."""
        assignment = self.assignment
        if not assignment.withholds_feedback:
            return True
        others = (Terms(assignment, section) for section in ("", *assignment.section_due))
        return all(terms.is_closed(now) for terms in (self, *others))

    def days_late(self, moment: datetime) -> int:
        """Days begun, however many are accepted."""
        if not self.due_at or moment < self.due_at + _MINUTE:
            return 0
        days, zone = max(1, (moment - self.due_at).days), self.assignment.course.time_zone
        while moment >= days_later(self.due_at, days, zone) + _MINUTE:
            days += 1
        return min(days, self.assignment.most_days_charged or days)

    def percent_lost(self, days_late: int) -> int:
        return min(100, days_late * self.assignment.late_percent)


class AllTerms:
    """Those of some assignments, for some students or for all."""

    def __init__(
        self, db: Session, assignments: Iterable[Assignment], students: Iterable[int] | None
    ) -> None:
        query = select(Extension).where(Extension.assignment_id.in_([a.id for a in assignments]))
        extensions = db.scalars(
            query if students is None else query.where(Extension.student_id.in_(students))
        )
        self._extensions = {(e.student_id, e.assignment_id): e for e in extensions}
        self._shared = cache(Terms)

    def of(self, student_id: int, section: str, assignment: Assignment) -> Terms:
        return self._shared(assignment, section, self._extensions.get((student_id, assignment.id)))


def terms_for(db: Session, student: Student, assignment: Assignment) -> Terms:
    return Terms(assignment, student.section, db.get(Extension, (student.id, assignment.id)))


def extension_form(terms: Terms) -> dict[str, str]:
    given, zone = terms.extension, terms.assignment.course.time_zone
    return {
        "due_at": local_text(given.due_at if given else None, zone),
        "attempts": str(given.attempts if given else 0),
    }


def extend(db: Session, student: Student, assignment: Assignment, form: Form) -> None:
    due_at = parse_local(form.get("due_at", ""), assignment.course.time_zone)
    usual = Terms(assignment, student.section).class_due_at
    if due_at and (not usual or due_at < usual):
        raise InputError(_("An extension must be later than the assignment's own deadline."))
    extra = fields.whole(form, "attempts", _("Extra attempts"), 0, 100, 0)
    db.merge(
        Extension(student_id=student.id, assignment_id=assignment.id, due_at=due_at, attempts=extra)
    )
