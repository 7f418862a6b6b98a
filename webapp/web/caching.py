"""Marks the routes whose replies the server may keep, and share between visitors."""

import math
from collections.abc import Callable
from typing import Any


def cached[View: Callable[..., Any]](seconds: float = math.inf) -> Callable[[View], View]:
    """The view is shown nothing of a request but what server/cache.py keys it on, so no cookie."""

    def mark(view: View) -> View:
        vars(view)["cached_seconds"] = seconds
        return view

    return mark


def lifetime(view: Callable[..., Any]) -> float:
    return getattr(view, "cached_seconds", 0)
