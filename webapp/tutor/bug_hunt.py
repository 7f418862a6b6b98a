"""Find the bug: watch a faulty solver, and say which fault it has. A seed stands for the puzzle."""

from collections.abc import Iterable

from webapp.maze.grid import Maze
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.exposing import exposes, exposing_maze
from webapp.tutor.faults import Fault, faults_of
from webapp.tutor.small_mazes import open_squares
from webapp.words import InputError, _

_SIDE = 5
_MOST_EVENTS = 400  # enough to see that a search is running away
_MOST_MAZES = 80
_FEWEST_MOVES = 5  # any fewer, and it looks like any fault that gives up


def best_seed(seeds: Iterable[str], method: Method) -> str:
    """The one whose puzzle looks most like a maze."""
    return min(seeds, key=lambda seed: open_squares(BugHunt(method, seed, with_costs=True).maze))


class BugHunt:
    def __init__(self, method: Method, seed: str, with_costs: bool) -> None:
        self.method, self.with_costs = method, with_costs
        self.suspects = faults_of(method, "log", with_costs)
        if not self.suspects:
            raise InputError(_("No faults are known for this solver."))
        self.fault = Seeded(seed).choice(self.suspects)
        self.maze = self._fair_maze(seed)

    @property
    def trace(self) -> Trace:
        return self._run(self.fault, self.maze)

    def _run(self, fault: Fault, maze: Maze, shape: int = 0) -> Trace:
        return fault.planted(self.method, shape).run(maze, _MOST_EVENTS)

    def _fair_maze(self, seed: str) -> Maze:
        for each in seed, *(f"{seed} {number}" for number in range(1, _MOST_MAZES)):
            maze = exposing_maze(each, _SIDE, _SIDE, self.method, "log", self.with_costs)
            if self._has_one_answer(maze):
                return maze
        raise InputError(_("No puzzle was found for this seed. Ask for another bug."))

    def _has_one_answer(self, maze: Maze) -> bool:
        """Whether no other suspect, however it is written, would push and pop the same."""
        seen = self._run(self.fault, maze).changes()
        is_shown = exposes(self.method.run(maze), self.fault, self.method, "log")
        return (
            is_shown
            and len(seen) >= _FEWEST_MOVES
            and all(
                self._run(other, maze, shape).changes() != seen
                for other in self.suspects
                if other != self.fault
                for shape in range(len(other.shapes))
            )
        )
