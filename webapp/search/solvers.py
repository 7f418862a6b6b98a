"""The table of solvers. A row here, with its listing, puts a solver everywhere."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from webapp.maze.grid import Maze
from webapp.search import depth_first, frontier
from webapp.search.conventions import Conventions
from webapp.search.trace import MAX_EVENTS, Trace
from webapp.words import InputError, _, later


@dataclass(frozen=True)
class Solver:
    name: str
    label: str
    title: str
    container: Literal["stack", "frames", "calls", "queue"]
    search: Callable[[Trace], None]

    @property
    def holds_path(self) -> bool:
        """Whether the container is the path so far, rather than the cells still to explore."""
        return self.container in ("stack", "frames", "calls")


SOLVERS = {
    solver.name: solver
    for solver in (
        Solver(
            "dfs",
            later("Stack"),
            later("Depth-first search: the stack holds the path"),
            "stack",
            depth_first.dfs,
        ),
        Solver(
            "footprint",
            later("Footprints"),
            later("Yan Weimin's method: each frame keeps its direction"),
            "frames",
            depth_first.footprint,
        ),
        Solver(
            "bfs",
            later("Queue"),
            later("Breadth-first search: the queue finds a shortest path"),
            "queue",
            frontier.bfs,
        ),
        Solver(
            "all-paths",
            later("All paths"),
            later("Recursion: unmark on return to find every path"),
            "calls",
            depth_first.all_paths,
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
        name = (options.get("solver") or "dfs").lower()
        if name not in SOLVERS:
            names = ", ".join(SOLVERS)
            raise InputError(
                _("There is no solver “{name}”. Use {all}.", name=name[:40], all=names)
            )
        return cls(SOLVERS[name], Conventions.parse(options))

    def options(self) -> dict[str, str]:
        return {"solver": self.solver.name, **self.conventions.options()}

    def run(self, maze: Maze, limit: int = MAX_EVENTS) -> Trace:
        trace = Trace(maze, self.conventions, limit)
        self.solver.search(trace)
        return trace

    def explored(self, trace: Trace) -> int:
        """Distinct cells pushed, where the container holds the path, or else popped."""
        if not self.solver.holds_path:
            return trace.count("pop")
        repeats = trace.count("return")
        return trace.distinct("start", "push") if repeats else trace.count("start", "push")
