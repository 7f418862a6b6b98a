"""What is true of a scene, worked out from its solver's public events and from networkx."""

from dataclasses import replace

import networkx as nx

from tests.mazes import graph
from webapp.search.events import events
from webapp.tutor.faults import parse_method


class Facts:
    def __init__(self, setup, **changes):
        self.setup, self.maze, self.first = setup, setup.maze, setup.steps[0]
        self.method = parse_method(setup.options[0] | changes)
        self.trace = self.method.run(self.maze, 20_000)
        self.events = [each for each in events(self.method, self.trace) if each["op"] != "mark"]
        self.network, self.paths = graph(self.maze), self.trace.paths
        self.start, self.exit = self.maze.start, self.maze.exit

    def under(self, **changes):
        return Facts(self.setup, **changes)

    @property
    def second(self):
        return Facts(self.setup, **dict.fromkeys(self.setup.options[0], "") | self.setup.options[1])

    def on(self, maze, **changes):
        return Facts(replace(self.setup, maze=maze), **changes)

    # The run.

    def all(self, op, after=0):
        return [each for each in self.events if each["op"] == op and each["step"] > after]

    def cells(self, op, after=0):
        return [each["cell"] for each in self.all(op, after)]

    def next(self, op):
        return self.all(op, self.first)[0]

    def last(self, op):
        return [each for each in self.all(op) if each["step"] <= self.first][-1]

    def states(self):
        """The entries after each push and pop, oldest first."""
        held = []
        for event in self.events:
            if event["op"] == "push":
                held.append(event)
            elif "entry" in event:
                held = [each for each in held if each["entry"] != event["entry"]]
            else:
                held.pop(0 if self.method.solver.container.discipline == "queue" else -1)
            yield event["step"], held.copy()

    def held(self, step=None):
        return [held for at, held in self.states() if at <= (step or self.first)][-1]

    def least(self, key):
        return min(self.held(), key=lambda entry: entry[key])

    @property
    def left(self):
        return self.held(10**9)

    @property
    def peak(self):
        return max(len(held) for _step, held in self.states())

    @property
    def steps(self):
        return len(self.paths[0]) - 1

    @property
    def lengths(self):
        return [len(path) - 1 for path in self.paths]

    @property
    def cost(self):
        return sum(map(self.maze.cost, self.paths[0][1:]))

    @property
    def expanded(self):
        return len(set(self.cells("pop")) - {self.exit})

    @property
    def way_back(self):
        """As indices in the queue's array."""
        return [self.cells("push").index(cell) for cell in reversed(self.paths[0])]

    @property
    def spreads(self):
        """For each state of the queue, how far apart its cells' distances are."""
        distances = ([self.distance(e["cell"]) for e in held] for _step, held in self.states())
        return {max(each) - min(each) for each in distances if each}

    # The maze.

    def distance(self, cell):
        return nx.shortest_path_length(self.network, self.start, cell)

    @property
    def shortest(self):
        return self.distance(self.exit)

    def price(self, source, target):
        cost = self.maze.cost
        return nx.dijkstra_path_length(self.network, source, target, lambda _a, b, _edge: cost(b))

    @property
    def cheapest(self):
        return self.price(self.start, self.exit)

    @property
    def routes(self):
        return list(nx.all_simple_paths(self.network, self.start, self.exit))

    @property
    def reachable(self):
        return len(nx.node_connected_component(self.network, self.start))

    def manhattan(self, cell, target=None):
        return sum(abs(a - b) for a, b in zip(cell, target or self.exit, strict=True))
