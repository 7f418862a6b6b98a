"""What a solver works with: the grid that it marks, and the record that it writes."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webapp.maze.grid import Maze
from webapp.search.conventions import Conventions
from webapp.search.ranking import Ranking
from webapp.search.steps import CUT_SHORT, DIRECTION_SHIFT
from webapp.search.trace import Trace, frozen

MAX_EVENTS = 1_000_000
MAX_PATH_CELLS = 1_000_000
NOWHERE = -1  # a cell that is never reached


def numbers(*first: int) -> "array[int]":
    """A ninth of a list's memory. They are unsigned, since signed ones are slower to append."""
    return array("I", first)


class Stop(Exception):
    """Ends a search from outside it, with a last action."""

    def __init__(self, action: int) -> None:
        self.action = action


class Recorder:
    """Cells are `Grid.index` numbers."""

    def __init__(self, maze: Maze, conventions: Conventions, limit: int = MAX_EVENTS) -> None:
        self.maze = maze
        self.conventions = conventions
        self.limit = limit  # of events, for a search that can grow exponentially
        self.start = maze.index(maze.start)
        self.exit = maze.index(maze.exit)
        self.free = maze.walled()  # the cost of each cell, and 0 once it is marked
        self._steps = numbers()
        self.record: Callable[[int], None] = self._steps.append
        self.found: list[tuple[int, ...]] = []
        self._path_cells = 0
        self.always_says_no_route = False
        self._notes = 0
        # These are as in Trace.
        self.ranking: Ranking | None = None
        self.costs, self.leaving, self.bounds = numbers(), numbers(), list[int]()

    def note(self, step: int) -> None:
        """Record a step that is no event, and so counts against no limit."""
        self._steps.append(step)
        self._notes += 1

    def moves(self, action: int) -> list[tuple[int, int]]:
        """For each direction in order: the offset to that neighbour, and `action` that way."""
        actions = [action + (way << DIRECTION_SHIFT) for way in self.conventions.order]
        return list(zip(self.conventions.offsets(self.maze.stride), actions, strict=True))

    def goal_on(self, moment: str) -> int:
        """The cell at whose push, or pop, the search stops."""
        return self.exit if self.conventions.stop == moment else NOWHERE

    def add_path(self, path: list[int]) -> None:
        self.found.append(tuple(path))
        self._path_cells += len(path)

    def until_limit(self) -> Iterator[None]:
        """Yields for as long as there is room for another step."""
        steps, found, most = self._steps, self.found, self.limit - 2
        # A call pushes and marks, and a return pops and unmarks, but a report is one event.
        while (
            2 * (len(steps) - self._notes) - len(found) < most and self._path_cells < MAX_PATH_CELLS
        ):
            yield

    @contextmanager
    def stopping(self, most_steps: int) -> Iterator[None]:
        """Round a search that is to be cut short after so many steps, or may raise `Stop` itself."""
        record, steps_left = self.record, most_steps

        def counted(step: int) -> None:
            nonlocal steps_left
            if (steps_left := steps_left - 1) < 0:
                raise Stop(CUT_SHORT)
            record(step)

        self.record = counted
        try:
            yield
        except Stop as stop:
            record(stop.action + self.start)

    def result(self) -> Trace:
        """All that has been recorded. It is not copied, since it can be 80 MB."""
        trace = Trace(
            self.maze,
            self.conventions,
            frozen(self._steps),
            tuple(self.found),
            self.always_says_no_route or not self.found,
            self.ranking,
            frozen(self.costs),
            frozen(self.leaving),
            tuple(self.bounds),
        )
        return trace.without_unpushed()  # it may have been stopped part way through a push
