"""The core's tables, as templates need them for menus and captions."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any

from flask import g, request

from webapp.search.conventions import USUAL_ORDER, parse_order, show_order, spell_order
from webapp.search.solvers import SOLVERS
from webapp.words import _


def typed() -> Mapping[str, str]:
    """What the user last sent, for a form to show again."""
    values: Mapping[str, str] = g.get("typed", request.values)
    return values


def labelled(table: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, _(row.label)) for name, row in table.items()]


def direction_orders(also: str) -> dict[str, str]:
    """Every order of four, and eight clockwise from each side."""
    eights = [tuple((first + turn) % 8 for turn in range(8)) for first in (0, 2, 4, 6)]
    orders = [*permutations(USUAL_ORDER), *eights, parse_order(also or "RDLU")]
    return {show_order(order): spell_order(order) for order in orders}


def of_solvers(field: str) -> dict[str, object]:
    """One column of the table of solvers, for a script. Empty values are left out."""
    return {name: value for name, row in SOLVERS.items() if (value := getattr(row, field)) != ""}
