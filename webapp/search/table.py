"""The trace as the table that an exam asks for: step, action, container contents."""

import csv
import io
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from webapp.search.report import Event
from webapp.search.solvers import Method
from webapp.search.state import State
from webapp.search.trace import Trace
from webapp.words import InputError, _, translatable

MOST_ROWS = 10_000
MOST_ENTRIES = 1_000_000
_STACK = translatable("Stack, top last")
_CONTENTS = {
    "queue": translatable("Queue, front first"),
    "priority": translatable("Priority queue, next first, with keys"),
}


class Row(NamedTuple):
    step: int
    action: str
    contents: str


def headings(method: Method) -> list[str]:
    return [
        _("Step"),
        _("Action"),
        _(_CONTENTS.get(method.solver.container, _STACK)),
    ]


def rows(method: Method, trace: Trace) -> Iterator[Row]:
    """A row for each push and pop."""
    kind, state, previous = method.solver.container, State(method, trace), None
    verbs = (
        {"push": _("enqueue"), "pop": _("dequeue")}
        if kind == "queue"
        else {"push": _("push"), "pop": _("pop")}
    )

    def text(entry: Event) -> str:
        if "text" not in entry:
            cell = method.conventions.notation.show(entry["cell"], trace.maze.rows)
            frame = f"{entry['ordinal']}:{cell}{entry['direction']}" if kind == "frames" else cell
            entry["text"] = f"{cell}={entry['f']}" if kind == "priority" else frame
        return str(entry["text"])

    # The state shows a change once the next is asked for, so each row is one turn behind.
    for change in chain(state.changes(), [None]):
        if previous:
            entry = state.popped if previous["op"] == "pop" and state.popped else previous
            contents = " ".join(map(text, state.leaving if kind == "priority" else state.held))
            yield Row(previous["step"], f"{verbs[previous['op']]} {text(entry)}", contents)
        previous = change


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
