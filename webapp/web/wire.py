"""A run as the player reads it (static/js/run.js). The format is private: see docs/architecture.md.

A line of JSON that describes the run; a byte for each cell; a byte for each step; and then the
columns that the JSON names, of 32-bit numbers.
"""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import sub

from flask import Response

from webapp.maze.grid import Maze
from webapp.search.best_first import distance_left
from webapp.search.containers import Container
from webapp.search.conventions import PRESETS
from webapp.search.listing import LANGUAGES, listing
from webapp.search.method import Method
from webapp.search.solvers import Solver
from webapp.search.step_sentences import without_reasons
from webapp.search.steps import ACTIONS
from webapp.search.trace import Trace
from webapp.tutor.faults import faults_of, is_harmless
from webapp.web.links import Source
from webapp.words import _, translate

MIME_TYPE = "application/x-mazetrace-run"

Json = dict[str, object]


def respond(run: Iterable[bytes]) -> Response:
    return Response(b"".join(run), mimetype=MIME_TYPE)


def pack(method: Method, trace: Trace, more: Json | None = None) -> Iterator[bytes]:
    """Enough to play the run, and nothing that tells which fault it has or links to the rest."""
    maze, columns = trace.maze, _columns(method, trace)
    head = {
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.place(maze.start),
        "exit": maze.place(maze.exit),
        "length": len(trace),
        "columns": {name: len(column) for name, column in columns.items()},
        "actions": [action._asdict() for action in ACTIONS],
        "containers": [_container(each, method.solver) for each in method.solver.containers],
        "order": method.conventions.order,
        "notation": method.conventions.notation._asdict(),
        **(more or {}),
    }
    yield from (json.dumps(head, ensure_ascii=False).encode() + b"\n", maze.cells, trace.codes)
    yield from map(_packed, columns.values())


def setup(source: Source, method: Method) -> Json:
    """What was asked for, for a page that lets it be changed."""
    fault = method.solver.fault
    return {
        "source": source.query(),
        "link": source.query(method),
        "options": method.options(),
        "label": _(method.solver.label),
        "title": method.title,
        "textbook": _(PRESETS[method.conventions.preset].label),
        "ruleSentences": method.rule_sentences(),
        "cellRule": method.conventions.notation.describe(),
        "possibleFaults": [each.name for each in faults_of(method)],
        "fault": fault and {"label": _(fault.label), "explanation": _(fault.explanation)},
    }


def outcome(method: Method, trace: Trace) -> Json:
    explored, expanded = method.explored_and_expanded(trace)
    return {
        "promise": method.solver.promise,
        "listings": {name: listing(method, name)._asdict() for name in LANGUAGES},
        "pathLength": trace.path_length,
        "cost": trace.cost,
        "explored": explored,
        "expanded": expanded,
        "truncated": trace.truncated,
        "isHarmless": bool(method.solver.fault) and is_harmless(method, trace),
    }


def _container(container: Container, solver: Solver) -> Json:
    sentences = (
        container.sentences if solver.follows_rules else without_reasons(container.sentences)
    )
    return {
        "name": _(container.name),
        "discipline": container.discipline,
        "holdsPath": container.holds_path,
        "shape": container.shape,
        "ends": [_(end) for end in container.ends],
        "verbs": [_(verb) for verb in container.verbs],
        "entry": container.entry,
        "note": solver.key.note if solver.key else translate(container.note),
        "keyCountsCost": bool(solver.key and solver.key.counts_cost),
        "narrator": _narrator(container) if solver.follows_rules else "plain",
        "sentences": {key: translate(text) for key, text in sentences.items()},
    }


def _narrator(container: Container) -> str:
    if container.turns:
        return "frames"
    return "path" if container.holds_path else "frontier"


def _columns(method: Method, trace: Trace) -> dict[str, Sequence[int]]:
    """Cells, costs and keys are left out where the maze and the directions give them back."""
    maze, solver = trace.maze, method.solver
    columns: dict[str, Sequence[int]] = {}
    is_irregular = not solver.follows_rules or solver.second_container
    if is_irregular:
        columns["cells"] = _places(maze, trace.cells())
    if is_irregular and trace.found and not solver.finds_all:
        columns["path"] = _places(maze, trace.found[0])
    if solver.second_container:
        columns["sides"] = [step.side for step in trace]
    if solver.key and is_irregular:
        columns |= {"keys": trace.keys, "costs": trace.costs}
    if solver.key and solver.key.estimates:
        rows = (maze.index((row, 0)) for row in range(maze.rows))
        cells = chain.from_iterable(range(first, first + maze.cols) for first in rows)
        columns["estimates"] = array("i", map(distance_left(maze, trace.conventions), cells))
    return columns


def _places(maze: Maze, indexes: Sequence[int]) -> Sequence[int]:
    return array("i", map(maze.place, map(maze.cell, indexes)))


def _packed(column: Sequence[int]) -> bytes:
    """Each number less the one before it, which compresses far better."""
    return array("i", map(sub, column, chain([0], column))).tobytes()
