"""A finished search, which nothing can change. Cells are `Grid.index` numbers."""

import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, compress

from webapp.maze.grid import Cell, Maze
from webapp.search.conventions import DIRECTIONS, Conventions
from webapp.search.ranking import Ranking
from webapp.search.steps import (
    ACTION_SHIFT,
    ACTIONS,
    CELL_MASK,
    DIRECTION_SHIFT,
    SECOND,
    Action,
    Step,
)


def frozen(numbers: "array[int]") -> memoryview:
    """A view through which they cannot be changed. While it lasts, no more can be added."""
    return memoryview(numbers).toreadonly()


@dataclass(frozen=True, eq=False)
class Trace:
    maze: Maze
    conventions: Conventions
    steps: memoryview  # each packed into a number, as in steps.py
    found: tuple[tuple[int, ...], ...]  # the paths
    denies: bool  # whether it has no path to give, or says that it has none
    ranking: Ranking | None  # how its entries are keyed, if they are
    # Entries are numbered as they are pushed. These are empty where they have no keys.
    costs: Sequence[int]  # so far
    leaving: Sequence[int]  # a priority queue's entries, in the order that they leave, or would
    bounds: tuple[int, ...]  # on the key, in each round of deepening

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        cell = self.maze.cell
        for step in self.steps:
            action, direction = ACTIONS[step >> ACTION_SHIFT], step >> DIRECTION_SHIFT & 7
            yield Step(action, cell(step & CELL_MASK), direction, 1 if step & SECOND else 0)

    def action(self, step: int) -> Action:
        return ACTIONS[self.steps[step] >> ACTION_SHIFT]

    def prefix(self, length: int) -> "Trace":
        """The first steps, with no sign of what follows."""
        if length >= len(self):
            return self
        part = replace(self, steps=self.steps[:length], found=(), denies=True)
        return part.without_unpushed()

    def without_unpushed(self) -> "Trace":
        """Less the entries and the rounds that are not among its steps."""
        count = self.count("start", "push") if self.ranking else 0
        if count == len(self.costs):
            return self
        leaving = frozen(array("I", (entry for entry in self.leaving if entry < count)))
        bounds = self.bounds[: self.count("bound")]
        return replace(self, costs=self.costs[:count], leaving=leaving, bounds=bounds)

    @property
    def start(self) -> int:
        return self.maze.index(self.maze.start)

    @property
    def exit(self) -> int:
        return self.maze.index(self.maze.exit)

    @cached_property
    def walled(self) -> bytes:
        """The cost of each cell, untouched by marks."""
        return bytes(self.maze.walled())

    @property
    def paths(self) -> list[list[Cell]]:
        return [list(map(self.maze.cell, path)) for path in self.found]

    @property
    def path_length(self) -> int | None:
        """Moves in the first path."""
        return len(self.found[0]) - 1 if self.found else None

    @property
    def cost(self) -> int | None:
        return self.cost_of(self.found[0]) if self.found else None

    def cost_of(self, path: Sequence[int]) -> int:
        """Of entering each cell after the first."""
        return sum(map(self.walled.__getitem__, path[1:]))

    @property
    def truncated(self) -> bool:
        return self.action(-1).name == "cut-short"

    @property
    def pushes_and_pops(self) -> int:
        return self._per_step([action.op is not None for action in ACTIONS]).count(1)

    @property
    def peak(self) -> int:
        return max(self.sizes())

    def sizes(self) -> Iterator[int]:
        """How many entries are held after each step."""
        growth = array("b", ({"push": 1, "pop": -1, None: 0}[action.op] for action in ACTIONS))
        return accumulate(memoryview(self._per_step(growth.tobytes())).cast("b"))

    def count(self, *names: str) -> int:
        return self._named(names).count(1)

    def cells(self, *names: str) -> list[int]:
        """The cell of each step that is one of the named actions, or of every step."""
        chosen = compress(self.steps, self._named(names)) if names else self.steps
        return [step & CELL_MASK for step in chosen]

    def distinct(self, *names: str) -> int:
        """How many different cells the named actions touched."""
        return len({step & CELL_MASK for step in set(compress(self.steps, self._named(names)))})

    def changes(self) -> list[tuple[str, int]]:
        return list(self.each_change())

    def each_change(self) -> Iterator[tuple[str, int]]:
        """Each push and pop, with its cell."""
        ops = [action.op for action in ACTIONS]
        return ((op, s & CELL_MASK) for s in self.steps if (op := ops[s >> ACTION_SHIFT]))

    def step_that_pushed(self, cell: int | None, path: int) -> int:
        """The last step, counted from 1, to push a cell before that path was found."""
        latest = len(self)
        for number, step in enumerate(self.steps, 1):
            action = ACTIONS[step >> ACTION_SHIFT]
            if action.name in ("start", "push") and step & CELL_MASK == cell:
                latest = number
            elif action.mark == "path" and (path := path - 1) < 0:
                break
        return latest

    @cached_property
    def codes(self) -> bytes:
        """Each step's top byte: its action times 8, plus its direction."""
        return self.steps.cast("B")[3 if sys.byteorder == "little" else 0 :: 4].tobytes()

    @property
    def sides(self) -> bytes:
        """Each step's container."""
        tops = self.steps.cast("B")[2 if sys.byteorder == "little" else 1 :: 4].tobytes()
        return tops.translate(bytes(byte >> 7 for byte in range(256)))

    def _named(self, names: tuple[str, ...]) -> bytes:
        return self._per_step([action.name in names for action in ACTIONS])

    def _per_step(self, per_action: Sequence[int]) -> bytes:
        table = bytes(value for value in per_action for _direction in DIRECTIONS)
        return self.codes.translate(table.ljust(256, b"\0"))
