"""The player's private format: a line of JSON, a byte for each cell, a byte for each step, and
for a priority queue the order in which its entries leave.

static/js/client.js reads it.
"""

import json
from array import array
from itertools import chain
from operator import sub

from flask import Response

from webapp.search.listing import LANGUAGES, listing
from webapp.search.solvers import Method
from webapp.search.trace import ACTIONS, Trace
from webapp.views.choices import describe_method
from webapp.views.links import Source
from webapp.words import _

MIME_TYPE = "application/x-mazetrace-run"


def respond(source: Source, method: Method, trace: Trace, progress: object = None) -> Response:
    maze, solver = trace.maze, method.solver
    head = {
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start[0] * maze.cols + maze.start[1],
        "exit": maze.exit[0] * maze.cols + maze.exit[1],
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
    leaving = array(
        "i", map(sub, trace.leaving, chain([0], trace.leaving))
    )  # differences pack well
    body = b"".join((json.dumps(head).encode(), b"\n", maze.cells, trace.codes, leaving))
    return Response(body, mimetype=MIME_TYPE)
