"""The trace as the table that an exam asks for: step, action, container contents."""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from webapp.maze.grid import Maze
from webapp.search.events import Event
from webapp.search.method import Method
from webapp.search.state import State
from webapp.search.trace import Trace
from webapp.words import InputError, _

MOST_ROWS = 10_000
MOST_ENTRIES = 1_000_000  # every row repeats the container, so a table outgrows its trace
ENTRIES_AT_AN_END = 25  # shown in each row of a table that would pass that


class Row(NamedTuple):
    step: int
    action: str
    contents: str


def headings(method: Method) -> list[str]:
    contents = _(method.solver.container.heading)
    return [
        _("Step"),
        _("Action"),
        f"{contents} ({method.title})" if method.solver.fault else contents,
    ]


def rows(method: Method, trace: Trace, abridged: bool = False) -> Iterator[Row]:
    """A row for each push and pop."""
    container, state, previous = method.solver.container, State(method, trace), None
    verbs = dict(zip(("push", "pop"), map(_, container.verbs), strict=True))

    def text(entry: Event) -> str:
        if "text" not in entry:
            cell = method.conventions.notation.show(entry["cell"], trace.maze.rows)
            entry["text"] = container.in_table.format_map(entry | {"cell": cell})
        return str(entry["text"])

    # The state shows a change once the next is asked for, so each row is one turn behind.
    for change in chain(state.changes(), [None]):
        if previous:
            entry = state.popped if previous["op"] == "pop" and state.popped else previous
            contents = _abridged(state.held, text) if abridged else map(text, state.held)
            action = f"{verbs[previous['op']]} {text(entry)}"
            yield Row(previous["step"], action, " ".join(contents))
        previous = change


def _abridged(held: deque[Event], text: Callable[[Event], str]) -> Iterable[str]:
    hidden = len(held) - 2 * ENTRIES_AT_AN_END
    if hidden < 2:
        return map(text, held)
    first, last = (
        list(map(text, islice(end, ENTRIES_AT_AN_END))) for end in (held, reversed(held))
    )
    return [*first, "…", _("{count} more", count=hidden), "…", *reversed(last)]


def whole(method: Method, maze: Maze) -> list[Row]:
    trace = method.beginning(maze, MOST_ROWS + 1)
    if len(trace) > MOST_ROWS:
        raise InputError(
            _(
                "This trace is too long for a table, which has at most {most:,} steps. Export it as JSON instead.",
                most=MOST_ROWS,
            )
        )
    return list(rows(method, trace, abridged=sum(trace.sizes()) > MOST_ENTRIES))


def as_csv(method: Method, maze: Maze) -> str:
    text = io.StringIO()
    # Without the brackets, a spreadsheet takes "(1,1)" for a negative number.
    body = [(step, action, f"[{contents}]") for step, action, contents in whole(method, maze)]
    csv.writer(text, lineterminator="\n").writerows([headings(method), *body])
    return text.getvalue()
