"""The table of solvers. A row here, with its listing, puts a solver everywhere.

Other code asks a row what it needs to know, and never looks at its name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.search import best_first, bidirectional, containers, deepening, depth_first, frontier
from webapp.search.containers import Container
from webapp.search.recorder import Recorder
from webapp.words import translatable


class Key(NamedTuple):
    """How an entry's key is told. `with_weight` is for a weight of h other than 1."""

    formula: str  # in a listing
    meaning: str
    note: str  # beside an entry in the player
    working: str  # in the player's sentences
    estimates: bool = False  # whether it uses h
    with_weight: "Key | None" = None


_COST_SO_FAR = Key("g", translatable("g, the cost so far"), "g {key}", "g = {key}")
_DEPTH = Key("g", translatable("g, the depth"), "g {key}", translatable("depth {key}"))
_LEFT = Key("h", translatable("h, the distance left"), "h {key}", "h = {key}", estimates=True)
_BOTH = Key(
    "g + h",
    translatable("g + h: cost so far + distance left"),
    "g{g} h{h} f{key}",
    "f = {g} + {h} = {key}",
    estimates=True,
    with_weight=Key(
        "g + $WEIGHT * h",
        translatable("g + $WEIGHT × h: cost so far + weighted distance left"),
        "{g}+{weight}×{h}={key}",
        "f = {g} + {weight} × {h} = {key}",
        estimates=True,
    ),
)


class PlantedFault(NamedTuple):
    name: str
    label: str
    explanation: str
    # If all that it does is to mark or stop at another moment, the listing has its edit already.
    moments: tuple[tuple[str, str], ...]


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
    textbooks: tuple[str, ...]  # the presets whose courses teach it, which pages offer
    key: Key | None = None
    moment: str | None = None  # when it marks and stops unless told otherwise, if it can be told
    alike: tuple[str, ...] = ()  # other ways to write the same search, whose answers are variants
    second_container: Container | None = None
    is_exponential: bool = False  # whether it may end at the limit on events
    rival: str = "bfs"  # which Compare puts beside it
    lab_ties: str = ""  # which the lab chooses for it, where no textbook does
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

    @property
    def deepens(self) -> bool:
        return self.container is containers.BOUNDED_CALLS

    @property
    def finds_cheapest(self) -> bool:
        return self.promise == "cheapest"

    @property
    def is_ranked(self) -> bool:
        return self.container.discipline == "priority"

    @property
    def estimates(self) -> bool:
        return bool(self.key and self.key.estimates)

    @property
    def takes_weight(self) -> bool:
        """Whether its key has both g and h."""
        return bool(self.key and self.key.with_weight)

    @property
    def sums_costs(self) -> bool:
        """Whether its entries keep a cost so far, even if they do not leave by it."""
        return self.is_ranked or self.finds_cheapest

    @property
    def offers(self) -> list[str]:
        """For forms: the presets, the storages, and those fields that only some solvers take."""
        takes = {
            "mark": self.moment,
            "stop": self.moment,
            "heuristic": self.estimates,
            "weight": self.takes_weight,
            "costs": self.sums_costs,
            "ties": self.is_ranked,
        }
        taken = (name for name, is_taken in takes.items() if is_taken)
        return [*self.textbooks, *self.container.storages, *taken]


_ANY_SEARCH = frozenset({"no-visited-mark", "rows-columns-swapped", "walls-open-swapped"})
_ONE_PATH = _ANY_SEARCH | {"dead-ends-in-path", "goes-on-after-success"}
_BACKTRACKING = _ONE_PATH | {"start-not-marked", "stops-at-dead-end"}
_WALKING_BACK = _ONE_PATH | {"lost-predecessor"}
_UNMARKING = frozenset({"exit-never-popped", "exit-left-marked", "never-unmarks"})
_BEST_FIRST = _WALKING_BACK | {"stops-on-enqueue"}

_DATA_STRUCTURES = "yan", "li", "horowitz"
_AI = "cs50", "berkeley"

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
            textbooks=_DATA_STRUCTURES,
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
            textbooks=_DATA_STRUCTURES,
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
            textbooks=_DATA_STRUCTURES + _AI,
            moment="push",
            rival="dfs",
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
            textbooks=_DATA_STRUCTURES,
            is_exponential=True,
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
            textbooks=_AI,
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
            faults=_BEST_FIRST | {"ignores-costs"},
            textbooks=("berkeley",),
            key=_COST_SO_FAR,
        ),
        Solver(
            "greedy",
            translatable("Greedy"),
            translatable("Greedy search: the nearest to the exit leaves first"),
            best_first.greedy,
            containers.PRIORITY_QUEUE,
            listing="frontier",
            promise="some",
            faults=_BEST_FIRST,
            textbooks=_AI,
            key=_LEFT,
            rival="astar",
        ),
        Solver(
            "astar",
            "A*",
            translatable("A*: the least cost plus distance leaves first"),
            best_first.astar,
            containers.PRIORITY_QUEUE,
            listing="frontier",
            promise="cheapest",
            faults=_BEST_FIRST
            | {"marks-on-enqueue", "forgets-g", "ignores-costs", "overestimates"},
            textbooks=_AI,
            key=_BOTH,
            rival="dijkstra",
            lab_ties="near",
        ),
        Solver(
            "bidirectional",
            translatable("Bidirectional"),
            translatable("Breadth-first search from both ends, a level in turn"),
            bidirectional.bidirectional,
            containers.FROM_START,
            listing="bidirectional",
            promise="shortest",
            faults=_ANY_SEARCH,
            textbooks=(),
            second_container=containers.FROM_EXIT,
        ),
        Solver(
            "iddfs",
            "IDDFS",
            translatable("Iterative deepening: recursion to a depth that rises"),
            deepening.iddfs,
            containers.BOUNDED_CALLS,
            listing="deepening",
            promise="shortest",
            faults=_ANY_SEARCH,
            textbooks=("berkeley",),
            key=_DEPTH,
            is_exponential=True,
        ),
        Solver(
            "idastar",
            "IDA*",
            translatable("IDA*: recursion to a bound on cost plus distance"),
            deepening.idastar,
            containers.BOUNDED_CALLS,
            listing="deepening",
            promise="cheapest",
            faults=_ANY_SEARCH | {"ignores-costs", "overestimates"},
            textbooks=(),
            key=_BOTH,
            is_exponential=True,
            rival="astar",
        ),
    )
}
