"""A program's run as it was watched, and its file. The format is permanent: see docs/programs.md."""

import base64
import json
import zlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from webapp.maze import native, write
from webapp.maze.files import MAX_BYTES, check_length
from webapp.maze.grid import Cell, Maze, show
from webapp.tutor.programs import history
from webapp.tutor.programs.records import Source, json_record, one_of, typed
from webapp.words import InputError, _, translatable

FORMAT, VERSION = "mazetrace run", 1
MOST_EVENTS = 100_000
MOST_SOURCE = 300_000  # characters, in all
MOST_OUTPUT = 20_000

CONTAINERS = "stack", "queue", "calls"
ENDINGS = "finished", "crashed", "cut-short"
OPS = "push", "pop", "mark", "unmark"
# How the start and the exit are known.
EVIDENCE = {
    "given": translatable("as you gave it"),
    "first": translatable("where the search begins"),
    "symbol": translatable("by its own symbol in the maze"),
    "stopped": translatable("where the search stops"),
    "named": translatable("given beside the start"),
    "": "",
}


class Moment(NamedTuple):
    """A line that ran."""

    source: int
    line: int
    variables: tuple[str, ...] = ()  # after it, like "top = 3"


class Event(NamedTuple):
    moment: int
    op: str
    cell: Cell


class Taken(NamedTuple):
    """The program's own names for things. For the ends, a key of EVIDENCE."""

    maze: str = ""
    container: str = ""
    marks: str = ""
    start: str = ""
    exit: str = ""


@dataclass(frozen=True)
class Watched:
    maze: Maze  # whose exit stands on the start, if it is not known
    has_exit: bool
    container: str
    events: Sequence[Event]
    moments: Sequence[Moment]
    sources: Sequence[Source]
    taken: Taken = field(default_factory=Taken)
    ended: str = "finished"
    why: str = ""  # it crashed
    output: str = ""
    outside: int = 0  # pushes of cells beyond the maze, which are left out

    @property
    def exit(self) -> Cell | None:
        return self.maze.exit if self.has_exit else None

    @cached_property
    def history(self) -> history.History:
        changes = [e.cell if e.op == "push" else None for e in self.events if e.op in OPS[:2]]
        is_stack, start = self.container != "queue", self.maze.start
        hand, has_diagonals, *_rest = history.explain(changes, is_stack, start)
        return history.follow(changes, is_stack, hand, has_diagonals, start, goes_on=True)

    def summary(self) -> dict[str, object]:
        """What `watch --json` prints."""
        maze, states = self.maze, {"mark": "visited", "unmark": "unmarked"}
        events = [
            {"op": "mark" if op in states else op, "cell": cell, "step": step}
            | ({"state": states[op]} if op in states else {})
            | {"line": self.moments[at].line, "file": self.sources[self.moments[at].source].name}
            for step, (at, op, cell) in enumerate(self.events, 1)
        ]
        return {
            "rows": maze.rows,
            "cols": maze.cols,
            "open_cells": maze.open_cells,
            "start": maze.start,
            "exit": self.exit,
            "container": self.container,
            "ended": self.ended,
            "read_as": " ".join(self.reading()),
            "events": events,
        }

    def reading(self) -> list[str]:
        """What it took for what."""
        taken, maze = self.taken, self.maze
        kinds = {
            "stack": _("The stack is “{name}”.", name=taken.container),
            "queue": _("The queue is “{name}”.", name=taken.container),
            "calls": _("The stack is the calls of “{name}”.", name=taken.container),
        }
        size = {"rows": maze.rows, "cols": maze.cols}
        words = [
            taken.maze and _("The maze is “{name}”, {rows} × {cols}.", name=taken.maze, **size),
            taken.container and kinds[self.container],
            taken.marks and _("Marks are kept in “{name}”.", name=taken.marks),
            taken.start and _("The start is {cell}, {how}.", **_end(maze.start, taken.start)),
            taken.exit and _("The exit is {cell}, {how}.", **_end(maze.exit, taken.exit)),
            self.outside
            and _("Pushes outside the maze are not shown: {count}.", count=self.outside),
            "" if self.has_exit else _("The run does not show the exit. Give it with --exit."),
        ]
        return [each for each in words if isinstance(each, str) and each]

    def ending(self) -> str:
        """Nothing, if it finished."""
        line = self.moments[-1].line
        if self.ended == "crashed":
            return _("The program crashed at line {line}: {why}", line=line, why=self.why)
        return _("It was still going when it was stopped.") if self.ended == "cut-short" else ""


