"""Everything in a program that could be a maze, or could hold its marks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.programs.inference.journal import Journal, Value, Versions

Symbol = int | str | None
Rows = list[list[Symbol]]


class Write(NamedTuple):
    step: int
    cell: Cell
    old: Symbol
    new: Symbol


@dataclass(eq=False)
class Table:
    """A list of rows. If its cells are records, it is one field of them."""

    journal: Journal
    number: int
    field: str | None = None

    @cached_property
    def names(self) -> list[str]:
        return self.journal.names(self.number)

    def rows(self, step: int) -> Rows:
        rows = self.journal.at(self.number, step)
        return [self._row(row, step) for row in rows] if isinstance(rows, list) else []

    @cached_property
    def _stride(self) -> int:
        """Of rows that are pointers into one long array."""
        a, b = _fullest(self.journal.objects[self.number])[:2]
        is_shared = isinstance(a, list) and isinstance(b, list) and a[0] == b[0] and len(a) > 1
        return b[-1] - a[-1] if is_shared else 0

    def _row(self, row: Value, step: int) -> list[Symbol]:
        cells = self.journal.at(row[0], step) if isinstance(row, list) else row
        if not isinstance(cells, list | str):
            return []
        if isinstance(row, list) and self._stride:
            cells = cells[row[-1] : row[-1] + self._stride]
        if self.field is not None:
            records = (self.journal.referent(cell, step)[1] for cell in cells)
            cells = [each.get(self.field) if isinstance(each, dict) else None for each in records]
        return [_symbol(cell) for cell in cells]

    @cached_property
    def writes(self) -> list[Write]:
        """Each change to one cell. A row that first appears has none."""
        journal, found = self.journal, []
        table = journal.objects[self.number]
        for at in range(max(map(len, table.contents))):
            states = [
                (s, c[at]) for s, c in zip(table.steps, table.contents, strict=True) if c[at:]
            ]
            values = dict(states)
            value, old = None, list[Symbol]()
            for step in sorted(values.keys() | self._steps_within([v for _s, v in states])):
                new = self._row(value := values.get(step, value), step)
                pairs = enumerate(zip(old, new, strict=False)) if new != old else ()
                found += [Write(step, (at, col), a, b) for col, (a, b) in pairs if a != b]
                old = new
        return sorted(found, key=lambda write: write.step)

    def _steps_within(self, rows: list[Value]) -> set[int]:
        numbers = (row[0] for row in rows if isinstance(row, list))
        return self.journal.changes_within(numbers, 1 if self.field is None else 2)


def _symbol(value: Value) -> Symbol:
    """A reference stands for a cell that holds something, as a predecessor does."""
    return "→" if isinstance(value, list) else int(value) if isinstance(value, bool) else value


def _fullest(versions: Versions) -> list[Value]:
    """A table's rows once they have all been made, and before they are freed."""
    contents: list[list[Value]] = versions.contents[::-1]
    return max(
        contents, key=lambda rows: (len(rows), bool(rows) and isinstance(rows[0], list | str))
    )


def tables_of(journal: Journal) -> Iterator[Table]:
    for number, versions in journal.lists():
        rows, step = _fullest(versions), len(journal.steps)
        if len(rows) < 3 or number not in journal.holders or not isinstance(rows[0], list | str):
            continue
        first = journal.at(rows[0][0], step) if isinstance(rows[0], list) else rows[0]
        if not isinstance(first, list | str):
            continue
        yield Table(journal, number)
        cell = journal.referent(first[0], step)[1] if first else None
        if isinstance(cell, dict):
            yield from (Table(journal, number, name) for name in list(cell)[:8])


@dataclass(eq=False)
class Collection:
    """A set, a dictionary's keys or a list, of cells. To be in it is to be marked."""

    journal: Journal
    number: int
    versions: Versions
    is_turned: bool  # whether the column comes first

    @cached_property
    def names(self) -> list[str]:
        return self.journal.names(self.number)

    @cached_property
    def writes(self) -> list[Write]:
        found, before = [], set[Cell]()
        known: dict[object, Cell | None] = {}
        for step, values in zip(self.versions.steps, self.versions.contents, strict=True):
            keys = [tuple(value) if isinstance(value, list) else value for value in values]
            # Elements that were moved, or not yet filled in, are at the end.
            for key in {*keys[-1:], *(key for key in keys if key not in known)}:
                known[key] = self._cell(list(key) if isinstance(key, tuple) else key, step)
            now = {cell for key in keys if (cell := known[key])}
            found += [Write(step, cell, 0, 1) for cell in sorted(now - before)]
            found += [Write(step, cell, 1, 0) for cell in sorted(before - now)]
            before = now
        return found

    def _cell(self, value: Value, step: int) -> Cell | None:
        numbers = list(self.journal.leaves(value, step).values())
        if len(numbers) < 2:
            return None
        return (numbers[1], numbers[0]) if self.is_turned else (numbers[0], numbers[1])


def collections_of(journal: Journal) -> Iterator[Collection]:
    for number, versions in journal.lists():
        lengths = set(map(len, versions.contents))
        if len(lengths) > 2 and any(
            r not in journal.fleeting for r, _ in journal.holders.get(number, [])
        ):
            yield from (Collection(journal, number, versions, each) for each in (False, True))
