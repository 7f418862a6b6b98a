"""The views whose entries, read as cells in some way, are a search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations

from webapp.maze.grid import Cell
from webapp.programs.inference.journal import Leaves, Path
from webapp.programs.inference.views import View
from webapp.tutor.programs import history

_OPENING = 12  # changes, by which most readings have failed
_NOWHERE = -99, -99

Reader = Callable[[Leaves], Cell]


@dataclass(eq=False)
class Search:
    view: View
    steps: list[int]
    changes: list[history.Change]
    history: history.History
    is_turned: bool  # whether it reads two numbers in the other order than the program keeps them

    @cached_property
    def cells(self) -> set[Cell]:
        return {push.cell for push in self.history.pushes}

    @cached_property
    def expanded(self) -> set[Cell]:
        """Those from which another was pushed. A program may push a wall, but never goes on from one."""
        return {p.parent for p in self.history.pushes if p.parent and p.parent != p.cell}

    @property
    def first(self) -> Cell:
        return self.history.pushes[0].cell

    @cached_property
    def branches(self) -> bool:
        """Whether it pushes again after a pop. What does not may be only a path, kept to be printed."""
        return None in self.changes and any(self.changes[self.changes.index(None) :])


def searches_in(view: View, widths: set[int], start: Cell | None) -> Iterator[Search]:
    """`widths` are those of the program's tables, for a cell that is kept as one number."""
    seen, is_stack = set(), view.kind != "queue"
    for read, is_turned in _readers(view, widths):
        opening = [_read(read, change.entry) for change in view.changes[:_OPENING]]
        if history.explain(opening, is_stack, start).explained < min(len(opening), 5):
            continue
        changes = [_read(read, change.entry) for change in view.changes]
        told = history.explain(changes, is_stack, start)
        left = sum(map(bool, changes[told.explained :])) + view.lost
        # What it is used for after the search, or in a second one, does not matter.
        is_whole = 5 * left <= len(told.pushes) or (told.was_empty and len(told.pushes) > 4)
        changes = changes[: told.explained]
        search = Search(
            view, [c.step for c in view.changes][: len(changes)], changes, told, is_turned
        )
        parents = [push.parent for push in told.pushes]
        if view.needs_siblings and len(set(parents)) == len(parents):
            continue
        if is_whole and len(search.cells) > 1 and tuple(changes) not in seen:
            seen.add(tuple(changes))
            yield search


def _read(read: Reader, entry: Leaves | None) -> Cell | None:
    try:
        return None if entry is None else read(entry)
    except KeyError:
        return _NOWHERE


def _readers(view: View, widths: set[int]) -> Iterator[tuple[Reader, bool]]:
    """Two numbers that stand together, the nearest the surface first; or one, by a width."""
    entries = [change.entry for change in view.changes[:_OPENING] if change.entry is not None]
    paths = sorted(entries[0], key=len)[:40]
    for a, b in permutations(range(len(paths)), 2):
        if paths[a][:-1] == paths[b][:-1]:
            yield partial(_pair, paths[a], paths[b]), a > b
    for path in paths[:8]:
        yield from ((partial(_by_width, path, width), False) for width in sorted(widths))


def _pair(row: Path, col: Path, entry: Leaves) -> Cell:
    return entry[row], entry[col]


def _by_width(path: Path, width: int, entry: Leaves) -> Cell:
    return divmod(entry[path], width)
