"""What the homework templates may call."""

from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from flask import Blueprint, g
from markupsafe import Markup

from webapp.course import assignments, courses, joining, scores, submissions
from webapp.maze.drawing import to_fields
from webapp.tutor.measures import MEASURES, TOO_MANY
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.design import goals_in, stakes
from webapp.tutor.questions.kind import LARGEST_SIDE, maze_in, method_in
from webapp.views import phrases
from webapp.views.site import now
from webapp.words import _

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

blueprint = Blueprint("filters", __name__)
for helper in (
    assignments.heading,
    courses.time_zones,
    submissions.maze_of,
    submissions.method_of,
    goals_in,
    maze_in,
    method_in,
    now,
    scores.automatic,
    scores.reasons,
    stakes,
    phrases.for_answers,
    to_fields,
):
    blueprint.add_app_template_global(helper)
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(
        KINDS=KINDS,
        MEASURES=MEASURES,
        LARGEST_SIDE=LARGEST_SIDE,
        WAYS=joining.WAYS,
        SECTION_FIELD=assignments.SECTION_FIELD,
    )
)


@blueprint.app_template_filter()
def local(moment: datetime | None, layout: str = "%Y-%m-%d %H:%M %Z") -> str:
    zone = g.course.time_zone if g.course else "UTC"
    return moment.astimezone(ZoneInfo(zone)).strftime(layout) if moment else ""


@blueprint.app_template_filter()
def figure(value: float | None) -> str:
    return _("too many to count") if value and value >= TOO_MANY else scores.figure(value)


@blueprint.app_template_filter()
def markdown(text: str) -> Markup:
    return Markup(_markdown().render(text))


@blueprint.app_template_filter()
def gist(text: str) -> str:
    """The first paragraph of some Markdown, as plain text."""
    return markdown(text.split("\n\n")[0]).striptags()


@cache
def _markdown() -> "MarkdownIt":
    """HTML stays text. A picture becomes a link, since pages load nothing from elsewhere."""
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").disable("image")
