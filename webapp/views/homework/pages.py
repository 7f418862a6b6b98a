"""What the homework views and their templates share."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import courses, gallery
from webapp.maze.drawing import to_fields
from webapp.tutor.measures import MEASURES, TOO_MANY
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.design import goals_in
from webapp.tutor.questions.kind import LARGEST_SIDE, maze_in, method_in
from webapp.views.site import db, now
from webapp.words import InputError, _

blueprint = Blueprint("pages", __name__)
for helper in courses.time_zones, gallery.maze_of, goals_in, maze_in, method_in, now, to_fields:
    blueprint.add_app_template_global(helper)
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(
        KINDS=KINDS, MEASURES=MEASURES, LARGEST_SIDE=LARGEST_SIDE
    )
)

Page = Callable[[str], ResponseReturnValue]


def page(template: str, **context: object) -> Page:
    return lambda message: render_template(f"homework/{template}.html", message=message, **context)


def submitted(show: Page, act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Act on a POST. If that is refused, show the page again, with the cause and what was typed."""
    if request.method != "POST":
        return show("")
    try:
        return act()
    except InputError as error:
        db().rollback()
        return show(str(error)), 400  # type: ignore[return-value]


def done(message: str, endpoint: str, **values: int | str) -> ResponseReturnValue:
    """Commit, and only then say so."""
    db().commit()
    flash(message)
    return redirect(url_for(endpoint, **values))  # type: ignore[arg-type]


@blueprint.app_template_filter()
def local(moment: datetime | None, layout: str = "%Y-%m-%d %H:%M %Z") -> str:
    return moment.astimezone(ZoneInfo(g.course.time_zone)).strftime(layout) if moment else ""


@blueprint.app_template_filter()
def figure(value: float | None) -> str:
    if value is None:
        return "–"
    return _("too many to count") if value >= TOO_MANY else f"{value:.2f}".rstrip("0").rstrip(".")
