"""A trace's public events (docs/api.md).

They are written straight to JSON text, which is five times faster than making an object for each.
"""

import json
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from webapp.search.conventions import DIRECTIONS
from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.search.ranking import Ranking, show_key
from webapp.search.steps import ACTION_SHIFT, ACTIONS, CELL_MASK, DIRECTION_SHIFT, SECOND
from webapp.search.trace import Trace

Event = dict[str, Any]
Detail = Callable[[int], str]  # more of a push's or a pop's text, asked for each such step in turn

_BATCH = 2000  # steps


class _Wording(NamedTuple):
    """The text round an action's cell and its step's number. It is empty for an event that it lacks."""

    op: str
    op_line: str
    mark: str
    name: str
    is_pop: bool


def events(method: Method, trace: Trace) -> Iterator[Event]:
    """With cells as tuples."""
    for batch in event_texts(method, trace):
        for event in json.loads(f"[{batch}]"):
            event["cell"] = tuple(event["cell"])
            if event.get("from"):
                event["from"] = tuple(event["from"])
            yield event


def event_texts(method: Method, trace: Trace) -> Iterator[str]:
    """In batches, each of some JSON objects with commas between."""
    stride, wordings, detail = trace.maze.stride, _wordings(method), _detail(method, trace)
    rows = [f"[{row - 1}," for row in range(trace.maze.rows + 2)]
    cols = [f"{col - 1}]" for col in range(stride)]
    # What a push says of its predecessor, which is the cell that was last popped.
    has_predecessors = not method.solver.holds_path
    came_from = no_predecessor = ',"from":null' if has_predecessors else ""
    sides = {0: ',"side":0', SECOND: ',"side":1'} if method.solver.second_container else {0: ""}
    for first in range(0, len(trace), _BATCH):
        texts = []
        for number, step in enumerate(trace.steps[first : first + _BATCH], first + 1):
            index, n = step & CELL_MASK, str(number)
            cell = rows[index // stride] + cols[index % stride]
            op, op_line, mark, name, is_pop = wordings[step >> ACTION_SHIFT]
            if name == "start" and step & SECOND:
                op, op_line, mark, name, is_pop = _wordings(method, "start")[step >> ACTION_SHIFT]
            side = sides[step & SECOND]
            if op:
                more = "" if is_pop else no_predecessor if name == "start" else came_from
                texts.append(
                    f"{op}{cell}{op_line}{n}{more}{side}{detail(step) if detail else ''}}}"
                )
                if is_pop and has_predecessors:
                    came_from = ',"from":' + cell
            if name == "found":
                path = (rows[at // stride] + cols[at % stride] for at in trace.found[0])
                texts += [f'{{"op":"mark","cell":{cell}{mark}{n}}}' for cell in path]
            elif mark:
                texts.append(f'{{"op":"mark","cell":{cell}{mark}{n}{side}}}')
        if texts:
            yield ",".join(texts)


def _wordings(method: Method, after: str = "") -> list[_Wording]:
    """For each action, as it follows another."""
    code = listing(method)
    return [
        _Wording(
            f'{{"op":"{action.op}","cell":' if action.op else "",
            f',"line":{json.dumps(code.op_line(action, after))},"step":',
            f',"state":"{action.mark}","line":{json.dumps(code.mark_line(action, after))},"step":'
            if action.mark
            else "",
            action.name,
            action.op == "pop",
        )
        for action in ACTIONS
    ]


def _detail(method: Method, trace: Trace) -> Detail | None:
    """What this solver's entries hold beside their cells and predecessors."""
    if trace.ranking:
        return _keys(trace, trace.ranking)
    return _frames(trace) if method.solver.container.turns else None


def _frames(trace: Trace) -> Detail:
    discoveries, ordinals, popped = count(1), list[int](), 0

    def frame(step: int) -> str:
        nonlocal popped
        action = ACTIONS[step >> ACTION_SHIFT]
        if action.op == "pop":
            popped = ordinals.pop()
            return ""
        is_turn = action.name == "turn"
        ordinals.append(popped if is_turn else next(discoveries))
        facing = DIRECTIONS[step >> DIRECTION_SHIFT & 7 if is_turn else trace.conventions.order[0]]
        return f',"ordinal":{ordinals[-1]},"direction":"{facing.letter or facing.compass}"'

    return frame


def _keys(trace: Trace, ranking: Ranking) -> Detail:
    pushed, stack, costs = count(), list[int](), trace.costs
    leaving, bounds, bound = iter(trace.leaving), iter(trace.bounds), ""
    key, h = ranking.key(trace.maze), ranking.estimate(trace.maze)

    def entry_keys(step: int) -> str:
        nonlocal bound
        action, cell = ACTIONS[step >> ACTION_SHIFT], step & CELL_MASK
        if not trace.bounds:
            entry = next(pushed if action.op == "push" else leaving)
        elif action.op == "push":
            bound = bound if stack else f',"bound":{show_key(next(bounds))}'
            stack.append(entry := next(pushed))
        else:
            entry = stack.pop()
        g = costs[entry]
        return (
            f',"entry":{entry},"g":{g},"h":{show_key(h(cell))},"f":{show_key(key(g, cell))}{bound}'
        )

    return entry_keys
