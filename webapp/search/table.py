"""The trace as the table that an exam asks for: step, action, container contents."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from webapp.maze.grid import show
from webapp.search.report import Event, events
from webapp.search.solvers import Method
from webapp.search.trace import Trace
from webapp.words import InputError, _

MOST_ROWS = 10_000
MOST_ENTRIES = 1_000_000


class Row(NamedTuple):
    step: int
    action: str
    contents: str


def headings(method: Method) -> list[str]:
    is_queue = method.solver.container == "queue"
    return [_("Step"), _("Action"), _("Queue, front first") if is_queue else _("Stack, top last")]


def rows(method: Method, trace: Trace) -> Iterator[Row]:
    """A row for each push and pop."""
    is_queue = method.solver.container == "queue"
    verbs = (
        {"push": _("enqueue"), "pop": _("dequeue")}
        if is_queue
        else {"push": _("push"), "pop": _("pop")}
    )
    held: list[str] = []
    for event in events(method, trace):
        if event["op"] == "push":
            held.append(entry := _entry(event))
        elif event["op"] == "pop":
            entry = held.pop(0 if is_queue else -1)
        else:
            continue
        yield Row(event["step"], f"{verbs[event['op']]} {entry}", " ".join(held))


def whole(method: Method, trace: Trace) -> list[Row]:
    """Every row repeats the container, so a table grows much faster than its trace."""
    if len(trace) > MOST_ROWS or len(trace) * trace.peak > MOST_ENTRIES:
        raise InputError(_("This trace is too long for a table. Export it as JSON instead."))
    return list(rows(method, trace))


def as_csv(method: Method, trace: Trace) -> str:
    text = io.StringIO()
    # Without the brackets, a spreadsheet takes "(1,1)" for a negative number.
    body = [(step, action, f"[{contents}]") for step, action, contents in whole(method, trace)]
    csv.writer(text, lineterminator="\n").writerows([headings(method), *body])
    return text.getvalue()


def _entry(event: Event) -> str:
    cell = show(event["cell"])
    return f"{event['ordinal']}:{cell}{event['direction']}" if "ordinal" in event else cell
