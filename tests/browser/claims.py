"""Reads what the player says, in English, and tests each claim against the public events and the maze."""

import re
from collections import defaultdict

import networkx as nx
import pytest

from tests.mazes import graph
from tests.search.test_informed import DISTANCES

CELL = r"(\(\d+,\d+\))"
NUMBER = r"\d+(?:\.\d+)?"
KEYS = rf"(?:[ghf] = |depth )(?:{NUMBER} [+×=] )*{NUMBER}"
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
STEPS |= {f"{v}-{h}": (STEPS[v][0], STEPS[h][1]) for v in ("up", "down") for h in ("left", "right")}
WAY = "|".join(sorted(STEPS, key=len, reverse=True))
COMPASS = {"U": "up", "R": "right", "D": "down", "L": "left", "N": "up", "E": "right", "S": "down"}
COMPASS |= {"W": "left", "NE": "up-right", "SE": "down-right", "SW": "down-left", "NW": "up-left"}
FILLER = "a and as back but call entry first follow from has is it its now of on predecessors so stop the then to which with"


class Model:
    """The container and the marks, one step at a time. Cells are read in the course's notation."""

    def __init__(self, method, maze, events, paths):
        self.method, self.maze, self.paths = method, maze, paths
        self.solver = method.options()["solver"]
        self.is_queue = self.solver in ("bfs", "bidirectional")
        self.steps = defaultdict(list)
        for event in events:
            self.steps[event["step"]].append(event)
        self.held, self.marked, self.reports, self.step = [], set(), 0, 0
        self.walked, self.subject, self.left = [], None, None
        self.marking = {}  # the event that went with each cell's mark
        self.network = graph(maze, len(method.conventions.order) == 8)

    def cell(self, text):
        a, b = map(int, re.findall(r"\d+", text))
        name = self.method.conventions.notation.name
        return {"from1": (a - 1, b - 1), "xy": (self.maze.rows - 1 - b, a)}.get(name, (a, b))

    def event(self, op, later=0):
        return next((e for e in self.steps[self.step + later] if e["op"] == op), {})

    def advance(self):
        self.step += 1
        self.held_before, self.marked_before = list(self.held), set(self.marked)
        if pushed := self.event("push"):
            self.held.append(pushed)
        if popped := self.event("pop"):
            fitting = [
                at
                for at, e in enumerate(self.held)
                if (e.get("entry"), e.get("side")) == (popped.get("entry"), popped.get("side"))
            ]
            self.left = self.held.pop(fitting[0 if self.is_queue and not self.takes_newest else -1])
        mark = self.event("mark")
        if mark.get("state") == "unmarked":
            self.marked.discard(mark["cell"])
        elif mark.get("state") == "path":
            self.reports += 1
            self.walked.append(mark["cell"])
        elif mark:
            self.marked.add(mark["cell"])
            self.marking[mark["cell"]] = popped or pushed

    @property
    def takes_newest(self):
        return self.method.options().get("fault") == "stack-for-queue"

    def drawn(self, side=0):
        """The entries as they are drawn: from the top, the front, or the least key."""
        if self.solver in ("dijkstra", "greedy", "astar"):
            return sorted(self.held, key=self.rank)
        return (
            [e for e in self.held if e.get("side", 0) == side] if self.is_queue else self.held[::-1]
        )

    def rank(self, entry):
        ties = self.method.conventions.ties
        return (
            entry["f"],
            entry["h"] * (ties == "near"),
            entry["entry"] * (-1 if ties == "last" else 1),
        )

    def tied(self):
        return [entry for entry in self.held_before if entry["f"] == self.left["f"]]

    def has_keys(self, text):
        """Those of the entry that is pushed or popped, or else of the cell that is cut off."""
        entry = self.event("push") or self.event("pop") or self.cut_off(self.last_named)
        *parts, key = (float(n) for n in re.findall(NUMBER, text))
        weight = self.method.conventions.weight
        terms = [entry["g"], *[weight] * (weight != 1), entry["h"]] if parts else []
        return [*parts, key] == pytest.approx([*terms, entry["f"]], abs=0.0051)

    def cut_off(self, cell):
        rows, cols = (abs(a - b) for a, b in zip(cell, self.maze.exit, strict=True))
        conventions, is_iddfs = self.method.conventions, self.solver == "iddfs"
        h = float(DISTANCES[conventions.ranking().heuristic](rows, cols))
        g = self.held[-1]["g"] + (1 if is_iddfs else self.maze.cost(cell))
        return {"g": g, "h": h, "f": g if is_iddfs else g + conventions.weight * h}

    def has_bound(self, text):
        entry = self.held[-1] if self.held else self.event("push", 1)
        return float(text) == pytest.approx(entry["bound"], abs=0.0051)

    def is_cut_off(self, cell):
        is_past = self.cut_off(self.cell(cell))["f"] > self.held[-1]["bound"]
        return not self.steps[self.step] and (self.method.solver.fault or is_past)

    def pushes(self, cell):
        return self.event("push").get("cell") == self.cell(cell)

    def pops(self, cell=None):
        popped = self.cell(cell) if cell else self.subject
        return bool(self.event("pop")) and self.left["cell"] == popped

    def is_in_hand(self, cell):
        if not self.method.solver.holds_path:
            return self.left["cell"] == self.cell(cell)
        return self.held_before[-1]["cell"] == self.cell(cell)

    def neighbours_are(self, ways, state):
        cells = [
            (self.subject[0] + STEPS[way][0], self.subject[1] + STEPS[way][1])
            for way in re.findall(WAY, ways)
        ]
        tests = {
            "off the grid": lambda cell: cell not in self.maze,
            "wall": lambda cell: cell in self.maze and not self.maze.cost(cell),
            "marked": lambda cell: cell in self.marked_before,
            "free": lambda cell: (
                cell == self.event("push").get("cell", self.last_named)
                and cell not in self.marked_before
            ),
        }
        return all(map(tests[state], cells))

    def marks(self, state, cell=None):
        mark = self.event("mark")
        return mark.get("state") == state and (not cell or mark["cell"] == self.cell(cell))

    def has_route(self):
        return nx.has_path(self.network, self.maze.start, self.maze.exit)

    def all_paths(self):
        ends = self.maze.start, self.maze.exit
        return sorted(nx.all_simple_paths(self.network, *ends))