def _end(cell: Cell, evidence: str) -> dict[str, str]:
    return {"cell": show(cell), "how": _(EVIDENCE[evidence])}


def moments_of(run: Watched) -> dict[str, object]:
    """Most lines leave most variables as they were, so each wording is kept once."""
    wordings: dict[str, int] = {}
    moments = [
        [source, line, *(wordings.setdefault(each, len(wordings)) for each in variables)]
        for source, line, variables in run.moments
    ]
    return {"variables": list(wordings), "moments": moments}


def text_of(run: Watched) -> str:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "maze": write.native(run.maze),
        "has_exit": run.has_exit,
        "container": run.container,
        "ended": run.ended,
        "why": run.why,
        "taken": run.taken._asdict(),
        "sources": [source._asdict() for source in run.sources],
        "output": run.output,
        "outside": run.outside,
        **moments_of(run),
        "events": [[at, op, *cell] for at, op, cell in run.events],
    }
    return json.dumps(record, separators=(",", ":")) + "\n"


def query_of(run: Watched) -> str:
    """For the watch page's address, which then holds the whole run. One that failed opens at its end."""
    code = base64.urlsafe_b64encode(zlib.compress(text_of(run).encode())).decode().rstrip("=")
    return f"run={code}{'&step=0' if run.ended == 'finished' else ''}"


def read_code(code: str) -> Watched:
    stream, cut = zlib.decompressobj(), _("This address is cut short. Open the run's file instead.")
    try:
        data = stream.decompress(base64.urlsafe_b64decode(code + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise InputError(cut) from error
    if not stream.eof and len(data) <= MAX_BYTES:
        raise InputError(cut)
    return read(data)


def read(data: bytes) -> Watched:
    """Anyone may have written it."""
    check_length(len(data))
    record = json_record(data, FORMAT, VERSION, _("This is not a run that “watch” has saved."))
    try:
        return _parsed(record)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(_("This file is damaged. Make it again.")) from error


def _parsed(record: dict[str, Any]) -> Watched:
    maze, wordings = native.parse(typed(record["maze"], str)), typed(record["variables"], list)
    sources = [
        Source(typed(each["name"], str, 300), typed(each["text"], str))
        for each in typed(record["sources"], list, 50)
    ]
    moments = [
        Moment(
            typed(source, int, len(sources) - 1),
            typed(line, int),
            tuple(typed(wordings[at], str, 200) for at in typed(variables, list, 50)),
        )
        for source, line, *variables in typed(record["moments"], list, 2 * MOST_EVENTS)
    ]
    events = [
        Event(
            typed(at, int, len(moments) - 1),
            one_of(op, OPS),
            (typed(row, int, maze.rows - 1), typed(col, int, maze.cols - 1)),
        )
        for at, op, row, col in typed(record["events"], list, MOST_EVENTS)
    ]
    taken = Taken(*(typed(record["taken"][name], str, 300) for name in Taken._fields))
    run = Watched(
        maze,
        typed(record["has_exit"], bool),
        one_of(record["container"], CONTAINERS),
        events,
        moments,
        sources,
        taken,
        one_of(record["ended"], ENDINGS),
        typed(record["why"], str, 300),
        typed(record["output"], str, MOST_OUTPUT),
        typed(record["outside"], int),
    )
    is_modest = sum(len(source.text) for source in sources) <= MOST_SOURCE
    is_in_order = sorted(event.moment for event in events) == [event.moment for event in events]
    if not (is_modest and is_in_order and {taken.start, taken.exit} <= EVIDENCE.keys()):
        raise ValueError
    if not pops_fit([(op, cell) for _at, op, cell in events], run.container != "queue"):
        raise ValueError
    return run


def pops_fit(changes: Sequence[tuple[str, Cell | None]], is_stack: bool) -> bool:
    """Whether something is pushed, and each pop takes the entry that is due, if it says which."""
    held = deque[Cell | None]()
    for op, cell in changes:
        if op == "push":
            held.append(cell)
        elif op == "pop" and not (
            held and cell in (None, held.pop() if is_stack else held.popleft())
        ):
            return False
    return any(op == "push" for op, _cell in changes)
