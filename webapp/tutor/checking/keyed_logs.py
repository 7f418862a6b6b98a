"""Whether a log is that of a right best-first search, in whatever way it was written.

Libraries break ties by coordinates or by chance, and programs differ in which copies of a cell they
push, so a right log need not be that of any run here.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.search.ranking import Ranking
from webapp.tutor.checking.outputs import Change

Expansion = tuple[int | None, set[int | None]]  # a pop, and the pushes that follow it


def is_best_first(log: Sequence[Change], method: Method, maze: Maze) -> bool:
    """Each cell leaves with the least key, and no cheaper way is lost. Pushes may be left out."""
    ranking = method.beginning(maze, 1).ranking if method.solver.is_ranked else None
    offsets = method.conventions.offsets(maze.stride)
    return ranking is not None and any(
        _Frontier(maze, ranking, offsets, reopens).allows(log) for reopens in (False, True)
    )


def _expansions(log: Sequence[Change]) -> Iterator[Expansion]:
    latest: Expansion | None = None
    for op, cell in log:
        if op == "pop":
            if latest:
                yield latest
            latest = cell, set()
        elif latest:
            latest[1].add(cell)
    if latest:
        yield latest


class _Frontier:
    """One that `reopens` expands a marked cell again when it finds a cheaper way there."""

    def __init__(self, maze: Maze, ranking: Ranking, offsets: Sequence[int], reopens: bool) -> None:
        self.tolls, self.key, self.per_cost = maze.walled(), ranking.key(maze), ranking.per_cost
        self.offsets, self.reopens = offsets, reopens
        self.start, self.exit = maze.index(maze.start), maze.index(maze.exit)
        self.least_g = {self.start: 0}
        self.waiting = [(self.key(0, self.start), self.start)]
        self.marked: set[int] = set()

    def allows(self, log: Sequence[Change]) -> bool:
        has_pushes = any(op == "push" for op, _cell in log)
        if has_pushes and (log[0] != ("push", self.start) or ("pop", self.start) not in log[1:2]):
            return False
        for cell, pushed in _expansions(log):
            if cell in self.marked and not pushed:
                continue  # a stale copy
            if cell is None or not self._may_leave(cell):
                return False
            if cell == self.exit:
                return log[-1] == ("pop", cell) and not pushed
            neighbours = {cell + offset for offset in self.offsets if self.tolls[cell + offset]}
            needed = self._expand(cell, neighbours)
            if has_pushes and not needed <= pushed <= neighbours:
                return False
        return self._least_key() == inf

    def _may_leave(self, cell: int) -> bool:
        is_waiting = cell in self.least_g and cell not in self.marked
        return is_waiting and self.key(self.least_g[cell], cell) == self._least_key()

    def _least_key(self) -> float:
        waiting = self.waiting
        while waiting:
            key, cell = waiting[0]
            if cell not in self.marked and key == self.key(self.least_g[cell], cell):
                return key
            heappop(waiting)
        return inf

    def _expand(self, cell: int, neighbours: set[int]) -> set[int]:
        """Returns those that must be pushed: the new, and those whose key falls."""
        self.marked.add(cell)
        needed = set()
        for each in neighbours if self.reopens else neighbours - self.marked:
            g = self.least_g[cell] + self.tolls[each]
            if each not in self.least_g or (self.per_cost and g < self.least_g[each]):
                self.least_g[each] = g
                self.marked.discard(each)
                heappush(self.waiting, (self.key(g, each), each))
                needed.add(each)
        return needed
