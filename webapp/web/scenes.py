"""A scene as a page plays it (static/js/lesson/scene-view.js).

While its question is open, that is the steps so far and no more: no key, no outcome and no link.
Notes are never sent.
"""

from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property

from flask import Response, jsonify, render_template

from webapp.maze.grid import parse_cell
from webapp.search.method import Method
from webapp.search.optimum import optimum
from webapp.tutor.faults import mended
from webapp.tutor.lessons.drawing import Drawing
from webapp.tutor.lessons.key import Key
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Scene
from webapp.tutor.lessons.runs import Run, runs_of
from webapp.tutor.lessons.setup import Setup
from webapp.tutor.lessons.tally import Tally
from webapp.web import code, wire
from webapp.web.links import Link, Source
from webapp.words import _

# These would show what comes next, or let the run be changed and played.
_TELLING_VIEWS = "lines", "workbench"


@dataclass(frozen=True)
class Showing:
    scene: Scene
    answer: str = ""  # this visitor's
    is_revealed: bool = False
    tally: Tally | None = None

    @cached_property
    def key(self) -> Key | None:
        return key_of(self.scene) if self.scene.question else None

    @property
    def is_open(self) -> bool:
        return bool(self.key) and not self.is_revealed

    @property
    def is_withheld(self) -> bool:
        """A drawing has no key in its run."""
        return self.is_open and not isinstance(self.key, Drawing)

    def reply(self, panel: str, more: wire.Json | None = None, **context: object) -> Response:
        """`panel` is the template for its question, which `context` is for."""
        scene, key = self.scene, self.key
        ask = f"lessons/panels/{panel}.html"
        reply = {
            "story": render_template("lessons/story.html", scene=scene),
            "ask": render_template(ask, showing=self, key=key, **context),
            "kind": key and key.kind,
            "isOpen": self.is_open,
            "answer": self.answer,
            "lab": scene.setup and self._lab(scene.setup),
        }
        response = jsonify(reply | (more or {}))
        response.cache_control.no_store = True
        return response

    def _lab(self, setup: Setup) -> wire.Json:
        runs, key, views = runs_of(setup), self.key, setup.views
        first, last = max(run.first for run in runs), max(run.last for run in runs)
        last = first if self.is_withheld else max(last, key.shown_by if key else 0)
        if self.is_withheld:
            views = {name: value for name, value in views.items() if name not in _TELLING_VIEWS}
            if (key and key.kind == "cell") or runs[0].method.solver.is_ranked:
                views.pop("storage", None)  # whose indices point at the entry that leaves
        return {
            "runs": [self._run(run, last, "listing" in views) for run in runs],
            "views": views,
            "first": first,
            "last": last,
            "plays": bool(setup.get("play")),
            "swaps": bool(setup.get("swap")),
            "takesCosts": isinstance(key, Drawing) and key.takes_costs,
            **self._cells(),
        }

    def _run(self, run: Run, last: int, has_listing: bool) -> str:
        method, trace = run.method, run.trace
        more = wire.setup(Link(Source.of(run.maze), method.options()))
        if self.is_withheld or last < len(trace):
            listing = code.shown(method, "pseudocode")
            more |= {"isPart": True, "promise": method.solver.promise, "listing": listing}
        else:
            more |= wire.outcome(method, trace, optimum(method, run.maze))
        if self.is_withheld:
            more |= {"source": None, "link": None, "containers": self._veiled(method)}
            more |= _fault_unnamed(method) if method.solver.fault and not has_listing else {}
        return b64encode(b"".join(wire.pack(method, trace.prefix(last), more))).decode()

    def _veiled(self, method: Method) -> list[wire.Json]:
        """No label, and no sorting, picks out the entry that leaves next."""
        if method.solver.is_ranked:
            name = _("Priority queue, unsorted")
            veil: wire.Json = {"ends": [], "byArrival": True, "name": name}
        else:
            veil = {"ends": []} if self.key and self.key.kind == "cell" else {}
        return [container | veil for container in wire.containers(method)]

    def _cells(self) -> wire.Json:
        """The right cell, and the votes for each."""
        key = self.key
        if not (key and key.kind == "cell" and self.is_revealed):
            return {}
        rows = self.tally.all if self.tally else []
        votes = [(parse_cell(row.answer), row.counts[-1]) for row in rows if row.counts[-1]]
        return {"right": parse_cell(key.right[0]), "votes": votes}


def _fault_unnamed(method: Method) -> wire.Json:
    """It may be what is asked for. A scene that shows the listing means it to be seen."""
    right = mended(method)
    return {
        "options": right.options(),
        "title": _("{solver} with a fault", solver=_(method.solver.label)),
        "fault": {"label": "", "explanation": ""},
        "listing": code.shown(right, "pseudocode"),
    }


def goals_reply(scene: Scene, draft: str) -> Response:
    """How a drawing stands, as it is made."""
    key = key_of(scene)
    answer = key.read(draft) if isinstance(key, Drawing) else ""
    return jsonify(goals=render_template("lessons/goals.html", key=key, answer=answer))
