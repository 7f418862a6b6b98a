"""How templates write times, points and Markdown."""

from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from flask import g
from markupsafe import Markup

from webapp.course import scores
from webapp.tutor.measures import TOO_MANY
from webapp.words import _

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def local(moment: datetime | None, layout: str = "%Y-%m-%d %H:%M %Z") -> str:
    zone = g.course.time_zone if g.course else "UTC"
    return moment.astimezone(ZoneInfo(zone)).strftime(layout) if moment else ""


def figure(value: float | None) -> str:
    return _("too many to count") if value and value >= TOO_MANY else scores.figure(value)


def markdown(text: str) -> Markup:
    return Markup(_markdown().render(text))


def inline(text: str) -> Markup:
    """Markdown of one line."""
    return Markup(_markdown().renderInline(text))


def gist(text: str) -> str:
    """The first paragraph of some Markdown, as plain text."""
    return markdown(text.split("\n\n")[0]).striptags()


@cache
def _markdown() -> MarkdownIt:
    """HTML stays text. A picture becomes a link, since pages load nothing from elsewhere."""
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").disable("image")
