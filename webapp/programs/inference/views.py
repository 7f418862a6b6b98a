"""Everything in a program that could be a container: whatever changes at one end at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import NamedTuple

from webapp.programs.inference.journal import Call, Journal, Leaves, Value

_LONGEST_CHAIN = 5000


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
    needs_siblings: bool = (
        False  # since along one corridor, any count of steps would pass for a front
    )

    @property
    def pops(self) -> int:
        return sum(change.entry is None for change in self.changes)


class Count(NamedTuple):
    """A spell in which an index moves one at a time."""

    first: int  # value
    moves: list[tuple[int, int]]  # the step of each, and the value after it
    array: int | None  # that it points into, if it is a pointer


def views_of(journal: Journal) -> Iterator[View]:
    slots = list(journal.slots())
    counts = [count for _record, _name, history in slots for count in _counts(history)]
    yield from _calls(journal)
    for view in (*_lists(journal), *_held(journal, slots), *_arrays(journal, counts)):
        yield view
        yield from _with_fronts(view, counts)


def _calls(journal: Journal) -> Iterator[View]:
    by_name: dict[str, list[Call]] = {}
    for call in journal.calls:
        by_name.setdefault(call.name, []).append(call)
    for name, calls in by_name.items():
        if all(a.last < b.first for a, b in pairwise(calls)):
            continue  # it never calls itself
        pushes = [Change(c.first, journal.leaves([c.number], c.first)) for c in calls]
        pops = [Change(call.last + 1, None) for call in calls if call.has_returned]
        yield View([name], "calls", sorted(pops + pushes, key=lambda change: change.step))


def _lists(journal: Journal) -> Iterator[View]:
    for number, versions in journal.lists():
        if len(set(map(len, versions.contents))) > 1 and len(versions.steps) > 2:
            states = list(zip(versions.steps, versions.contents, strict=True))
            yield from _by_ends(journal, states, journal.names(number), {number})


def _held(
    journal: Journal, slots: list[tuple[int, str, list[tuple[int, Value]]]]
) -> Iterator[View]:
    """Chains of nodes. The variable that leads to one may never change, as with a head node."""
    links = _links(journal)
    histories = {(record, name): history for record, name, history in slots}
    for node, holders in journal.holders.items() if links else ():
        for record, name in holders if _fields(journal, node) in links else ():
            if _fields(journal, record) not in links and record not in journal.fleeting:
                histories.setdefault((record, name), [(journal.objects[node].steps[0], [node])])
    for (record, name), history in histories.items():
        shapes = {_fields(journal, journal.referent(value, step)[0]) for step, value in history}
        for shape in shapes & links.keys():
            for link, skipped in product(links[shape], (0, 1)):
                states = _chain_states(journal, history, link, links[shape][link], skipped)
                yield from _by_ends(journal, states, [journal.name_in(record, name)], set())


def _fields(journal: Journal, number: int) -> tuple[str, ...]:
    versions = journal.objects.get(number)
    is_record = versions and isinstance(versions.contents[-1], dict) and number not in journal.roots
    return tuple(versions.contents[-1]) if versions and is_record else ()


def _links(journal: Journal) -> dict[tuple[str, ...], dict[str, set[int]]]:
    """For each shape of record: its fields that lead to another like it, and when those change."""
    changes: dict[tuple[tuple[str, ...], str], set[int]] = {}
    linking = set()
    for number, versions in journal.objects.items():
        shape, before = _fields(journal, number), {}
        for step, contents in zip(versions.steps, versions.contents, strict=True) if shape else ():
            for name, value in contents.items():
                if value != before.get(name) and not isinstance(value, int | str):
                    changes.setdefault((shape, name), set()).add(step)
                    if _fields(journal, journal.referent(value, step)[0]) == shape:
                        linking.add((shape, name))
            before = contents
    links: dict[tuple[str, ...], dict[str, set[int]]] = {}
    for shape, name in sorted(linking):
        links.setdefault(shape, {})[name] = changes[shape, name]
    return links


def _chain_states(
    journal: Journal, history: list[tuple[int, Value]], link: str, changes: set[int], skipped: int
) -> Iterator[tuple[int, list[Value]]]:
    heads, head = dict(history), None
    for step in sorted(heads.keys() | {step for step in changes if step > history[0][0]}):
        value = head = heads.get(step, head)
        nodes: dict[int, Value] = {}
        while len(nodes) < _LONGEST_CHAIN:
            number, node = journal.referent(value, step)
            if not isinstance(node, dict) or number in nodes:
                break
            nodes[number], value = [number], node.get(link)
        yield step, list(nodes.values())[skipped:]


class _Ends:
    """Follows a sequence through its states, for as long as it changes only at its ends."""

    def __init__(self, journal: Journal, is_chain: bool) -> None:
        self.journal, self.is_chain = journal, is_chain
        self.changes: list[tuple[int, Value, bool]] = []  # the step, the entry, and whether pushed
        self.sides: dict[bool, set[str]] = {True: {"front", "back"}, False: {"front", "back"}}

    def follow(self, step: int, old: list[Value], new: list[Value]) -> bool:
        is_push, count = len(new) > len(old), abs(len(new) - len(old))
        longer, shorter = ((new, step), (old, step - 1))[:: 1 if is_push else -1]
        sides = {
            side
            for side, offset in (("back", 0), ("front", count))
            if all(self._is_same(longer, offset + at, shorter, at) for at in _samples(shorter[0]))
        }
        if not self.sides[is_push] & sides:
            return False
        self.sides[is_push] &= sides
        added = new[len(old) :] if "back" in self.sides[True] else new[:count][::-1]
        self.changes += [(step, value, is_push) for value in (added if is_push else [None] * count)]
        return True

    def _is_same(
        self, a: tuple[list[Value], int], at: int, b: tuple[list[Value], int], other: int
    ) -> bool:
        """By what they hold, since a vector's elements stay where they are and take each other's."""
        if self.is_chain:
            return bool(a[0][at] == b[0][other])
        first, second = (
            self.journal.leaves(values[place], step, (0,))
            for (values, step), place in ((a, at), (b, other))
        )
        return first == second

    @property
    def kinds(self) -> list[str]:
        pushes, pops = self.sides[True], self.sides[False]
        is_queue = any(a != b for a, b in product(pushes, pops))
        return ["stack"] * bool(pushes & pops) + ["queue"] * is_queue


def _samples(values: list[Value]) -> set[int]:
    last = len(values) - 1
    return {0, min(1, last), last // 2, max(0, last - 1), last} if values else set()


def _by_ends(
    journal: Journal,
    states: Iterator[tuple[int, list[Value]]] | list[tuple[int, list[Value]]],
    names: list[str],
    objects: set[int],
) -> Iterator[View]:
    ends, old, lost = _Ends(journal, not objects), list[Value](), 0
    for step, new in states:
        if len(new) == len(old) or (not ends.changes and len(new) > 1):
            old = new if ends.changes else old  # or it is not yet set up
        elif not new and len(old) > 1:
            break  # it is cleared, or destroyed
        elif lost or not ends.follow(step, old, new):
            lost, old = lost + 1, new
            if lost > max(20, len(ends.changes)):
                break
        else:
            old = new
    settled = _settled([step for step, _value, _is_push in ends.changes], journal)
    changes = [
        Change(step, _entry(journal, value, step, later) if is_push else None)
        for (step, value, is_push), later in zip(ends.changes, settled, strict=True)
    ]
    if len(changes) > 1:
        yield from (View(names, kind, changes, objects, lost) for kind in ends.kinds)


def _settled(steps: Sequence[int], journal: Journal) -> list[int]:
    """An entry may be filled in after it is pushed, so it is read just before the next change."""
    following = [*steps[1:], len(journal.steps)][: len(steps)]
    return [max(step, later - 1) for step, later in zip(steps, following, strict=True)]


def _entry(journal: Journal, value: Value, step: int, later: int) -> Leaves:
    """Both as it was pushed, and as it had settled."""
    early = journal.leaves(value, step)
    late = journal.leaves(value, later)
    return {("late", *path): n for path, n in late.items()} | {
        ("", *p): n for p, n in early.items()
    }


def _counts(history: list[tuple[int, Value]]) -> list[Count]:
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
    recent = [each for _step, each in count.moves[-8:]]
    return value == 0 and len(recent) == 8 and recent == list(range(recent[0], recent[0] + 8))


def _arrays(journal: Journal, counts: list[Count]) -> Iterator[View]:
    """An array with an index. Arrays of numbers that are as long as each other go together."""
    bundles: dict[object, list[int]] = {}
    for number, versions in journal.lists():
        last = versions.contents[-1]
        if len(last) > 2 and len(versions.contents[0]) == len(last) and number in journal.holders:
            is_plain = all(isinstance(value, int) for value in last)
            bundles.setdefault((len(last),) if is_plain else number, []).append(number)
    for count, bundle in product(counts, bundles.values()):
        if count.array in (None, *bundle):
            for offset, is_loaded in product((0, 1), (False, True)):
                yield from _indexed(journal, count, bundle[:8], offset, is_loaded)


def _indexed(
    journal: Journal, count: Count, arrays: list[int], offset: int, is_loaded: bool
) -> Iterator[View]:
    """`offset` is 1 if the index is of the newest entry. That may be in place before it first moves."""

    def read(index: int, step: int) -> Leaves:
        found: Leaves = {}
        for at, contents in enumerate(journal.at(array, step) for array in arrays):
            if isinstance(contents, list) and 0 <= index < len(contents):
                found |= journal.leaves(contents[index], step, (at,))
        return found

    moves, value = count.moves, count.first
    if is_loaded:
        moves, value = [(_loading(read, value - 1 + offset, moves[0][0]), value), *moves], value - 1
    steps = [step for step, _value in moves]
    changes, written, before = [], 0, 0
    for (step, new), later in zip(moves, _settled(steps, journal), strict=True):
        index = new if offset else value
        entry = read(index, later) if new != value - 1 else None
        written += entry is not None and entry != read(index, before)
        changes.append(Change(step, entry))
        value, before = new, step - 1
        if (len(changes) == 12 and written < 3) or entry == {}:
            return
    if 4 * written >= sum(change.entry is not None for change in changes) > 1:
        used = [a for a in arrays if journal.objects[a].steps[-1] >= steps[0]] or arrays
        names = [", ".join(sorted(journal.names(array)[0] for array in used))]
        names += [name for array in used for name in journal.names(array)]
        yield View(names, "stack", changes, set(used))


def _loading(read: Callable[[int, int], Leaves], index: int, before: int) -> int:
    """The step at which the first entry was written, if that was not long before."""
    loaded = read(index, before - 1)
    steps = range(before - 1, max(0, before - 200), -1)
    return next((step for step in steps if read(index, step - 1) != loaded), max(0, before - 200))


def _with_fronts(view: View, counts: list[Count]) -> Iterator[View]:
    """What only grows is a queue, if another index follows on behind."""
    if view.pops or view.kind != "stack" or len(view.changes) < 3:
        return
    first, last = view.changes[0].step, view.changes[-1].step
    for count in counts:
        values = [count.first, *(value for _step, value in count.moves)]
        pops = [Change(step, None) for step, _value in count.moves if step > first]
        is_onward = all(b != a - 1 for a, b in pairwise(values))
        if is_onward and pops and pops[0].step < last and len(pops) <= len(view.changes):
            changes = sorted(pops + view.changes, key=lambda change: change.step)
            yield replace(view, kind="queue", changes=changes, needs_siblings=True)
