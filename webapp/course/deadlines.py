"""When work may be handed in, and what lateness costs. Days are the course's calendar days."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from webapp.course.models import Assignment, Extension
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


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one student."""

    assignment: Assignment
    extension: Extension | None = None

    @property
    def due_at(self) -> datetime | None:
        """An extension never brings a deadline forward."""
        due, own = self.assignment.due_at, self.extension and self.extension.due_at
        return max(due, own) if due and own else due

    @property
    def attempts(self) -> int | None:
        extra = self.extension.attempts if self.extension else 0
        return self.assignment.attempts + extra if self.assignment.attempts else None

    @cached_property
    def _day_ends(self) -> list[datetime]:
        """When work becomes late, and when each late day ends."""
        if not self.due_at:
            return []
        local = self.due_at.astimezone(ZoneInfo(self.assignment.course.time_zone))
        later_days = (
            local + timedelta(days=day) for day in range(1, self.assignment.late_days + 1)
        )
        return [end.astimezone(UTC) + _MINUTE for end in (local, *later_days)]

    @property
    def closes_at(self) -> datetime | None:
        return self._day_ends[-1] - _MINUTE if self._day_ends else None

    def is_visible(self, now: datetime) -> bool:
        opens_at = self.assignment.opens_at
        return self.assignment.published and (not opens_at or opens_at <= now)

    def is_closed(self, now: datetime) -> bool:
        return bool(self._day_ends) and now >= self._day_ends[-1]

    def shows_feedback(self, now: datetime) -> bool:
        return not self.assignment.withholds_feedback or self.is_closed(now)

    def days_late(self, moment: datetime) -> int:
        ends = self._day_ends
        return sum(moment >= end for end in ends) if ends and moment >= ends[0] else 0

    def points(self, earned: float, moment: datetime) -> float:
        """What work handed in then keeps of the points that it earned."""
        lost = self.days_late(moment) * self.assignment.late_percent / 100
        return round(earned * max(0, 1 - lost), 2)
