"""A search as the public JSON of `mazetrace solve --json` and `POST /api/solve`."""

import json
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any

from webapp.search.best_first import distance_left
from webapp.search.conventions import DIRECTIONS
from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.search.steps import ACTIONS, Step
from webapp.search.trace import Trace

Event = dict[str, Any]
Detail = Callable[[Step], Event]  # called for each push and pop in turn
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
        "steps": trace.path_length,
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
    code, solver = listing(method), method.solver
    lines = {action: (code.op_line(action), code.mark_line(action)) for action in ACTIONS}
    details = _details(method, trace)
    for number, step in enumerate(trace, 1):
        action, cell, _direction, side = step
        op_line, mark_line = lines[action]
        if action.op:
            event = {"op": action.op, "cell": cell, "line": op_line, "step": number}
            if solver.second_container:
                event["side"] = side
            for detail in details:
                event |= detail(step)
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


def _details(method: Method, trace: Trace) -> list[Detail]:
    """What this solver's entries hold beside their cells."""
    solver, details = method.solver, list[Detail]()
    if solver.container.turns:
        details.append(_frames(trace))
    if not solver.holds_path:
        details.append(_predecessor)
    if solver.key:
        details.append(_keys(trace))
    return details


def _predecessor(step: Step) -> Event:
    if step.action.op != "push":
        return {}
    (row, col), came = step.cell, DIRECTIONS[step.direction]
    return {"from": (row - came.rows, col - came.cols) if step.action.name == "push" else None}


def _frames(trace: Trace) -> Detail:
    discoveries, ordinals, popped = count(1), list[int](), 0

    def frame(step: Step) -> Event:
        nonlocal popped
        if step.action.op == "pop":
            popped = ordinals.pop()
            return {}
        is_turn = step.action.name == "turn"
        ordinals.append(popped if is_turn else next(discoveries))
        facing = DIRECTIONS[step.direction if is_turn else trace.conventions.order[0]]
        return {"ordinal": ordinals[-1], "direction": facing.letter or facing.compass}

    return frame


def _keys(trace: Trace) -> Detail:
    pushed, stack, h = count(), list[int](), distance_left(trace.maze, trace.conventions)
    leaving = iter(trace.leaving)

    def entry_keys(step: Step) -> Event:
        if trace.leaving:
            entry = next(pushed if step.action.op == "push" else leaving)
        elif step.action.op == "push":
            stack.append(entry := next(pushed))
        else:
            entry = stack.pop()
        left = h(trace.maze.index(step.cell))
        return {"entry": entry, "g": trace.costs[entry], "h": left, "f": trace.keys[entry]}

    return entry_keys
