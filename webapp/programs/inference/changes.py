"""What a container is to the inference: a series of pushes and pops, of entries that hold numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.programs.inference.journal import Journal, Leaves

_SOON = 4  # steps


class Change(NamedTuple):
    step: int  # the first at which it can be seen
    entry: Leaves | None  # that is pushed. None is a pop


@dataclass
class View:
    names: list[str]
    kind: str  # stack, queue or calls
    changes: list[Change]
    objects: set[int] = field(default_factory=set)  # that it is kept in
    lost: int = 0  # changes that follow, and are at neither end
    capacity: int = 0  # of an array
    has_front: bool = False  # whether its pops are another index's moves


def settled(steps: Sequence[int], journal: Journal) -> list[int]:
    """For each change, the last step before the next."""
    following = [*steps[1:], len(journal.steps)][: len(steps)]
    return [max(step, later - 1) for step, later in zip(steps, following, strict=True)]


def entry_of(read: Callable[[int], Leaves], step: int, later: int) -> Leaves:
    """It may be filled in after it is pushed, and changed before it is popped. So it is read thrice."""
    moments = {"soon": min(later, step + _SOON), "late": later, "at once": step}
    leaves = {at: read(at) for at in set(moments.values())}
    return {(name, *path): n for name, at in moments.items() for path, n in leaves[at].items()}
