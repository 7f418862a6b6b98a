"""The core's tables, as templates need them for menus and captions."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any

from flask import Blueprint, g, request

from webapp.maze.generate import AMOUNTS, GENERATORS
from webapp.maze.grid import MAX_SIDE
from webapp.search.conventions import PRESETS, USUAL_ORDER, parse_order, show_order, spell_order
from webapp.search.notation import NOTATIONS
from webapp.search.solvers import SOLVERS
from webapp.views import phrases
from webapp.views.links import compare_link, lab_link
from webapp.words import _

blueprint = Blueprint("choices", __name__)
blueprint.add_app_template_global(phrases.for_scripts, "script_phrases")
blueprint.add_app_template_global(lab_link)
blueprint.add_app_template_global(compare_link)
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(
        MAX_SIDE=MAX_SIDE,
        SOLVERS=SOLVERS,
        AMOUNTS=AMOUNTS,
        GENERATORS=GENERATORS,
        PRESETS=PRESETS,
        NOTATIONS=NOTATIONS,
    )
)


@blueprint.app_template_global()
def typed() -> Mapping[str, str]:
    """What the user last sent, for a form to show again."""
    values: Mapping[str, str] = g.get("typed", request.values)
    return values


@blueprint.app_template_global()
def labelled(table: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, _(row.label)) for name, row in table.items()]


@blueprint.app_template_global()
def direction_orders(also: str) -> dict[str, str]:
    """Every order of four, and eight clockwise from each side."""
    eights = [tuple((first + turn) % 8 for turn in range(8)) for first in (0, 2, 4, 6)]
    orders = [*permutations(USUAL_ORDER), *eights, parse_order(also or "RDLU")]
    return {show_order(order): spell_order(order) for order in orders}
