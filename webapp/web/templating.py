"""All that a template may name, besides what its view passes. Any other name is an error."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask_wtf.csrf import generate_csrf
from jinja2 import DictLoader, Environment, StrictUndefined, Undefined

from webapp.course import assignments, courses, joining, scores, submissions
from webapp.maze import code, write
from webapp.maze.drawing import to_fields
from webapp.maze.generate import AMOUNTS, GENERATORS
from webapp.maze.grid import MAX_SIDE
from webapp.search.conventions import MOST_WEIGHT, PRESETS
from webapp.search.listing import LANGUAGES as CODE_LANGUAGES
from webapp.search.notation import NOTATIONS
from webapp.search.ranking import HEURISTICS, TIES
from webapp.search.solvers import SOLVERS
from webapp.search.storage import MOST_CAPACITY, STORAGES, USUAL_CAPACITY
from webapp.translations import LANGUAGES
from webapp.tutor import addresses
from webapp.tutor.checking.explanation import HEADLINES, place_of
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.faults import FAULTS, cause_label
from webapp.tutor.lessons import drawing, file, keys, lesson, runs, setup, still
from webapp.tutor.measures import MEASURES
from webapp.tutor.programs import languages, suite
from webapp.tutor.questions import KINDS
from webapp.tutor.questions.design import goals_in, stakes
from webapp.tutor.questions.from_lesson import CREDITS, key_in, scenes_in
from webapp.tutor.questions.kind import LARGEST_SIDE, maze_in, method_in
from webapp.web import (
    access,
    choices,
    figures,
    filters,
    identity,
    listing,
    phrases,
    room,
    site,
)
from webapp.words import _

_TABLES = {
    "AMOUNTS": AMOUNTS,
    "CODE_LANGUAGES": CODE_LANGUAGES,
    "CREDITS": CREDITS,
    "FAULTS": FAULTS,
    "FIELDS": setup.FIELDS,
    "FORMATS": write.FORMATS,
    "GENERATORS": GENERATORS,
    "GOAL_MEASURES": drawing.GOAL_MEASURES,
    "HEADLINES": HEADLINES,
    "HEURISTICS": HEURISTICS,
    "KEYS": keys.KEYS,
    "KINDS": KINDS,
    "LANGUAGES": LANGUAGES,
    "LARGEST_SIDE": LARGEST_SIDE,
    "MAX_SIDE": MAX_SIDE,
    "MEASURES": MEASURES,
    "MOST_CAPACITY": MOST_CAPACITY,
    "MOST_OPTIONS": lesson.MOST_OPTIONS,
    "MOST_WEIGHT": MOST_WEIGHT,
    "NOTATIONS": NOTATIONS,
    "PRESETS": PRESETS,
    "PROGRAM_LANGUAGES": languages.LANGUAGES,
    "SECTION_FIELD": assignments.SECTION_FIELD,
    "SOLVERS": SOLVERS,
    "STORAGES": STORAGES,
    "SUITE": suite.KINDS,
    "TERRAIN": phrases.TERRAIN,
    "TIES": TIES,
    "USUAL_CAPACITY": USUAL_CAPACITY,
    "WAYS": joining.WAYS,
}

_FUNCTIONS = {
    "_": _,
    "as_text": as_text,
    "automatic": scores.automatic,
    "cause_label": cause_label,
    "code_link": identity.code_link,
    "compare_link": addresses.compare_link,
    "csrf_token": generate_csrf,
    "direction_orders": choices.direction_orders,
    "for_answers": phrases.for_answers,
    "for_lessons": phrases.for_lessons,
    "for_parts": phrases.for_parts,
    "goals_in": goals_in,
    "has_next_step": room.has_next_step,
    "heading": assignments.heading,
    "is_private": site.is_private,
    "key_in": key_in,
    "key_of": keys.key_of,
    "lab_link": addresses.lab_link,
    "labelled": choices.labelled,
    "lesson_questions": assignments.lesson_questions,
    "marking_url": listing.marking_url,
    "maze_in": maze_in,
    "maze_in_answer": drawing.maze_in_answer,
    "maze_of": submissions.maze_of,
    "method_in": method_in,
    "method_of": submissions.method_of,
    "native": write.native,
    "now": site.now,
    "of_solvers": choices.of_solvers,
    "once": lambda: secrets.token_hex(8),
    "place_of": place_of,
    "public": site.public,
    "reasons": scores.reasons,
    "runs_of": runs.runs_of,
    "scenes_in": scenes_in,
    "script_phrases": phrases.for_scripts,
    "sections": listing.sections,
    "stakes": stakes,
    "stamp": file.stamp,
    "still_of": still.still_of,
    "this_page": access.this_page,
    "time_zones": courses.time_zones,
    "to_fields": to_fields,
    "typed": choices.typed,
}

_FILTERS: dict[str, Any] = {
    "costly_cells": figures.costly_cells,
    "digits": code.to_digits,
    "figure": filters.figure,
    "gist": filters.gist,
    "inline": filters.inline,
    "local": filters.local,
    "markdown": filters.markdown,
    "qr_code": figures.qr_code,
    "wall_path": figures.wall_path,
}


class _Unknown(StrictUndefined):
    """A form or a stored record may lack a key, which reads as empty."""

    def __new__(cls, *_hint: object, obj: object = None, **_more: object) -> Any:
        return Undefined() if isinstance(obj, Mapping) else super().__new__(cls)


def set_up(environment: Environment, folder: Path, icon: str) -> None:
    # Read now, so that a page needs no file descriptor when a crowd has taken them all.
    files = folder.rglob("*.html")
    environment.loader = DictLoader(
        {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}
    )
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = _Unknown
    environment.globals.update(_TABLES | _FUNCTIONS, ICON=icon)
    environment.filters.update(_FILTERS)
