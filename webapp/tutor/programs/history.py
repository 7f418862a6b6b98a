"""Whether a series of pushes and pops is a search: each cell pushed lies next to the one in hand."""

from collections import deque
from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple, get_args

from webapp.maze.grid import Cell

Change = Cell | None  # a cell that is pushed, or a pop
# Whose neighbours are pushed: the top's, so that the stack holds the path; the cell last popped; the
# next to leave, which is popped afterwards; or the latest to be pushed or popped.
Hand = Literal["top", "popped", "next", "latest"]


class Push(NamedTuple):
    cell: Cell
    parent: Cell | None
    is_turn: bool  # whether it goes back on the stack, having just been popped


class History(NamedTuple):
    hand: Hand
    has_diagonals: bool
    pushes: list[Push]
    explained: int  # how many changes come before the first that fits no search
    was_empty: bool  # at that one


def explain(changes: Sequence[Change], is_stack: bool, start: Cell | None = None) -> History:
    """The plainest account that goes furthest, of all the changes or as far as it can.

    `start` is for a program that begins with its neighbours.
    """
    hands: tuple[Hand, ...] = get_args(Hand) if is_stack else ("popped", "next")
    best = None
    for has_diagonals, hand in product((False, True), hands):
        history = follow(changes, is_stack, hand, has_diagonals, start)
        if best is None or history.explained > best.explained:
            best = history
        if best.explained == len(changes):
            break
    assert best
    return best


def follow(
    changes: Sequence[Change],
    is_stack: bool,
    hand: Hand,
    has_diagonals: bool,
    start: Cell | None = None,
    goes_on: bool = False,
) -> History:
    """With `goes_on`, a push that does not fit is kept, with no parent."""
    held, pushes = deque[Cell](), list[Push]()
    popped, in_hand, has_just_popped = None, start, False
    for at, cell in enumerate(changes):
        if cell is None and not held:
            return History(hand, has_diagonals, pushes, at, True)
        if cell is None:
            popped, has_just_popped = held.pop() if is_stack else held.popleft(), True
            in_hand = popped if hand in ("popped", "latest") else None
            continue
        is_turn = is_stack and cell == popped and (has_just_popped or hand == "popped")
        if hand == "top" or (hand == "next" and not (in_hand and is_near(cell, in_hand, True))):
            in_hand = held[-1 if is_stack else 0] if held else start
        fits = is_turn or (in_hand is not None and is_near(cell, in_hand, has_diagonals))
        fits = fits and (is_turn or cell != in_hand or len(pushes) < 2)  # the start may go in twice
        if pushes and not fits and not goes_on:
            return History(hand, has_diagonals, pushes, at, not held)
        pushes.append(Push(cell, in_hand if fits and not is_turn else None, is_turn))
        held.append(cell)
        in_hand, has_just_popped = cell if hand == "latest" else in_hand, False
    return History(hand, has_diagonals, pushes, len(changes), not held)


def is_near(cell: Cell, other: Cell, has_diagonals: bool) -> bool:
    down, across = abs(cell[0] - other[0]), abs(cell[1] - other[1])
    return max(down, across) <= 1 if has_diagonals else down + across <= 1
