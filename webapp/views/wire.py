"""The player's private format, which static/js/client.js reads.

A line of JSON, a byte for each cell and a byte for each step; then, as 32-bit numbers, each step's
cell for a faulty solver, and the order in which a priority queue's entries leave.
"""

import json
from array import array
from itertools import chain
from operator import sub

from flask import Response

from webapp.search.listing import LANGUAGES, listing
from webapp.search.solvers import Method
from webapp.search.trace import ACTIONS, Trace
from webapp.tutor.checking.explanation import line_concerned
from webapp.tutor.faults import FAULTS
from webapp.views.choices import describe_method
from webapp.views.links import Source
from webapp.words import _

MIME_TYPE = "application/x-mazetrace-run"


MOST_PRINTED = 5000


def respond(
    source: Source, method: Method, trace: Trace, progress: object = None, names_fault: bool = True
) -> Response:
    maze, solver = trace.maze, method.solver
    head: dict[str, object] = {
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.place(maze.start),
        "exit": maze.place(maze.exit),
        "source": source.query(),
        "link": source.query(method),
        "options": method.options(),
        "order": method.conventions.order,
        "rules": describe_method(method),
        "notation": method.conventions.notation._asdict(),
        "label": _(solver.label),
        "length": len(trace),
        "steps": trace.steps,
        "cost": trace.cost,
        "weighted": maze.weighted,
        "weighsCosts": solver.weighs_costs,
        "progress": progress,
        "title": _(solver.title),
        "container": solver.container,
        "holdsPath": solver.holds_path,
        "actions": [action._asdict() for action in ACTIONS],
        "listings": {name: listing(method, name)._asdict() for name in LANGUAGES},
        "explored": method.effort(trace),
        "peak": trace.peak,
        "truncated": trace.truncated,
    }
    cells = array("i")
    if solver.fault:
        head |= _fault(method, trace) if names_fault else {"link": "", "options": {}, "fault": {}}
        # A faulty solver need not follow its container's rule, so its cells are spelt out.
        cells.extend(map(maze.place, map(maze.cell, trace.cells())))
    leaving = array(
        "i", map(sub, trace.leaving, chain([0], trace.leaving))
    )  # differences pack well
    body = b"".join((json.dumps(head).encode(), b"\n", maze.cells, trace.codes, cells, leaving))
    return Response(body, mimetype=MIME_TYPE)


def _fault(method: Method, trace: Trace) -> dict[str, object]:
    fault, maze = FAULTS[method.solver.fault or ""], trace.maze
    printed = trace.found[0][:MOST_PRINTED] if len(trace.found) == 1 else []
    return {
        "fault": {
            "label": _(fault.label),
            "explanation": _(fault.explanation),
            "lines": {name: line_concerned(fault, method, name)[1] for name in LANGUAGES},
            "printed": [maze.place(maze.cell(index)) for index in printed],
        }
    }
