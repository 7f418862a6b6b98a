"""The table of solvers. A row here, with its listing, puts a solver everywhere.

Other code asks a row what it needs to know, and never looks at its name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.search import best_first, containers, depth_first, frontier
from webapp.search.containers import Container
from webapp.search.recorder import Recorder
from webapp.words import translatable


class Key(NamedTuple):
    """How an entry's key is told. The search works it out, and the trace keeps it."""

    formula: str
    meaning: str
    note: str  # beside an entry in the player
    estimates: bool = False  # whether it uses the distance left
    counts_cost: bool = True  # whether it uses the cost so far


class PlantedFault(NamedTuple):
    name: str
    label: str
    explanation: str


@dataclass(frozen=True)
class Solver:
    name: str
    label: str
    title: str
    search: Callable[[Recorder], None]
    container: Container
    listing: str  # its file in listings/
    promise: Literal["some", "shortest", "cheapest", "all"]  # of the paths that it finds
    faults: frozenset[str]  # those of tutor/faults.py that it can have
    key: Key | None = None
    moment: str | None = None  # when it marks and stops unless told otherwise, if it can be told
    alike: tuple[str, ...] = ()  # other ways to write the same search, whose answers are variants
    second_container: Container | None = None
    fault: PlantedFault | None = None  # for teaching

    @property
    def containers(self) -> list[Container]:
        return [each for each in (self.container, self.second_container) if each]

    @property
    def holds_path(self) -> bool:
        return self.container.holds_path

    @property
    def follows_rules(self) -> bool:
        """Whether its container's rule and the maze explain each step."""
        return not self.fault

    @property
    def finds_all(self) -> bool:
        return self.promise == "all"


_ANY_SEARCH = frozenset({"no-visited-mark", "rows-columns-swapped", "walls-open-swapped"})
_ONE_PATH = _ANY_SEARCH | {"dead-ends-in-path", "goes-on-after-success"}
_BACKTRACKING = _ONE_PATH | {"start-not-marked", "stops-at-dead-end"}
_WALKING_BACK = _ONE_PATH | {"lost-predecessor"}
_UNMARKING = frozenset({"exit-never-popped", "exit-left-marked", "never-unmarks"})

SOLVERS = {
    solver.name: solver
    for solver in (
        Solver(
            "dfs",
            "DFS",
            translatable("Depth-first search: the stack holds the path"),
            depth_first.dfs,
            containers.PATH_STACK,
            listing="dfs",
            promise="some",
            faults=_BACKTRACKING,
            alike=("footprint", "dfs-frontier"),
        ),
        Solver(
            "footprint",
            translatable("Footprints"),
            translatable("Yan Weimin's method: each frame keeps its direction"),
            depth_first.footprint,
            containers.FRAMES,
            listing="footprint",
            promise="some",
            faults=_BACKTRACKING,
            alike=("dfs",),
        ),
        Solver(
            "bfs",
            "BFS",
            translatable("Breadth-first search: the oldest entry leaves first"),
            frontier.bfs,
            containers.QUEUE,
            listing="frontier",
            promise="shortest",
            faults=_WALKING_BACK | {"start-not-marked", "stack-for-queue", "marks-on-dequeue"},
            moment="push",
        ),
        Solver(
            "all-paths",
            translatable("All paths"),
            translatable("Recursion: unmark on return to find every path"),
            depth_first.all_paths,
            containers.CALLS,
            listing="all-paths",
            promise="all",
            faults=_ANY_SEARCH | _UNMARKING | {"start-not-marked"},
        ),
        Solver(
            "dfs-frontier",
            translatable("Frontier stack"),
            translatable("Depth-first search: the stack holds the frontier"),
            frontier.dfs_frontier,
            containers.FRONTIER_STACK,
            listing="frontier",
            promise="some",
            faults=_WALKING_BACK | {"start-not-marked"},
            moment="pop",
            alike=("dfs",),
        ),
        Solver(
            "dijkstra",
            translatable("Dijkstra"),
            translatable("Dijkstra: the least cost so far leaves first"),
            best_first.dijkstra,
            containers.PRIORITY_QUEUE,
            listing="frontier",
            promise="cheapest",
            faults=_WALKING_BACK,
            key=Key("g", translatable("g, the cost so far"), "g {key}"),
        ),
        Solver(
            "greedy",
            translatable("Greedy"),
            translatable("Greedy search: the nearest to the exit leaves first"),
            best_first.greedy,
            containers.PRIORITY_QUEUE,
            listing="frontier",
            promise="some",
            faults=_WALKING_BACK,
            key=Key(
                "h",
                translatable("h, the distance left"),
                "h {key}",
                estimates=True,
                counts_cost=False,
            ),
        ),
        Solver(
            "astar",
            "A*",
            translatable("A*: the least cost plus distance leaves first"),
            best_first.astar,
            containers.PRIORITY_QUEUE,
            listing="frontier",
            promise="cheapest",
            faults=_WALKING_BACK,
            key=Key(
                "g + h",
                translatable("g + h: cost so far + distance left"),
                "g{g} h{h} f{key}",
                estimates=True,
            ),
        ),
    )
}
