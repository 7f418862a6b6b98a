"""The views whose entries, read as cells in some way, are a search."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations, product

from webapp.maze.grid import Cell
from webapp.programs.inference.changes import View
from webapp.programs.inference.journal import Leaves, Path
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
    start: Cell
    is_turned: bool  # whether it reads two numbers in the other order than the program keeps them

    @cached_property
    def cells(self) -> set[Cell]:
        return {push.cell for push in self.history.pushes}

    @cached_property
    def expanded(self) -> set[Cell]:
        """Those from which another was pushed. A program may push a wall, but never goes on from one."""
        return {p.parent for p in self.history.pushes if p.parent and p.parent != p.cell}

    @cached_property
    def forks(self) -> bool:
        """Whether two cells are pushed from one that was itself pushed before."""
        pushes, cells = self.history.pushes, [push.cell for push in self.history.pushes[:1]]
        moves = {(p.parent, p.cell) for p in pushes if p.parent and p.cell != p.parent}
        parents = [parent for parent, _cell in moves if parent != self.start or parent in cells]
        return len(set(parents)) < len(parents)

    @cached_property
    def branches(self) -> bool:
        """Whether it pushes again after a pop. What does not may be only a path, kept to be printed."""
        return None in self.changes and any(self.changes[self.changes.index(None) :])


def searches_in(view: View, widths: set[int], starts: Iterable[Cell | None]) -> Iterator[Search]:
    """`widths` are those of the program's tables, for a cell that is kept as one number.

    `starts` are for a program that never pushes its own. With None, it is the first cell pushed.
    """
    seen, is_stack = set(), view.kind != "queue"
    for (read, is_turned), start in product(_readers(view, widths), starts):
        opening = [_read(read, change.entry) for change in view.changes[:_OPENING]]
        if not opening[0] or (start and not history.is_near(opening[0], start, True)):
            continue
        if history.explain(opening, is_stack, start).explained < min(len(opening), 5):
            continue
        changes = [_read(read, change.entry) for change in view.changes]
        told = history.explain(changes, is_stack, start)
        left = sum(map(bool, changes[told.explained :])) + view.lost
        steps = [change.step for change in view.changes[: told.explained]]
        search = Search(view, steps, changes[: len(steps)], told, start or opening[0], is_turned)
        if _is_whole(search, left) and (key := (search.start, *search.changes)) not in seen:
            seen.add(key)
            yield search


def _is_whole(search: Search, left: int) -> bool:
    """`left` pushes fit no search. They may be of a second one, or of the printing."""
    pushes = search.history.pushes
    if search.view.kind == "calls" and search.history.hand != "top":
        return False
    if search.view.has_front and not search.forks:
        return False  # along one corridor, any count of steps would pass for a front
    is_done = 5 * left <= len(pushes) or (search.history.was_empty and len(pushes) > 4)
    return is_done and len(search.cells) > 1


def _read(read: Reader, entry: Leaves | None) -> Cell | None:
    try:
        return None if entry is None else read(entry)
    except KeyError:
        return _NOWHERE


def _readers(view: View, widths: set[int]) -> Iterator[tuple[Reader, bool]]:
    """Two numbers that stand together, the nearest the surface first; or one, by a width."""
    paths = sorted(view.changes[0].entry or {}, key=len)[:60]
    for a, b in permutations(range(len(paths)), 2):
        if paths[a][:-1] == paths[b][:-1]:
            yield partial(_pair, paths[a], paths[b]), a > b
    for path in paths[:8]:
        yield from ((partial(_by_width, path, width), False) for width in sorted(widths))


def _pair(row: Path, col: Path, entry: Leaves) -> Cell:
    return entry[row], entry[col]


def _by_width(path: Path, width: int, entry: Leaves) -> Cell:
    return divmod(entry[path], width)
