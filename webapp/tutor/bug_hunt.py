"""Find the bug: watch a faulty solver, and say which fault it has. A seed stands for the puzzle."""

from webapp.maze.seeded import Seeded
from webapp.search.solvers import Method
from webapp.search.trace import Trace
from webapp.tutor.exposing import exposing_maze
from webapp.tutor.faults import Fault, faults_of

_SIDE = 5
_MOST_EVENTS = 400  # enough to see that a search is running away


class BugHunt:
    def __init__(self, method: Method, seed: str) -> None:
        self.method, self.suspects = method, faults_of(method, "log")
        self.fault = Seeded(seed).choice(self.suspects)
        self.maze = exposing_maze(seed, _SIDE, _SIDE, method, "log")

    def run(self, fault: Fault) -> Trace:
        return fault.planted(self.method).run(self.maze, _MOST_EVENTS)

    def is_solved_by(self, guess: Fault) -> bool:
        """A fault that would look just the same is as good an answer."""
        return self.run(guess).changes() == self.run(self.fault).changes()
