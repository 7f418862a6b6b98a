"""A scene that stands still, for paper."""

from collections import deque
from operator import itemgetter
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search import table
from webapp.search.events import Event
from webapp.search.state import State
from webapp.search.storage import Storage
from webapp.tutor.lessons.runs import Run, runs_of
from webapp.tutor.lessons.setup import Setup
from webapp.words import _

_MOST_ENTRIES = 2 * table.ENTRIES_AT_AN_END


class Still(NamedTuple):
    marked: list[Cell]
    held: list[Cell]
    path: list[Cell]
    contents: list[tuple[str, int | str]]  # as an exam table's headings and row


def still_of(setup: Setup, step: int) -> Still:
    """Of the first run."""
    run = runs_of(setup)[0]
    state = State(run.method, run.trace.prefix(step))
    deque(state.changes(), maxlen=0)
    entries = sorted((entry for side in state.sides for entry in side), key=itemgetter("step"))
    has_path = step >= len(run.trace) and run.trace.found and not run.method.solver.finds_all
    is_ranked = run.method.solver.is_ranked
    return Still(
        sorted(state.marked),
        [entry["cell"] for entry in entries],
        run.trace.paths[0] if has_path else [],
        _unsorted(run, entries) if is_ranked else _row(run, step, Storage.parse(setup.views)),
    )


def _unsorted(run: Run, entries: list[Event]) -> list[tuple[str, int | str]]:
    """A table would put the next to leave first, which may be the question."""
    texts = [table.entry_text(run.method, run.maze, entry) for entry in entries[:_MOST_ENTRIES]]
    text = " ".join([*texts, "…"] if entries[_MOST_ENTRIES:] else texts)
    return [(_("Priority queue, unsorted"), text)] if entries else []


def _row(run: Run, step: int, storage: Storage) -> list[tuple[str, int | str]]:
    last = deque(table.rows(run.method, run.trace.prefix(step), storage, abridged=True), maxlen=1)
    headings = [heading.text for heading in table.headings(run.method, storage)[2:]]
    return list(zip(headings, last[0].columns, strict=True)) if last else []
