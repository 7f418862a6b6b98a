"""The record of one search.

A search is a list of steps. Each step is one `Action` on one cell, and stands for the one or two
events (push, pop, mark) that a lecturer would say in one breath. A step is stored as one integer,
`ACTION + cell`, so that a million-cell search stays small and quick.
"""

import sys
from array import array
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, compress
from typing import Literal, NamedTuple

from webapp.maze.grid import Cell, Maze
from webapp.search.conventions import DIRECTIONS, Conventions

MAX_EVENTS = 1_000_000
MAX_PATH_CELLS = 1_000_000

_CELL_BITS = 24
_CELL_MASK = (1 << _CELL_BITS) - 1
_ACTION_SHIFT = _CELL_BITS + 3  # the three bits between hold a direction


class Action(NamedTuple):
    """`name` tags the listing line of the push or pop, and `mark` that of the mark beside it."""

    name: str
    op: Literal["push", "pop"] | None
    mark: Literal["visited", "dead-end", "path", "unmarked"] | None


ACTIONS: list[Action] = []


def _action(
    name: str,
    op: Literal["push", "pop"] | None = None,
    mark: Literal["visited", "dead-end", "path", "unmarked"] | None = None,
) -> int:
    ACTIONS.append(Action(name, op, mark))
    return (len(ACTIONS) - 1) << _ACTION_SHIFT


PUSH_AND_MARK = _action("push", "push", "visited")  # a neighbour of the cell in hand
POP = _action("pop", "pop")
START = _action("start", "push", "visited")
PUSH = _action("push", "push")
START_UNMARKED = _action("start", "push")
POP_AND_MARK = _action("pop", "pop", "visited")
DROP = _action("drop", "pop")  # a stale copy of a cell that is already marked
TURN = _action("turn", "push")  # a popped frame goes back with its next direction
DEAD_END = _action("dead-end", "pop", "dead-end")
RETURN = _action("return", "pop", "unmarked")
FOUND = _action("found", None, "path")  # the stack is the path, and every cell of it is marked
REPORT = _action("report", None, "path")  # one path of many: only the exit is marked
WALK_BACK = _action("walk", None, "path")  # one predecessor nearer the start
EXHAUSTED = _action("exhausted")  # the container is empty
CUT_SHORT = _action("cut-short")  # a limit was reached
UNMARK = _action("unmark", None, "unmarked")  # these two are done only by faulty solvers
GIVE_UP = _action("quit")


def action_of(step: int) -> int:
    return step >> _ACTION_SHIFT << _ACTION_SHIFT


def cell_of(step: int) -> int:
    return step & _CELL_MASK


class Step(NamedTuple):
    action: Action
    cell: Cell
    direction: int  # of the move for a push, and the frame's new one for a turn


class Trace:
    """A solver's workbench, and afterwards its result. Cells are `Grid.index` numbers."""

    def __init__(self, maze: Maze, conventions: Conventions, limit: int = MAX_EVENTS) -> None:
        self.maze = maze
        self.limit = limit  # of events, for a search that can grow exponentially
        self.conventions = conventions
        self.start = maze.index(maze.start)
        self.exit = maze.index(maze.exit)
        self.free = maze.walled()  # the cost of each cell, and 0 once it is marked
        self.costs = [0]  # for a priority queue, each entry's cost so far
        self.leaving = array("i")  # and its entries in the order that they leave, or would
        self.found: list[list[int]] = []  # the paths
        self._steps = array("I")
        self.record: Callable[[int], None] = self._steps.append

    def moves(self, action: int) -> list[tuple[int, int]]:
        """For each direction in order: the offset to that neighbour, and `action` that way."""
        actions = [action + (way << _CELL_BITS) for way in self.conventions.order]
        return list(zip(self.conventions.offsets(self.maze.stride), actions, strict=True))

    def __len__(self) -> int:
        return len(self._steps)

    def __iter__(self) -> Iterator[Step]:
        cell = self.maze.cell
        for step in self._steps:
            yield Step(
                ACTIONS[step >> _ACTION_SHIFT], cell(step & _CELL_MASK), step >> _CELL_BITS & 7
            )

    def action(self, step: int) -> Action:
        return ACTIONS[self._steps[step] >> _ACTION_SHIFT]

    def prefix(self, length: int) -> "Trace":
        """The first steps, with no sign of what follows."""
        part = Trace(self.maze, self.conventions)
        part._steps.extend(self._steps[:length])
        entries = part.count("start", "push")
        part.leaving.extend(entry for entry in self.leaving if entry < entries)
        return part

    @cached_property
    def codes(self) -> bytes:
        """One byte a step, action and direction. The container's rule gives back the cells."""
        return self._steps.tobytes()[3 if sys.byteorder == "little" else 0 :: 4]

    @cached_property
    def walled(self) -> bytearray:
        """The cost of each cell, untouched by marks."""
        return self.maze.walled()

    @property
    def paths(self) -> list[list[Cell]]:
        return [list(map(self.maze.cell, path)) for path in self.found]

    @property
    def steps(self) -> int | None:
        """Moves in the first path."""
        return len(self.found[0]) - 1 if self.found else None

    @property
    def cost(self) -> int | None:
        return sum(map(self.walled.__getitem__, self.found[0][1:])) if self.found else None

    @property
    def truncated(self) -> bool:
        return self._steps[-1] >> _ACTION_SHIFT == CUT_SHORT >> _ACTION_SHIFT

    @property
    def moves_made(self) -> int:
        """Pushes and pops."""
        return self._per_step([action.op is not None for action in ACTIONS]).count(1)

    @property
    def peak(self) -> int:
        """The most entries that the container held."""
        changes = self._per_step([{"push": 1, "pop": 255, None: 0}[a.op] for a in ACTIONS])
        return max(accumulate(memoryview(changes).cast("b")))

    def count(self, *names: str) -> int:
        return self._per_step([action.name in names for action in ACTIONS]).count(1)

    def cells(self, *names: str) -> list[int]:
        """The cell of each step that is one of the named actions, or of every step."""
        chosen = compress(
            self._steps, self._per_step([not names or a.name in names for a in ACTIONS])
        )
        return [step & _CELL_MASK for step in chosen]

    def changes(self) -> list[tuple[str, int]]:
        """Each push and pop, with its cell."""
        ops = [action.op for action in ACTIONS]
        return [(op, s & _CELL_MASK) for s in self._steps if (op := ops[s >> _ACTION_SHIFT])]

    def step_that_pushed(self, cell: int | None, path: int) -> int:
        """The last step, counted from 1, to push a cell before that path was found."""
        latest = len(self)
        for number, step in enumerate(self._steps, 1):
            action = ACTIONS[step >> _ACTION_SHIFT]
            if action.name in ("start", "push") and step & _CELL_MASK == cell:
                latest = number
            elif action.mark == "path" and (path := path - 1) < 0:
                break
        return latest

    def distinct(self, *names: str) -> int:
        """How many different cells the named actions touched."""
        chosen = compress(self._steps, self._per_step([a.name in names for a in ACTIONS]))
        return len({step & _CELL_MASK for step in set(chosen)})

    def _per_step(self, per_action: list[int]) -> bytes:
        table = bytes(value for value in per_action for _direction in DIRECTIONS)
        return self.codes.translate(table.ljust(256, b"\0"))
