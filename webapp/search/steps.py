"""What a search can do.

A step is one `Action` on one cell, and stands for the one or two events (push, pop, mark) that a
lecturer would say in one breath. It is stored as one integer, `ACTION + cell`, so that a
million-cell search stays small and quick. From the top bit down, that holds the action (5 bits),
a direction (3), which container (1), and the cell (23).
"""

from typing import Literal, NamedTuple

from webapp.maze.grid import Cell

ACTION_SHIFT = 27
DIRECTION_SHIFT = 24
SECOND = 1 << 23  # added to a step that concerns a solver's second container
CELL_MASK = SECOND - 1

Op = Literal["push", "pop"]
Mark = Literal["visited", "dead-end", "path", "unmarked"]


class Action(NamedTuple):
    """`name` tags the listing's line for the push or pop, and `name.mark` the line for the mark."""

    name: str
    op: Op | None
    mark: Mark | None


class Step(NamedTuple):
    action: Action
    cell: Cell
    direction: int  # of the move to a neighbour, and the frame's new one for a turn
    side: int  # which container, from 0


ACTIONS: list[Action] = []


def _action(name: str, op: Op | None = None, mark: Mark | None = None) -> int:
    ACTIONS.append(Action(name, op, mark))
    return (len(ACTIONS) - 1) << ACTION_SHIFT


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
MEET = _action("meet")  # a neighbour that the other side has marked
BOUND = _action("bound")  # a round of deepening begins
CUT_OFF = _action("cut-off")  # a neighbour past the bound


def action_of(step: int) -> int:
    return step >> ACTION_SHIFT << ACTION_SHIFT


def cell_of(step: int) -> int:
    return step & CELL_MASK
