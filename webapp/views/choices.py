"""The core's tables, as templates need them for menus and captions."""

from itertools import permutations

from flask import Blueprint

from webapp.maze.generate import AMOUNTS, KINDS
from webapp.maze.grid import MAX_SIDE
from webapp.search.conventions import DIRECTIONS, USUAL_ORDER, Order, show_order
from webapp.search.solvers import SOLVERS, Method
from webapp.views import phrases
from webapp.views.links import lab_link
from webapp.words import _

blueprint = Blueprint("choices", __name__)
blueprint.add_app_template_global(phrases.for_scripts, "script_phrases")
blueprint.add_app_template_global(lab_link)
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(
        MAX_SIDE=MAX_SIDE, SOLVERS=SOLVERS, AMOUNTS=AMOUNTS
    )
)


@blueprint.app_template_global()
def direction_orders() -> dict[str, str]:
    return {show_order(order): _spell(order) for order in permutations(USUAL_ORDER)}


@blueprint.app_template_global()
def solver_choices() -> list[tuple[str, str]]:
    return [(name, _(solver.label)) for name, solver in SOLVERS.items()]


@blueprint.app_template_global()
def generator_choices() -> list[tuple[str, str]]:
    return [(name, _(kind.label)) for name, kind in KINDS.items()]


@blueprint.app_template_global()
def describe_method(method: Method) -> str:
    return _(
        "Try {order}. Cells are (row, column), from 0.", order=_spell(method.conventions.order)
    )


def _spell(order: Order) -> str:
    return _(", ").join(_(DIRECTIONS[way].name) for way in order)
