"""The player's private format: a line of JSON, a byte for each cell, then a byte for each step.

static/js/client.js reads it.
"""

import json

from flask import Response

from webapp.search.listing import LANGUAGES, listing
from webapp.search.solvers import Method
from webapp.search.trace import ACTIONS, Trace
from webapp.views.links import Source
from webapp.words import _

MIME_TYPE = "application/x-mazetrace-run"


def respond(source: Source, method: Method, trace: Trace) -> Response:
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
        "title": _(solver.title),
        "container": solver.container,
        "holdsPath": solver.holds_path,
        "actions": [action._asdict() for action in ACTIONS],
        "listings": {name: listing(method, name)._asdict() for name in LANGUAGES},
        "explored": method.explored(trace),
        "peak": trace.peak,
        "truncated": trace.truncated,
    }
    body = b"".join((json.dumps(head).encode(), b"\n", maze.cells, trace.codes))
    return Response(body, mimetype=MIME_TYPE)
