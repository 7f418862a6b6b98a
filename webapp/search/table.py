"""The trace as the table that an exam asks for: step, action, container contents."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from webapp.maze.grid import Maze
from webapp.search.events import Event
from webapp.search.method import Method
from webapp.search.ranking import UNIT, show_key
from webapp.search.state import State
from webapp.search.storage import Idea, Storage
from webapp.search.trace import Trace
from webapp.words import InputError, _

MOST_ROWS = 10_000
MOST_ENTRIES = 1_000_000  # every row repeats the container, so a table outgrows its trace
ENTRIES_AT_AN_END = 25  # shown in each row of a table that would pass that


class Row(NamedTuple):
    step: int
    action: str
    columns: list[int | str]  # any bound; and each container's indices and entries


class Heading(NamedTuple):
    text: str
    has_entries: bool = False


def headings(method: Method, storage: Storage) -> list[Heading]:
    heads = [
        Heading(_("Step")),
        Heading(_("Action")),
        *[Heading(_("Bound"))] * method.solver.deepens,
    ]
    fault = f" ({method.title})" if method.solver.fault else ""
    for container in method.solver.containers:
        kind = storage.kind(container)
        heads += (
            *map(Heading, kind.indices),
            Heading(_(kind.heading or container.heading) + fault, True),
        )
    return heads


def rows(method: Method, trace: Trace, storage: Storage, abridged: bool = False) -> Iterator[Row]:
    """A row for each push and pop, as far as an overflow."""
    container, state = method.solver.container, State(method, trace)
    verbs = dict(zip(("push", "pop"), map(_, container.verbs), strict=True))
    kind = storage.kind(container)
    stores = [kind(state, side, storage.capacity) for side in range(len(state.sides))]

    def text(entry: Event) -> str:
        if "text" not in entry:
            entry["text"] = entry_text(method, trace.maze, entry)
        return str(entry["text"])

    for change in _once_applied(state):
        entry = state.popped if change["op"] == "pop" and state.popped else change
        store, action = stores[change.get("side", 0)], f"{verbs[change['op']]} {text(entry)}"
        store.change(change["op"], entry)
        columns: list[int | str] = [_brief(change["bound"])] if "bound" in change else []
        for each in stores:
            columns += *each.values(), _contents(each, text, abridged)
        if store.has_overflowed:
            yield Row(change["step"], _("{action}: overflow", action=action), columns)
            return
        yield Row(change["step"], action, columns)


def entry_text(method: Method, maze: Maze, entry: Event) -> str:
    cell = method.conventions.notation.show(entry["cell"], maze.rows)
    key = {"f": _brief(entry["f"])} if "f" in entry else {}
    return method.solver.container.in_table.format_map(entry | key | {"cell": cell})


def _once_applied(state: State) -> Iterator[Event]:
    """The state shows a change once the next is asked for, so this keeps one turn behind."""
    previous = None
    for change in chain(state.changes(), [None]):
        if previous:
            yield previous
        previous = change


def _brief(key: float) -> str:
    return show_key(round(key * UNIT), 2)


def _contents(store: Idea, text: Callable[[Event], str], abridged: bool) -> str:
    places = range(len(store.entries()))
    hidden = len(places) - 2 * ENTRIES_AT_AN_END
    if hidden < 2 or not abridged:
        return " ".join(store.texts(places, text))
    first, last = places[:ENTRIES_AT_AN_END], places[-ENTRIES_AT_AN_END:]
    gap = "…", _("{count} more", count=hidden), "…"
    return " ".join([*store.texts(first, text), *gap, *store.texts(last, text)])


def whole(method: Method, maze: Maze, storage: Storage) -> list[Row]:
    trace = method.beginning(maze, MOST_ROWS + 1)
    if len(trace) > MOST_ROWS:
        raise InputError(
            _(
                "This trace is too long for a table, which has at most {most:,} steps. Export it as JSON instead.",
                most=MOST_ROWS,
            )
        )
    return list(rows(method, trace, storage, abridged=sum(trace.sizes()) > MOST_ENTRIES))


def as_csv(method: Method, maze: Maze, storage: Storage) -> str:
    text, heads = io.StringIO(), headings(method, storage)
    lines = csv.writer(text, lineterminator="\n")
    lines.writerow(head.text for head in heads)
    for step, action, columns in whole(method, maze, storage):
        # Without the brackets, a spreadsheet takes "(1,1)" for a negative number.
        cells = zip(heads, [step, action, *columns], strict=True)
        lines.writerow(f"[{cell}]" if head.has_entries else cell for head, cell in cells)
    return text.getvalue()
