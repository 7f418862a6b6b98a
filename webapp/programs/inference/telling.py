"""The account that was chosen, as a run to watch."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import islice

from webapp.maze.grid import Cell, Maze
from webapp.programs.inference.choosing import Account, Hints, choose
from webapp.programs.inference.exits import exit_of
from webapp.programs.inference.journal import GLOBALS, Journal, Value
from webapp.programs.inference.marks import Mark
from webapp.tutor.programs.records import Source
from webapp.tutor.programs.watched import MOST_EVENTS, Event, Moment, Taken, Watched

_MOST_MOMENTS = 20_000  # with more, only the lines that push, pop or mark are kept
_MOST_VARIABLES = 16


def tell(journal: Journal, sources: Sequence[Source], hints: Hints) -> Watched:
    account = choose(journal, hints)
    search, board, marks = account
    maze = Maze(board.grid.rows, board.grid.cols, board.grid.cells, search.start, search.start)
    events = list(islice(_events(journal, account), MOST_EVENTS + 1))
    ended = "cut-short" if len(events) > MOST_EVENTS else journal.ended
    run = Watched(maze, False, search.view.kind, events[:MOST_EVENTS], [], sources, ended=ended)
    found = (hints.exit, "given") if hints.exit else exit_of(run, journal, search, board.markers)
    end, evidence = found or (search.start, "")
    names = board.table.names[0], account.name, marks.name if marks else ""
    taken = Taken(*names, "given" if hints.start else "first", evidence)
    run = replace(run, maze=replace(maze, exit=end), has_exit=bool(found), taken=taken)
    outside = sum(cell not in maze for cell in search.changes if cell)
    run = replace(run, why=journal.why[:300], outside=outside * (run.container != "calls"))
    return _with_moments(run, journal)


def _events(journal: Journal, account: Account) -> Iterator[Event]:
    """Each with the step whose line made it, for now, in place of its moment."""
    grid, marks = account.board.grid, account.marks.marks if account.marks else []
    marking = (
        Event(step - 1, "mark" if is_on else "unmark", cell)
        for step, cell, is_on in marks
        if grid.cost(cell)
    )
    return merge(_changes(journal, account, marks), marking, key=lambda event: event.moment)


def _changes(journal: Journal, account: Account, marks: list[Mark]) -> Iterator[Event]:
    """Less what lies outside the maze, and calls that return at once from a wall or a marked cell."""
    search, grid, kind = account.search, account.board.grid, account.search.view.kind
    held, holding = deque[tuple[Cell, bool]](), Counter[Cell]()
    marked, unseen, before = dict[Cell, bool](), deque(marks), -1
    for at, (step, cell) in enumerate(zip(search.steps, search.changes, strict=True)):
        while unseen and unseen[0].step <= before:  # not a mark that was made for this very call
            _step, place, marked[place] = unseen.popleft()
        if cell is None:
            cell, is_shown = held.popleft() if kind == "queue" else held.pop()
            holding[cell] -= 1
            op = "pop"
        else:
            is_barred = not grid.cost(cell) or holding[cell] or marked.get(cell)
            is_idle = kind == "calls" and is_barred and not any(search.changes[at + 1 : at + 2])
            held.append((cell, is_shown := cell in grid and not is_idle))
            holding[cell] += 1
            op = "push"
        if is_shown:
            is_call = (kind, op) == ("calls", "push")
            yield Event(_calling(journal, step) if is_call else max(0, step - 1), op, cell)
        before = step


def _calling(journal: Journal, step: int) -> int:
    """The caller's line; or the call's own first, if it follows straight on from another call."""
    is_direct = step and journal.steps[step - 1].call is journal.steps[step].call.caller
    return step - 1 if is_direct else step


def _with_moments(run: Watched, journal: Journal) -> Watched:
    """From the search's first line to its last, or to the line that crashed."""
    events = run.events
    last = events[-1].moment if run.ended == "finished" else len(journal.steps) - 1
    steps: Sequence[int] = range(events[0].moment, last + 1)
    if len(steps) > _MOST_MOMENTS:
        steps = sorted({last, *(event.moment for event in events)})
    changing = {name for record, name, _history in journal.slots() if record == GLOBALS}
    moments = [
        Moment(*journal.steps[step][:2], _variables(journal, step, changing)) for step in steps
    ]
    events = [event._replace(moment=bisect_left(steps, event.moment)) for event in events]
    return replace(run, events=events, moments=moments)


def _variables(journal: Journal, step: int, changing: set[str]) -> tuple[str, ...]:
    """After a step's line: its own call's, and the globals that are not constant."""
    own, shared = (journal.at(n, step + 1) for n in (journal.steps[step].call.number, GLOBALS))
    values = dict(own) if isinstance(own, dict) else {}
    if isinstance(shared, dict):
        values |= {n: v for n, v in shared.items() if n in changing and n not in values}
    shown = ((name, _shown(journal, value, step + 1)) for name, value in values.items())
    return tuple(f"{name} = {text}"[:80] for name, text in shown if text)[:_MOST_VARIABLES]


def _shown(journal: Journal, value: Value, step: int, depth: int = 0) -> str:
    """Nothing, for what is too large to read at a glance."""
    if not isinstance(value, list):
        return "" if value is None else repr(value)[:30]
    contents = journal.referent(value, step)[1] if depth < 2 else None
    if isinstance(contents, dict):
        parts = ((name, _shown(journal, v, step, depth + 1)) for name, v in contents.items())
        texts = [f"{name}: {text}" for name, text in parts if text][:5]
        return f"{{{', '.join(texts)}}}" if texts else ""
    if contents and len(contents) <= 4 and not any(isinstance(v, list) for v in contents):
        return f"({', '.join(map(repr, contents))})"
    return ""
