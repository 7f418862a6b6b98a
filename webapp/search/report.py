"""A search as the public JSON of `mazetrace solve --json` and `POST /api/solve`."""

import json
from collections.abc import Iterator
from typing import Any

from webapp.search.events import event_texts
from webapp.search.method import Method
from webapp.search.trace import Trace

_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def summary(method: Method, trace: Trace, read_as: str) -> dict[str, Any]:
    """All but the paths and the events."""
    maze = trace.maze
    return {
        "rows": maze.rows,
        "cols": maze.cols,
        "open_cells": maze.open_cells,
        "start": maze.start,
        "exit": maze.exit,
        "read_as": read_as,
        **method.options(),
        "steps": trace.path_length,
        "cost": trace.cost,
        "explored": method.explored(trace),
        "peak": trace.peak,
        "truncated": trace.truncated,
    }


def json_chunks(method: Method, trace: Trace, read_as: str, with_events: bool) -> Iterator[str]:
    """The JSON in pieces, since a million cells or events take too much memory as objects."""
    yield _compact(summary(method, trace, read_as))[:-1] + ',"paths":['
    for number, path in enumerate(trace.found):
        yield ",[" if number else "["
        batches = (path[first : first + 5000] for first in range(0, len(path), 5000))
        yield from _joined(_compact(list(map(trace.maze.cell, batch)))[1:-1] for batch in batches)
        yield "]"
    if with_events:
        yield '],"events":['
        yield from _joined(event_texts(method, trace))
    yield "]}\n"


def _joined(texts: Iterator[str]) -> Iterator[str]:
    return ("," + text if number else text for number, text in enumerate(texts))
