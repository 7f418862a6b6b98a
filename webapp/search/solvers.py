"""The table of solvers. A row here, with its listing, puts a solver everywhere."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from webapp.maze.grid import Maze
from webapp.search import depth_first, frontier
from webapp.search.conventions import Conventions, choose
from webapp.search.trace import MAX_EVENTS, Trace
from webapp.words import translatable


@dataclass(frozen=True)
class Solver:
    name: str
    label: str
    title: str
    container: Literal["stack", "frames", "calls", "queue", "frontier", "priority"]
    search: Callable[[Trace], None]
    moment: str | None = None  # when it marks and stops unless told otherwise, if it can be told
    fault: str | None = None  # the name of a mistake planted in it, for teaching

    @property
    def holds_path(self) -> bool:
        """Whether the container is the path so far, rather than the cells still to explore."""
        return self.container in ("stack", "frames", "calls")

    @property
    def weighs_costs(self) -> bool:
        return self.name in ("dijkstra", "astar")


SOLVERS = {
    solver.name: solver
    for solver in (
        Solver(
            "dfs",
            translatable("Stack"),
            translatable("Depth-first search: the stack holds the path"),
            "stack",
            depth_first.dfs,
        ),
        Solver(
            "footprint",
            translatable("Footprints"),
            translatable("Yan Weimin's method: each frame keeps its direction"),
            "frames",
            depth_first.footprint,
        ),
        Solver(
            "bfs",
            translatable("Queue"),
            translatable("Breadth-first search: the oldest entry leaves first"),
            "queue",
            frontier.bfs,
            "push",
        ),
        Solver(
            "all-paths",
            translatable("All paths"),
            translatable("Recursion: unmark on return to find every path"),
            "calls",
            depth_first.all_paths,
        ),
        Solver(
            "dfs-frontier",
            translatable("Frontier stack"),
            translatable("Depth-first search: the stack holds the frontier"),
            "frontier",
            frontier.dfs_frontier,
            "pop",
        ),
        Solver(
            "dijkstra",
            translatable("Dijkstra"),
            translatable("Dijkstra: the least cost so far leaves first"),
            "priority",
            frontier.dijkstra,
        ),
        Solver(
            "greedy",
            translatable("Greedy"),
            translatable("Greedy search: the nearest to the exit leaves first"),
            "priority",
            frontier.greedy,
        ),
        Solver(
            "astar",
            "A*",
            translatable("A*: the least cost plus distance leaves first"),
            "priority",
            frontier.astar,
        ),
    )
}


@dataclass(frozen=True)
class Method:
    """A solver under chosen conventions."""

    solver: Solver = SOLVERS["dfs"]
    conventions: Conventions = field(default_factory=Conventions)

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Method":
        return cls(SOLVERS[choose(options, "solver", SOLVERS) or "dfs"], Conventions.parse(options))

    def options(self) -> dict[str, str]:
        fault = {"fault": self.solver.fault} if self.solver.fault else {}
        return {"solver": self.solver.name, **self.conventions.options(), **fault}

    @property
    def rules(self) -> Conventions:
        """The conventions, with `mark` and `stop` as this solver will have them."""
        chosen, moment = self.conventions, self.solver.moment
        if moment:
            return replace(chosen, mark=chosen.mark or moment, stop=chosen.stop or moment)
        fixed = None if self.solver.holds_path else "pop"
        return replace(chosen, mark=fixed, stop=fixed)

    def run(self, maze: Maze, limit: int = MAX_EVENTS) -> Trace:
        trace = Trace(maze, self.rules, limit)
        self.solver.search(trace)
        return trace

    def explored(self, trace: Trace) -> int:
        """Distinct cells pushed, where the container holds the path, or else popped."""
        if not self.solver.holds_path:
            return trace.count("pop")
        repeats = trace.count("return")
        return trace.distinct("start", "push") if repeats else trace.count("start", "push")

    def effort(self, trace: Trace) -> int:
        """`explored`, as the notation counts it."""
        pops_exit = bool(trace.found) and trace.conventions.stop == "pop"
        return self.explored(trace) - (pops_exit and self.conventions.notation.counts_expanded)
