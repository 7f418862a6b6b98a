"""The number of paths, without listing them: a frontier method, after Knuth's SIMPATH.

Edges are decided one at a time. All that the rest of the count needs to know is, for each junction
on the frontier between decided and undecided edges, whether it is unused, passed through, or the
loose end of a piece of path (and where that piece's other end is).
"""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from webapp.maze.grid import Maze
from webapp.search.conventions import Conventions
from webapp.search.junctions import Graph, junction_graph
from webapp.words import InputError, _

WORK_BUDGET = 4_000_000  # states examined
_WIDEST = 20
_UNUSED, _THROUGH = 254, 255  # any other value is the slot of the piece's other end

States = dict[bytes, int]


class OutOfReach(InputError):
    def __init__(self) -> None:
        super().__init__(_("This maze has too many loops: the exact count is out of reach."))


def count_paths(maze: Maze, conventions: Conventions, budget: int = WORK_BUDGET) -> int:
    if maze.start == maze.exit:
        return 1
    graph = junction_graph(maze, conventions.offsets(maze.stride))
    if graph is None:
        raise OutOfReach
    start, end = maze.index(maze.start), maze.index(maze.exit)
    if not graph[end]:
        return 0
    by_column = sorted(graph, key=lambda cell: (cell % maze.stride, cell))
    orders = sorted(graph), by_column, _greedy_order(graph, start), _greedy_order(graph, end)
    order = min((o for o in orders if o), key=lambda o: sum(3**w for w in _widths(graph, o)))
    if max(_widths(graph, order)) > _WIDEST:
        raise OutOfReach
    return _sweep(graph, order, (start, end), budget)


def in_full(count: int, separator: str = "") -> str:
    """`str` refuses an integer of over 4,300 digits."""
    return format(Decimal(count), f"{separator}f")


def _widths(graph: Graph, order: list[int]) -> Iterable[int]:
    undecided, width = {node: len(graph[node]) for node in graph}, 0
    seen: set[int] = set()
    for node in order:
        seen.add(node)
        width += 1
        yield min(width, _WIDEST + 1)
        for other in graph[node].keys() & seen:
            for either in node, other:
                undecided[either] -= 1
                width -= not undecided[either]


def _greedy_order(graph: Graph, first: int) -> list[int]:
    """Always take the junction that widens the frontier least. Empty if it gets too wide."""
    order: list[int] = []
    outside = {node: len(graph[node]) for node in graph}
    taken: set[int] = set()
    candidates = {first: 0}

    def growth(node: int) -> tuple[int, int]:
        closed = sum(outside[other] == 1 for other in graph[node] if other in taken)
        return (outside[node] > 0) - closed, outside[node]

    while candidates:
        if len(candidates) > 2 * _WIDEST:
            return []
        node = min(reversed(candidates), key=growth)
        del candidates[node]
        order.append(node)
        taken.add(node)
        for other in graph[node]:
            outside[other] -= 1
            if other not in taken:
                candidates[other] = 0
    return order


def _sweep(graph: Graph, order: list[int], ends: tuple[int, int], budget: int) -> int:
    # Start and exit begin as the two ends of an imagined piece, so a whole path closes a ring.
    slots, spare = {ends[0]: 0, ends[1]: 1}, list(range(2, _WIDEST + 2))
    states: States = {bytes([1, 0, *[_UNUSED] * _WIDEST]): 1}
    undecided = {node: len(graph[node]) for node in graph}
    total = 0
    seen: set[int] = set()
    for node in order:
        seen.add(node)
        if node not in slots:
            slots[node] = spare.pop()
        for other in sorted(graph[node].keys() & seen, key=undecided.__getitem__):
            budget -= len(states)
            if budget < 0:
                raise OutOfReach
            states, whole = _decide(states, slots[node], slots[other], graph[node][other])
            total += whole
            for either in node, other:
                undecided[either] -= 1
                if not undecided[either]:
                    spare.append(slots[either])
                    states = _retire(states, slots.pop(either))
    return total


def _decide(states: States, a: int, b: int, ways: int) -> tuple[States, int]:
    """Leave the edge out or take it. Also gives the paths that taking it completes."""
    after, whole = defaultdict(int, states), 0
    for state, count in states.items():
        end_a, end_b = state[a], state[b]
        if end_a == _THROUGH or end_b == _THROUGH:
            continue
        if end_a == b:
            if state.count(_UNUSED) + state.count(_THROUGH) == len(state) - 2:
                whole += count * ways
            continue
        joined = bytearray(state)
        joined[a] = joined[b] = _THROUGH
        end_a, end_b = a if end_a == _UNUSED else end_a, b if end_b == _UNUSED else end_b
        joined[end_a], joined[end_b] = end_b, end_a
        after[bytes(joined)] += count * ways
    return after, whole


def _retire(states: States, slot: int) -> States:
    """A junction with no edge left to decide cannot stay a loose end."""
    after: States = defaultdict(int)
    for state, count in states.items():
        if state[slot] == _UNUSED:
            after[state] += count
        elif state[slot] == _THROUGH:
            after[state[:slot] + b"\xfe" + state[slot + 1 :]] += count
    return after
