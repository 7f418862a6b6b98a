"""A run as the player reads it (static/js/run.js). The format is private: see docs/architecture.md.

A line of JSON that describes the run; a byte for each cell; a byte for each step; and then the
columns that the JSON names, of 32-bit numbers.
"""

import json
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import sub

from flask import Response

from webapp.maze.grid import Maze
from webapp.search.containers import Container
from webapp.search.conventions import PRESETS
from webapp.search.method import Method
from webapp.search.optimum import Optimum, overestimate
from webapp.search.ranking import UNIT
from webapp.search.step_sentences import without_reasons
from webapp.search.steps import ACTIONS
from webapp.search.trace import Trace
from webapp.tutor.faults import faults_of, is_harmless
from webapp.web import code
from webapp.web.links import Link
from webapp.words import _, translate

MIME_TYPE = "application/x-mazetrace-run"

Json = dict[str, object]


def respond(run: Iterable[bytes]) -> Response:
    return Response(b"".join(run), mimetype=MIME_TYPE)


def pack(method: Method, trace: Trace, more: Json | None = None) -> Iterator[bytes]:
    """Enough to play the run, and nothing that tells which fault it has or links to the rest."""
    head = {
        "actions": [action._asdict() for action in ACTIONS],
        "containers": containers(method),
        "ranking": trace.ranking and trace.ranking._asdict(),
        "bounds": [bound / UNIT for bound in trace.bounds],
        "order": method.conventions.order,
        "notation": method.conventions.notation._asdict(),
    }
    return framed(trace.maze, trace.codes, _columns(method, trace), head | (more or {}))


def framed(
    maze: Maze, codes: bytes, columns: Mapping[str, Sequence[int]], more: Json
) -> Iterator[bytes]:
    head = {
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.place(maze.start),
        "exit": maze.place(maze.exit),
        "length": len(codes),
        "columns": {name: len(column) for name, column in columns.items()},
    }
    text = json.dumps(head | more, ensure_ascii=False)
    yield from (text.encode(errors="replace") + b"\n", maze.cells, codes)
    yield from map(_packed, columns.values())


def setup(link: Link) -> Json:
    """What was asked for, for a page that lets it be changed."""
    source, method = link.source, link.method
    fault, preset = method.solver.fault, method.conventions.preset
    has_textbook = "preset" in link.options or preset in method.solver.textbooks
    return {
        "source": source.query(),
        "link": source.query(None, **link.options),
        "options": link.options,
        "label": _(method.solver.label),
        "title": method.title,
        "textbook": _(PRESETS[preset].label) if has_textbook else "",
        "ruleSentences": method.rule_sentences(),
        "cellRule": method.conventions.notation.describe(),
        "offers": method.solver.offers,
        "possibleFaults": [each.name for each in faults_of(method)],
        "fault": fault and {"label": _(fault.label), "explanation": _(fault.explanation)},
    }


def outcome(method: Method, trace: Trace, best: Optimum | None) -> Json:
    explored, expanded = method.explored_and_expanded(trace)
    return {
        "promise": method.solver.promise,
        "listing": code.shown(method, "pseudocode"),
        "overestimates": method.overestimates,
        "optimum": best and _optimum(method, trace, best),
        "pathLength": trace.path_length,
        "cost": trace.cost,
        "explored": explored,
        "expanded": expanded,
        "truncated": trace.truncated,
        "isHarmless": bool(method.solver.fault) and is_harmless(method, trace),
    }


def _optimum(method: Method, trace: Trace, best: Optimum) -> Json:
    """Its path is sent only if the run's own is dearer."""
    maze, figures = trace.maze, {"cost": best.cost, "expanded": best.expanded}
    if (trace.cost or 0) <= best.cost:
        return {**figures}
    slip = overestimate(method, trace, best)
    return {
        **figures,
        "path": list(_places(maze, best.path)),
        "overestimate": slip and slip._asdict() | {"cell": maze.place(slip.cell)},
    }


def containers(method: Method) -> list[Json]:
    return [_container(each, method) for each in method.solver.containers]


def _container(container: Container, method: Method) -> Json:
    solver, key = method.solver, method.key
    sentences = (
        container.sentences if solver.follows_rules else without_reasons(container.sentences)
    )
    return plain(container, sentences) | {
        "note": key.note if key else translate(container.note),
        "working": translate(key.working) if key and solver.follows_rules else "f = {key}",
        "narrator": _narrator(container) if solver.follows_rules else "plain",
    }


def plain(container: Container, sentences: Mapping[str, str]) -> Json:
    """For a run of which nothing is known but what it does."""
    return {
        "name": _(container.name),
        "discipline": container.discipline,
        "holdsPath": container.holds_path,
        "shape": container.shape,
        "ends": [_(end) for end in container.ends],
        "verbs": [_(verb) for verb in container.verbs],
        "entry": container.entry,
        "note": "",
        "working": "",
        "turns": container.turns,
        "narrator": "plain",
        "sentences": {key: translate(text) for key, text in sentences.items()},
    }


def _narrator(container: Container) -> str:
    if container.turns:
        return "frames"
    return "path" if container.holds_path else "frontier"


def _columns(method: Method, trace: Trace) -> dict[str, Sequence[int]]:
    """Cells and costs are left out where the maze and the directions give them back."""
    maze, solver = trace.maze, method.solver
    columns: dict[str, Sequence[int]] = {}
    if not solver.follows_rules:
        columns["cells"] = _places(maze, trace.cells())
    if trace.ranking and not solver.follows_rules:
        columns["costs"] = trace.costs
    if trace.found and not solver.follows_rules and not solver.finds_all:
        columns["path"] = _places(maze, trace.found[0])
    if solver.second_container:
        columns["sides"] = trace.sides
    return columns


def _places(maze: Maze, indexes: Sequence[int]) -> Sequence[int]:
    return array("i", map(maze.place, map(maze.cell, indexes)))


def _packed(column: Sequence[int]) -> bytes:
    """Each number less the one before it, which compresses far better."""
    return array("i", map(sub, column, chain([0], column), strict=False)).tobytes()
