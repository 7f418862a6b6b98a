"""A watched program's run as the player reads it, alone or against the textbook's."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from webapp.maze.grid import Cell, show
from webapp.search import containers
from webapp.search.conventions import DIRECTIONS, USUAL_ORDER, Conventions
from webapp.search.step_sentences import without_reasons
from webapp.search.steps import Action, Mark
from webapp.tutor.faults import FAULTS
from webapp.tutor.programs import watched
from webapp.tutor.programs.comparison import Comparison, compare
from webapp.tutor.programs.history import Push
from webapp.tutor.programs.languages import language_of
from webapp.tutor.programs.records import Source, decoded
from webapp.tutor.programs.watched import Watched
from webapp.web import code, wire
from webapp.words import _

_MOST_TO_COLOUR = 25_000  # characters, since some texts take a lexer quadratic time
_WAYS = {(way.rows, way.cols): at for at, way in enumerate(DIRECTIONS)}
_Step = tuple[Action, int, Cell]  # with its direction


def pack(run: Watched) -> Iterator[bytes]:
    """A step for each event, and one more for its ending."""
    maze, steps = run.maze, list(_steps(run))
    actions = list(dict.fromkeys(action for action, _way, _cell in steps))
    codes = bytes(8 * actions.index(action) + way for action, way, _cell in steps)
    columns = {
        "cells": [maze.place(cell) for _action, _way, cell in steps],
        "moments": [*(event.moment for event in run.events), len(run.moments) - 1],
    }
    is_short = sum(len(source.text) for source in run.sources) <= _MOST_TO_COLOUR
    head = {
        "exit": maze.place(maze.exit) if run.has_exit else -1,
        "actions": [action._asdict() for action in actions],
        "containers": [_container(run)],
        "ranking": None,
        "bounds": [],
        "order": USUAL_ORDER,
        "notation": Conventions().notation._asdict(),
        "sources": [_listed(source, is_short) for source in run.sources],
        "reading": run.reading(),
        "ending": run.ending(),
        "output": decoded(run.output),
    }
    return wire.framed(maze, codes, columns, head | watched.moments_of(run))


def _holds_path(run: Watched) -> bool:
    return run.container != "queue" and run.history.hand == "top"


def _steps(run: Watched) -> Iterator[_Step]:
    """An action's mark is the look that it gives its cell. One that is held keeps its own."""
    pushes, held, marked = iter(run.history.pushes), Counter[Cell](), set[Cell]()
    has_marks = any(event.op == "mark" for event in run.events)
    end = run.exit if _holds_path(run) else None
    for _moment, op, cell in run.events:
        if op == "push":
            held[cell] += 1
            yield _pushing(next(pushes), "path" if cell == end else None)
        elif op == "pop":
            held[cell] -= 1
            is_bare = has_marks and cell not in marked
            yield Action("pop", "pop", "unmarked" if is_bare else None), 0, cell
        elif op == "mark":
            marked.add(cell)
            look: Mark | None = "visited" if not held[cell] else "path" if cell == end else None
            yield Action("mark", None, look), 0, cell
        else:
            marked.discard(cell)
            yield Action("unmark", None, None if held[cell] else "unmarked"), 0, cell
    last = run.events[-1].cell
    yield Action("end", None, "path" if last == end and held[last] else None), 0, last


def _pushing(push: Push, look: Mark | None) -> _Step:
    cell, parent = push.cell, push.parent or push.cell
    way = _WAYS.get((cell[0] - parent[0], cell[1] - parent[1]))
    name = "turn" if push.is_turn else "start" if way is None else "push"
    return Action(name, "push", look), way or 0, cell


def _container(run: Watched) -> wire.Json:
    kinds = {"stack": containers.PATH_STACK, "queue": containers.QUEUE, "calls": containers.CALLS}
    container = replace(kinds[run.container], holds_path=_holds_path(run))
    if run.container == "calls":
        container = replace(
            container, entry=re.sub(r"\W", "", run.taken.container)[-12:] + "{cell}"
        )
    deeds = without_reasons(container.sentences)
    names = dict.fromkeys(("start", "push", "turn"), "push")
    names |= {"pop": "pop", "mark": "visited", "unmark": "unmarked"}
    sentences = {
        name: _(deeds[f"just-{d}"], entry="{cell}", cell="{cell}") for name, d in names.items()
    }
    ending = re.sub(r"\{(\w+)\}", r"{ \1 }", run.ending())  # or the player would fill it in
    return wire.plain(container, {}) | {
        "sentences": sentences | {"end": ending or _("The search is over.")}
    }


def _listed(source: Source, is_coloured: bool) -> wire.Json:
    language = language_of(source.name).replace("header", "cpp") if is_coloured else ""
    lines = re.split(r"\r\n|\r|\n", decoded(source.text).rstrip())
    return {"name": source.name, "lines": code.lexed(lines, language or "text")}


def pack_textbook(run: Watched, options: Mapping[str, str]) -> Iterator[bytes]:
    """`pairs` has the positions, its own and the textbook's, at which each comes to its next cell."""
    found = compare(run, options)
    pairs = [[a.step + 1, b.step + 1] for a, b in zip(found.given, found.expected, strict=False)]
    pairs.append([len(run.events) + 1, _last_position(found)])
    more = {
        "exit": run.maze.place(run.maze.exit) if run.has_exit else -1,
        "title": f"{_(found.method.solver.label)}. {found.method.describe()}",
        "pairs": pairs,
        "difference": _difference(run, found),
        "verdict": list(_verdict(run, found)),
    }
    return wire.pack(found.method, found.trace, more)


def _last_position(found: Comparison) -> int:
    """Where the textbook stands once the program has ended: at the cell that it would come to next."""
    further = found.expected[len(found.given) :]
    if found.first_wrong is None:
        return further[0].step if found.trace.truncated and further else len(found.trace)
    return further[0].step + 1 if further else len(found.trace)


def _difference(run: Watched, found: Comparison) -> int | None:
    """As a position in the program's run."""
    if found.first_wrong is None:
        return None
    rest = found.given[found.first_wrong :]
    return (rest[0].step if rest else len(run.events)) + 1


def _verdict(run: Watched, found: Comparison) -> Iterator[str]:
    if (at := found.first_wrong) is None and run.ended == "cut-short":
        yield _("As far as it was watched, the program comes to the same cells as the textbook.")
        return
    if at is None:
        yield _("The program comes to the same cells as the textbook, in the same order.")
        return
    cells = ([show(a.cell) for a in each[at : at + 1]] for each in (found.given, found.expected))
    match list(cells):
        case [own], [right]:
            yield _(
                "The program goes to {own}, where the textbook goes to {right}.",
                own=own,
                right=right,
            )
        case [own], []:
            yield _("The program goes on to {own}, where the textbook stops.", own=own)
        case _, [right]:
            yield _("The program's run ends, where the textbook goes on to {right}.", right=right)
    for number, fault in enumerate(FAULTS[name] for name in found.faults):
        yield " ".join([_("Or:")] * bool(number) + [f"{_(fault.label)}.", _(fault.explanation)])
    if not found.faults and run.ended == "finished":
        yield _("No known fault gives just this run. A program can differ and still be right.")
