"""Try every search against every table. Take one account if it stands alone, and otherwise ask."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.programs.inference.boards import Board, board_of
from webapp.programs.inference.changes import View
from webapp.programs.inference.grids import Table, collections_of, tables_of
from webapp.programs.inference.journal import Journal, is_called
from webapp.programs.inference.marks import (
    Marks,
    Store,
    marks_in,
    unpushed_starts,
    was_searched_before,
)
from webapp.programs.inference.searches import Search, searches_in
from webapp.programs.inference.views import views_of
from webapp.words import InputError


class Hints(NamedTuple):
    """What the user has said outright."""

    maze: str | None = None
    container: str | None = None
    start: Cell | None = None
    exit: Cell | None = None
    size: tuple[int, int] | None = None


class Account(NamedTuple):
    search: Search
    board: Board
    marks: Marks | None

    @property
    def name(self) -> str:
        return next(iter(self.search.view.names), "?")

    @property
    def merit(self) -> tuple[object, ...]:
        """Marks that bear it out; the most cells; the plainest; recursion, which may keep a list of its path too."""
        search, is_calls = self.search, self.search.view.kind == "calls"
        extent = len(search.expanded), len(search.cells), not search.history.has_diagonals
        # A recursion goes on from every open cell but the last. A container seldom takes walls.
        idle = sum(
            bool(self.board.grid.cost(cell)) == is_calls for cell in search.cells - search.expanded
        )
        marks = self.marks.shared if self.marks else 0
        return marks > 2, extent, is_calls, search.branches, marks, -idle, not search.is_turned


def choose(journal: Journal, hints: Hints) -> Account:
    tables = list(tables_of(journal))
    views = [
        view for view in views_of(journal) if is_called([*view.names, view.kind], hints.container)
    ]
    widths = {len(rows[0]) for t in tables if (rows := t.rows(len(journal.steps))) and rows[0]}
    stores: list[Store] = [*tables, *collections_of(journal)]
    searches = [s for v in views for s in searches_in(v, widths, _starts(v, stores, hints))]
    if not searches:
        raise _no_search(hints)
    named = [table for table in tables if is_called(table.names, hints.maze)]
    accounts = [each for search in searches for each in _accounts(search, named, stores, hints)]
    if not accounts:
        raise _no_maze(named, hints)
    straight = [a.search.cells for a in accounts if not a.search.history.has_diagonals]
    accounts = [
        a for a in accounts if not (a.search.history.has_diagonals and a.search.cells in straight)
    ]
    return _of_one_kind(_only(accounts), accounts, hints)


def _starts(view: View, stores: list[Store], hints: Hints) -> list[Cell | None]:
    if hints.start or view.kind == "calls":
        return [hints.start]
    others = (store for store in stores if store.number not in view.objects)
    return [None, *unpushed_starts(others, view.changes[0].step)]


def _accounts(
    search: Search, tables: list[Table], stores: list[Store], hints: Hints
) -> Iterator[Account]:
    others = [store for store in stores if store.number not in search.view.objects]
    boards = [
        board
        for table in tables
        if table.number not in search.view.objects
        and (board := board_of(table, search, hints.size, bool(hints.maze)))
    ]
    if not boards or (not search.branches and was_searched_before(search, others)):
        return
    fitting = [
        m for store in others if 2 * (m := marks_in(store, search)).shared >= len(search.expanded)
    ]
    marks = max(fitting, key=lambda each: each.shared - each.strays, default=None)
    if marks and 4 * marks.strays > marks.shared:
        return  # the program has been where this container has not
    if hints.container or _is_convincing(search, marks, tables[0].journal.ended == "finished"):
        yield from (Account(search, board, marks) for board in boards)


def _is_convincing(search: Search, marks: Marks | None, has_finished: bool) -> bool:
    """Any two small numbers that go up and down look like a short search, or like the start of one."""
    if search.history.has_diagonals and not (has_finished or search.branches):
        return False  # a queue's entries, too, often lie corner to corner
    if marks and len(search.expanded) > 2 and marks.shared > (2 if has_finished else 5):
        return True
    is_runaway = len(search.history.pushes) - search.changes.count(None) > 5 * len(search.cells)
    return is_runaway or (search.branches and len(search.expanded) > (5 if has_finished else 15))


def _only(accounts: list[Account]) -> Account:
    """What goes on at the same time as the best is a part of it."""
    ranked = sorted(accounts, key=lambda account: account.merit, reverse=True)
    separate: list[Account] = []
    for account in ranked:
        if not any(_is_part(account.search, other.search) for other in separate):
            separate.append(account)
    separate.sort(key=lambda account: account.search.steps[0])
    if len(names := dict.fromkeys(account.name for account in separate)) > 1:
        raise InputError(
            f"This program searches more than once, with {' and with '.join(names)}. "
            "Choose one with --container NAME."
        )
    best = separate[0]
    rivals = {a.board.grid: a.board.table.names[0] for a in ranked[::-1] if a.search is best.search}
    if len(rivals) > 1:
        raise InputError(
            f"The maze could be {' or '.join(rivals.values())}. Choose one with --maze NAME."
        )
    if not best.board.is_size_known:
        raise InputError(
            f"The maze fills only a part of {best.board.table.names[0]}, and the run does not show "
            "how much. Give that with --size ROWSxCOLS, counting from row and column 0."
        )
    return best


def _of_one_kind(best: Account, accounts: list[Account], hints: Hints) -> Account:
    """Until a search comes to a fork, a stack and a queue may give the same run."""
    if best.search.forks or best.search.view.kind == "calls":
        return best
    ranked = sorted(accounts, key=lambda account: account.merit)
    alike = (
        a for a in ranked if (a.search.cells, a.board.grid) == (best.search.cells, best.board.grid)
    )
    kinds = {a.search.view.kind: a for a in alike if a.search.view.kind != "calls"}
    if len(kinds) > 1 and hints.container not in kinds:
        raise InputError(
            f"The run does not show whether {best.name} is a stack or a queue. "
            "Say which, with --container stack or --container queue."
        )
    return kinds[hints.container] if hints.container and len(kinds) > 1 else best


def _is_part(search: Search, other: Search) -> bool:
    overlaps = search.steps[0] <= other.steps[-1] and other.steps[0] <= search.steps[-1]
    return overlaps or not search.branches or 4 * len(search.cells) < len(other.cells)


def _no_search(hints: Hints) -> InputError:
    subject = (
        f"Nothing called {hints.container} is" if hints.container else "Nothing in this run is"
    )
    return InputError(
        f"{subject} a stack, a queue or a recursion that goes from cell to neighbouring cell. "
        "A priority queue cannot be watched. If the program never pushes its start, give --start R,C."
    )


def _no_maze(tables: list[Table], hints: Hints) -> InputError:
    if hints.maze and not tables:
        return InputError(f"The program has no table called {hints.maze}.")
    names = ", ".join(dict.fromkeys(table.names[0] for table in tables))
    words = [
        "No container and table in this run are sure to be a search and its maze.",
        not hints.container and "Name its stack, queue or recursion with --container NAME.",
        not hints.maze and names and f"If the maze is one of {names}, add --maze NAME.",
        "The maze must be a table of walls and open cells, and a priority queue cannot be watched.",
    ]
    return InputError(" ".join(each for each in words if isinstance(each, str) and each))
