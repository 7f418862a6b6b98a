"""Finding a lesson by its name, for whoever is asking."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import abort, get_template_attribute, request
from markupsafe import Markup

from webapp.course.models import StoredLesson
from webapp.tutor.lessons import file, library
from webapp.tutor.lessons.lesson import Lesson, Scene
from webapp.web import heavy, identity
from webapp.web.transaction import db
from webapp.words import _


class Found(NamedTuple):
    name: str
    lesson: Lesson
    stored: StoredLesson | None  # unless it is built in
    is_own: bool

    @property
    def scenes(self) -> dict[str, Scene]:
        return {scene.id: scene for scene in self.lesson.scenes}

    @property
    def outline(self) -> list[tuple[str, Scene, str]]:
        """As templates/lessons/player.html takes it."""
        return [(scene.id, scene, "") for scene in self.lesson.scenes]

    @property
    def is_public(self) -> bool:
        return not self.stored or self.stored.is_shared

    @property
    def can_be_taught(self) -> bool:
        """Whether this visitor may reveal its answers and, if they are staff, read its notes."""
        return not self.stored or self.is_own


def find(name: str) -> Found:
    """One that is private does not exist for anyone else."""
    if name in library.BUILT_IN:
        return Found(name, library.translated(name), None, False)
    stored = db().get(StoredLesson, name) if name.isalnum() and len(name) == 16 else None
    staff = stored and identity.staff()
    is_own = bool(stored and staff and stored.staff_id == staff.id)
    if not stored or not (is_own or stored.is_shared):
        abort(404, _("There is no lesson at this address, or its author has not shared it."))
    return Found(name, file.read(stored.text), stored, is_own)


def to_teach(name: str) -> Found:
    found = find(name)
    return found if found.can_be_taught else abort(403, _("Only its author can do this."))


def own(name: str) -> StoredLesson:
    return to_teach(name).stored or abort(403, _("A built-in lesson cannot be changed. Copy it."))


def asked_for[T](by_id: Mapping[str, T]) -> T:
    """By its id, so that a page never gets, or answers, another scene than the one that it means."""
    found = by_id.get(request.form.get("scene", ""))
    return found or abort(409, _("This lesson has changed. Reload the page."))


def stills(lesson: Lesson, with_key: bool = False, with_notes: bool = False) -> list[Markup]:
    """Each scene as on paper. Every one takes a run, so they are made in the pool."""
    return heavy.call(_stills, lesson, with_key, with_notes)


def _stills(lesson: Lesson, with_key: bool, with_notes: bool) -> list[Markup]:
    still = get_template_attribute("lessons/still.html", "still")
    return [still(scene, at, with_key, with_notes) for at, scene in enumerate(lesson.scenes, 1)]
