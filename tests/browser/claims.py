"""Reads what the player says, in English, and tests each claim against the public events and the maze."""

import re
from collections import defaultdict

import networkx as nx

from tests.mazes import graph

CELL = r"(\(\d+,\d+\))"
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
STEPS |= {f"{v}-{h}": (STEPS[v][0], STEPS[h][1]) for v in ("up", "down") for h in ("left", "right")}
WAY = "|".join(sorted(STEPS, key=len, reverse=True))
COMPASS = {"U": "up", "R": "right", "D": "down", "L": "left", "N": "up", "E": "right", "S": "down"}
COMPASS |= {"W": "left", "NE": "up-right", "SE": "down-right", "SW": "down-left", "NW": "up-left"}
FILLER = "a and as back call entry first follow from has is it its now of on predecessors so stop the then to which with"


class Model:
    """The container and the marks, one step at a time. Cells are read in the course's notation."""

    def __init__(self, method, maze, events, paths):
        self.method, self.maze, self.paths = method, maze, paths
        self.steps = defaultdict(list)
        for event in events:
            self.steps[event["step"]].append(event)
        self.held, self.marked, self.reports, self.step = [], set(), 0, 0
        self.walked, self.subject, self.left = [], None, None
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
            takes_oldest = self.method.options()["solver"] == "bfs" and not self.takes_newest
            keyed = [
                at for at, e in enumerate(self.held) if e.get("entry", -1) == popped.get("entry")
            ]
            self.left = self.held.pop(keyed[0] if keyed else 0 if takes_oldest else -1)
        mark = self.event("mark")
        if mark.get("state") == "unmarked":
            self.marked.discard(mark["cell"])
        elif mark.get("state") == "path":
            self.reports += 1
            self.walked.append(mark["cell"])
        elif mark:
            self.marked.add(mark["cell"])

    @property
    def takes_newest(self):
        return self.method.options().get("fault") == "stack-for-queue"

    def drawn(self):
        """The entries as they are drawn: from the top, the front, or the least key."""
        if self.method.solver.key:
            return sorted(self.held, key=lambda entry: entry["f"])
        return self.held if self.method.options()["solver"] == "bfs" else self.held[::-1]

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
                cell == self.event("push")["cell"] and cell not in self.marked_before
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
    r"the oldest entry": lambda m: m.left is m.held_before[0],
    r"the newest entry": lambda m: m.left is m.held_before[-1],
    r"has the least key": lambda m: m.left["f"] == min(e["f"] for e in m.held_before),
    r"already marked, so this stale copy is dropped": lambda m: m.left["cell"] in m.marked_before,
    r"to look at its neighbours": lambda m: bool(m.event("push", 1)),
    r"nothing is added": lambda m: not m.event("push", 1),
    rf"{CELL} is the exit": lambda m, cell: m.cell(cell) == m.maze.exit and m.marks("path", cell),
    rf"the top is the exit, {CELL}": lambda m, cell: (
        m.cell(cell) == m.maze.exit == m.held[-1]["cell"]
    ),
    r"the stack holds the path": lambda m: [e["cell"] for e in m.held] == m.paths[0],
    r"report the stack as path (\d+)": lambda m, number: (
        int(number) == m.reports and [e["cell"] for e in m.held] == m.paths[m.reports - 1]
    ),
    rf"{CELL} was reached from (?:the start, )?{CELL}": lambda m, *cells: (
        m.walked[-2:] == list(map(m.cell, cells))
    ),
    r"the path is complete": lambda m: m.walked[::-1] == m.paths[0],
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
    model.subject, rest, false = first and model.cell(first[0]), sentence, []
    for pattern, holds in CLAIMS.items():
        found = re.finditer(pattern, rest, re.IGNORECASE)
        false += [claim[0] for claim in found if not holds(model, *claim.groups())]
        rest = re.sub(pattern, "", rest, flags=re.IGNORECASE)
    return false + [word for word in re.findall(r"\w+", rest.lower()) if word not in FILLER.split()]
