"""Containers that are an array with an index, or with two."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from webapp.programs.inference.changes import Change, View, entry_of, settled
from webapp.programs.inference.journal import Journal, Leaves, Value

_LEAST_RING = 3
_NEAR = 10  # steps


class Count(NamedTuple):
    """A spell in which an index moves one at a time."""

    first: int  # value
    moves: list[tuple[int, int]]  # the step of each, and the value after it
    array: int | None  # that it points into, if it is a pointer


def counts_in(history: list[tuple[int, Value]]) -> list[Count]:
    """Its first two long spells, from about 0. A circular queue's index also goes back to 0."""
    spells: list[Count] = []
    for (_step, old), (step, new) in pairwise(history):
        before, after = _index(old), _index(new)
        if before is None or after is None:
            continue
        goes_on = spells and spells[-1].moves[-1] == (_step, before)
        if goes_on and (abs(after - before) == 1 or _has_wrapped(spells[-1], after)):
            spells[-1].moves.append((step, after))
        elif after == before + 1 and -1 <= before <= 2:
            spells.append(Count(before, [(step, after)], new[0] if isinstance(new, list) else None))
    longest = max((len(spell.moves) for spell in spells), default=0)
    return [spell for spell in spells if 4 * len(spell.moves) >= longest][:2]


def _index(value: Value) -> int | None:
    index = value[1] if isinstance(value, list) and len(value) > 1 else value
    return index if isinstance(index, int) and not isinstance(index, bool) else None


def _has_wrapped(count: Count, value: int) -> bool:
    recent = [count.first, *(each for _step, each in count.moves[-2:])][-2:]
    return value == 0 and recent[1] == recent[0] + 1 >= _LEAST_RING - 1


def _moves(count: Count, capacity: int) -> Iterator[tuple[int, int]]:
    """As if the array had no end. An index may go past a ring's before it is set back."""
    value = total = count.first
    for step, new in count.moves:
        if abs(new - value) != 1 and capacity not in (value, value + 1):
            return
        if abs(new - value) == 1 or value + 1 == capacity:
            total += -1 if new == value - 1 else 1
            yield step, total
        value = new


def arrays(journal: Journal, counts: list[Count]) -> Iterator[View]:
    """An array with an index. Arrays of numbers that are as long as each other go together."""
    bundles: dict[object, list[int]] = {}
    for number, versions in journal.lists():
        last, holders = versions.contents[-1], journal.holders.get(number, [])
        is_lasting = any(record not in journal.fleeting for record, _name in holders)
        if len(last) > 2 and len(versions.contents[0]) == len(last) and is_lasting:
            is_plain = all(isinstance(value, int) for value in last)
            bundles.setdefault((len(last),) if is_plain else number, []).append(number)
    for bundle in bundles.values():
        # A table of directions may be as long as a small container, but is never written again.
        bundle = [a for a in bundle if len(journal.objects[a].steps) > 2] or bundle
        writes = sorted(journal.changes_within(bundle[:8], 3))
        for count in counts:
            if count.array in (None, *bundle) and _is_written(count, writes):
                for offset, is_loaded in product((0, 1), (False, True)):
                    yield from _indexed(journal, count, bundle[:8], offset, is_loaded)


def _is_written(count: Count, writes: list[int]) -> bool:
    """Whether an array changes just as the index first moves. Most never do, which is quick to see."""
    steps = [step for step, _value in count.moves[:6]]
    near = (bisect_left(writes, step + _NEAR) - bisect_left(writes, step - _NEAR) for step in steps)
    return 3 * sum(map(bool, near)) >= len(steps)


def _indexed(
    journal: Journal, count: Count, bundle: list[int], offset: int, is_loaded: bool
) -> Iterator[View]:
    """`offset` is 1 if the index is of the newest entry. That may be in place before it first moves."""
    capacity = len(journal.objects[bundle[0]].contents[-1])
    read, moves = partial(_read, journal, bundle), list(_moves(count, capacity))
    value = count.first - is_loaded
    if value + offset < 0:
        return
    if is_loaded:
        moves.insert(0, (_loading(partial(read, value + offset), moves[0][0]), count.first))
    changes, written, before = [], 0, 0
    for (step, new), later in zip(moves, settled([s for s, _ in moves], journal), strict=True):
        slot = partial(read, value + offset)
        written += new > value and slot(later if offset else step) != slot(before)
        changes.append(Change(step, entry_of(slot, step, later) if new > value else None))
        value, before = new, step - 1
        if len(changes) == 12 and written < 3:
            return
    if 4 * written >= sum(change.entry is not None for change in changes) > 1:
        used = [a for a in bundle if journal.objects[a].steps[-1] >= moves[0][0]] or bundle
        names = [", ".join(sorted(journal.names(array)[0] for array in used))]
        names += [name for array in used for name in journal.names(array)]
        yield View(names, "stack", changes, set(used), capacity=capacity)


def _read(journal: Journal, bundle: list[int], index: int, step: int) -> Leaves:
    found: Leaves = {}
    for at, contents in enumerate(journal.at(array, step) for array in bundle):
        if isinstance(contents, list) and contents:
            found |= journal.leaves(contents[index % len(contents)], step, (at,))
    return found


def _loading(read: Callable[[int], Leaves], before: int) -> int:
    """The step at which the first entry was written, if that was not long before."""
    loaded, steps = read(before - 1), range(before - 1, max(0, before - 5 * _NEAR), -1)
    return next((step for step in steps if read(step - 1) != loaded), max(0, before - 5 * _NEAR))


def with_fronts(view: View, counts: list[Count]) -> Iterator[View]:
    """What only grows is a queue, if another index follows on behind."""
    pushes = list(takewhile(lambda change: change.entry is not None, view.changes))
    if view.kind != "stack" or len(pushes) < 3:
        return
    for count in counts:
        moves = pairwise([(0, count.first), *_moves(count, view.capacity)])
        onward = takewhile(lambda pair: pair[0][1] < pair[1][1], moves)
        pops = [Change(step, None) for _old, (step, _new) in onward if step > pushes[0].step]
        if pops and pops[0].step < pushes[-1].step:
            changes = sorted(pops + pushes, key=lambda change: change.step)
            yield replace(view, kind="queue", changes=changes, has_front=True)