CLAIMS = {
    r"with g = (\d+): it was already marked with g = (\d+)": lambda m, g, best: (
        [int(g), int(best)] == [m.left["g"], m.marking[m.left["cell"]]["g"]]
    ),
    rf"(\d+) entries tie at ({KEYS})": lambda m, count, keys: (
        int(count) == len(m.tied()) and m.has_keys(keys)
    ),
    rf"({KEYS}) is the least key": lambda m, keys: (
        m.has_keys(keys) and sum(e["f"] <= m.left["f"] for e in m.held_before) == 1
    ),
    rf"({KEYS})": Model.has_keys,
    r"is the oldest with the least h": lambda m: m.left is min(m.tied(), key=lambda e: e["h"]),
    r"has the least h": lambda m: sum(e["h"] <= m.left["h"] for e in m.tied()) == 1,
    r"is the oldest": lambda m: m.left is m.tied()[0],
    r"is the newest": lambda m: m.left is m.tied()[-1],
    rf"(?:begin with a bound of|is past the bound of|the bound is now) ({NUMBER})": Model.has_bound,
    rf"no path was within the bound, so it rises to ({NUMBER}), the least value that was cut off": Model.has_bound,
    rf"{CELL} is cut off": Model.is_cut_off,
    r"nothing was cut off": lambda m: not m.held,
    rf"({WAY}) is {CELL}, which the other side has marked: they meet": lambda m, way, cell: (
        m.neighbours_are(way, "marked") and m.marking[m.cell(cell)]["side"] != m.left["side"]
    ),
    rf"the two sides meet at {CELL}": lambda m, cell: (
        m.marking[m.cell(cell)]["side"] != m.left["side"]
    ),
    rf"follow this side's predecessors back from {CELL}": lambda m, cell: m.marks("path", cell),
    rf"enqueue the exit, {CELL}": lambda m, cell: m.pushes(cell) and m.cell(cell) == m.maze.exit,
    r"one queue is empty": lambda m: not (m.drawn(0) and m.drawn(1)),
    rf"^(?:From|At|Back at) {CELL}": lambda m, cell: m.is_in_hand(cell),
    rf"((?:(?:{WAY})(?:, | and )?)+) (?:is|are) (?:a )?(off the grid|wall|marked|free)s?": Model.neighbours_are,
    rf"({WAY}) led only to dead ends": lambda m, way: COMPASS[m.left["direction"]] == way,
    rf"facing ({WAY})": lambda m, way: COMPASS[m.event("push")["direction"]] == way,
    rf"(?:push|enqueue|visit on|footprint on) the start, {CELL}(?::|, and push it)?": lambda m, cell: (
        m.pushes(cell) and m.cell(cell) == m.maze.start
    ),
    rf"(?:push|enqueue|visit on) {CELL}": Model.pushes,
    rf"(?:pop|dequeue) {CELL}": Model.pops,
    rf"nothing is left to try at {CELL}": lambda m, cell: m.pops(cell),
    rf"return from {CELL} and unmark it": lambda m, cell: m.marks("unmarked", cell),
    rf"mark {CELL} as a dead end": lambda m, cell: m.marks("dead-end", cell),
    rf"\bmark {CELL}": lambda m, cell: m.marks("visited", cell),
    rf"unmark {CELL}": lambda m, cell: m.marks("unmarked", cell),
    r"return, pop it and unmark it": lambda m: m.pops() and m.marks("unmarked"),
    r"pop its frame to turn it": lambda m: m.pops() and m.event("push", 1)["cell"] == m.subject,
    r"(?:pop it as|pop|as) a dead end": lambda m: m.marks("dead-end"),
    r"no direction is left": lambda m: m.method.options()["order"].endswith(m.left["direction"]),
    r"(?:push it and )?mark it|leave(?: a footprint)?": lambda m: m.marks("visited"),
    r"the oldest entry": lambda m: (
        m.left is next(e for e in m.held_before if e.get("side") == m.left.get("side"))
    ),
    r"the newest entry": lambda m: m.left is m.held_before[-1],
    r"(?:already marked, )?so this stale copy is dropped": lambda m: (
        m.left["cell"] in m.marked_before
    ),
    r"to look at its neighbours": lambda m: bool(m.event("push", 1)) or not m.steps[m.step + 1],
    r"nothing is added": lambda m: not m.event("push", 1),
    rf"{CELL} is the exit": lambda m, cell: m.cell(cell) == m.maze.exit and m.marks("path", cell),
    rf"the top is the exit, {CELL}": lambda m, cell: (
        m.cell(cell) == m.maze.exit == m.held[-1]["cell"]
    ),
    r"the stack holds the path": lambda m: [e["cell"] for e in m.held] == m.paths[0],
    r"report the stack as path (\d+)": lambda m, number: (
        int(number) == m.reports and [e["cell"] for e in m.held] == m.paths[m.reports - 1]
    ),
    rf"{CELL} was reached from (?:the (?:start|exit), )?{CELL}": lambda m, *cells: (
        m.walked[-2:] == list(map(m.cell, cells))
    ),
    r"the path is complete": lambda m: sorted(m.walked) == sorted(m.paths[0]),
    r"(?:stack|priority queue|queue) is empty|call has returned": lambda m: not m.held,
    r"(?:there is|with) no route to the exit": lambda m: not m.has_route(),
    r"every path has been found: (\d+) in all": lambda m, count: (
        sorted(m.paths) == m.all_paths() and int(count) == len(m.paths)
    ),
    r"paths reported: (\d+)": lambda m, count: int(count) == len(m.paths),
    r"reports no route": lambda m: not m.paths or "goes-on" in m.method.options()["fault"],
    r"the search (?:is over|stops|ends)": lambda m: not m.steps[m.step + 1],
    r"there is nowhere to go from here": lambda m: all(
        cell in m.marked for cell in m.network[m.held[-1]["cell"]]
    ),
}


def false_or_unread(sentence, model):
    """The claims that do not hold, and any words that no claim accounts for."""
    first = re.search(CELL, sentence)
    model.last_named = first and model.cell(re.findall(CELL, sentence)[-1])
    model.subject, rest, false = first and model.cell(first[0]), sentence, []
    for pattern, holds in CLAIMS.items():
        found = re.finditer(pattern, rest, re.IGNORECASE)
        false += [claim[0] for claim in found if not holds(model, *claim.groups())]
        rest = re.sub(pattern, "", rest, flags=re.IGNORECASE)
    return false + [word for word in re.findall(r"\w+", rest.lower()) if word not in FILLER.split()]
