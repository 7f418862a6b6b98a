"""A search as the public JSON of `mazetrace solve --json` and `POST /api/solve`."""

import json
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any

from webapp.maze.grid import Cell
from webapp.search.conventions import DIRECTIONS
from webapp.search.frontier import distance_left
from webapp.search.listing import listing
from webapp.search.solvers import Method
from webapp.search.trace import ACTIONS, Step, Trace

Event = dict[str, Any]
_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def summary(method: Method, trace: Trace, read_as: str) -> dict[str, Any]:
    maze = trace.maze
    return {
        "rows": maze.rows,
        "cols": maze.cols,
        "open_cells": maze.open_cells,
        "start": maze.start,
        "exit": maze.exit,
        "read_as": read_as,
        **method.options(),
        "paths": trace.paths,
        "steps": trace.steps,
        "cost": trace.cost,
        "explored": method.explored(trace),
        "peak": trace.peak,
        "truncated": trace.truncated,
    }


def json_chunks(method: Method, trace: Trace, read_as: str, with_events: bool) -> Iterator[str]:
    """The JSON in pieces, since millions of events would not fit in memory as objects."""
    head = _compact(summary(method, trace, read_as))
    if not with_events:
        yield head + "\n"
        return
    opening, remaining = head[:-1] + ',"events":[', events(method, trace)
    while batch := list(islice(remaining, 5000)):
        yield opening + _compact(batch)[1:-1]
        opening = ","
    yield "]}\n"


def events(method: Method, trace: Trace) -> Iterator[Event]:
    code = listing(method)
    lines = {action: (code.op_line(action), code.mark_line(action)) for action in ACTIONS}
    ordinals: dict[Cell, int] = {}
    keys = _keys(method, trace)
    for number, step in enumerate(trace, 1):
        action, cell, _direction = step
        op_line, mark_line = lines[action]
        if action.op:
            event = {"op": action.op, "cell": cell, "line": op_line, "step": number}
            if action.op == "push":
                event |= _entry(method, step, ordinals)
            if method.solver.container == "priority":
                event |= keys(action.op, cell)
            yield event
        if action.mark:
            for marked in trace.paths[0] if action.name == "found" else [cell]:
                yield {
                    "op": "mark",
                    "cell": marked,
                    "state": action.mark,
                    "line": mark_line,
                    "step": number,
                }


def _keys(method: Method, trace: Trace) -> Callable[[str, Cell], Event]:
    """For each push or pop of a priority queue in turn: which entry it is, and its keys."""
    entries, left = {"push": count(), "pop": iter(trace.leaving)}, distance_left(trace)

    def keys(op: str, cell: Cell) -> Event:
        entry = next(entries[op])
        g, h = trace.costs[entry], left(trace.maze.index(cell))
        f = {"dijkstra": g, "greedy": h}.get(method.solver.name, g + h)
        return {"entry": entry, "g": g, "h": h, "f": f}

    return keys


def _entry(method: Method, step: Step, ordinals: dict[Cell, int]) -> Event:
    """What a pushed entry holds beside its cell."""
    action, (row, col), way = step
    if method.solver.container == "frames":
        facing = DIRECTIONS[way if action.name == "turn" else method.conventions.order[0]]
        ordinal = ordinals.setdefault(step.cell, len(ordinals) + 1)
        return {"ordinal": ordinal, "direction": facing.letter or facing.compass}
    if method.solver.holds_path:
        return {}
    came = DIRECTIONS[way]
    return {"from": (row - came.rows, col - came.cols) if action.name == "push" else None}
