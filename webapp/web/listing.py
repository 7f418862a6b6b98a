"""Long lists: one section of the class, a search, and a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import g, request, url_for

from webapp.course import class_list
from webapp.course.class_list import Scope
from webapp.course.models import Question
from webapp.web.transaction import db

PAGE_SIZE = 50


@dataclass(frozen=True)
class Paged[T]:
    every: Sequence[T]

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.every) // PAGE_SIZE))

    @property
    def number(self) -> int:
        return min(self.pages, max(1, request.args.get("p", 1, int)))

    @property
    def items(self) -> Sequence[T]:
        return self.every[(self.number - 1) * PAGE_SIZE : self.number * PAGE_SIZE]

    def link(self, number: int) -> str:
        return "?" + urlencode(request.args.to_dict() | {"p": number})


def chosen_scope() -> Scope:
    scope: Scope = g.scope
    return scope.narrowed(request.args.get("section", ""))


def sections() -> list[str]:
    if "sections" not in g:
        g.sections = class_list.sections(db(), g.scope)
    return list(g.sections)


def marking_url(
    question: Question, student: int | None = None, view: str = "marking.answer", **more: Any
) -> str:
    """Within the same run: its section, whether it takes every answer, and where it began."""
    run: dict[str, Any] = {
        name: request.args.get(name) or None for name in ("section", "every", "back")
    }
    endpoint = view if student else "marking.next_answer"
    return url_for(endpoint, question=question.id, student=student, **run | more)
