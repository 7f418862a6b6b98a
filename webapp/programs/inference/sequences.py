"""Containers that grow and shrink: a list, or a chain of nodes."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from webapp.programs.inference.changes import Change, View, entry_of, settled
from webapp.programs.inference.journal import Journal, Slot, Value

_LONGEST_CHAIN = 5000

States = list[tuple[int, list[Value]]]  # the entries from each step on


def lists(journal: Journal) -> Iterator[View]:
    for number, versions in journal.lists():
        if len(set(map(len, versions.contents))) > 1 and len(versions.steps) > 2:
            states = list(zip(versions.steps, versions.contents, strict=True))
            yield from _by_ends(journal, states, journal.names(number), {number})


def chains(journal: Journal, slots: list[Slot]) -> Iterator[View]:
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
                yield from _by_ends(
                    journal, _steady(list(states)), [journal.name_in(record, name)], set()
                )


def _fields(journal: Journal, number: int) -> tuple[str, ...]:
    versions = journal.objects.get(number)
    is_record = versions and isinstance(versions.contents[-1], dict) and number not in journal.roots
    return tuple(versions.contents[-1]) if versions and is_record else ()


def _links(journal: Journal) -> dict[tuple[str, ...], dict[str, set[int]]]:
    """For each shape of record: its fields that lead to another like it, and when those change."""
    changes: dict[tuple[tuple[str, ...], str], set[int]] = {}
    linking = set()
    for number, versions in journal.objects.items():
        shape, before = _fields(journal, number), dict[str, Value]()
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


def _steady(states: States) -> States:
    """A node that is freed before it is unlinked cuts its chain short, for a line or two."""
    around = zip(states[:1] + states, states, states[1:] + states[-1:], strict=False)
    return [
        (step, nodes)
        for (_, before), (step, nodes), (later, after) in around
        if not (later - step < 3 and nodes == before[:1] != before and after == before[1:])
    ]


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
    journal: Journal, states: States, names: list[str], objects: set[int]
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
    lasts = settled([step for step, _value, _is_push in ends.changes], journal)
    changes = [
        Change(step, entry_of(partial(journal.leaves, value), step, later) if is_push else None)
        for (step, value, is_push), later in zip(ends.changes, lasts, strict=True)
    ]
    # Until it is set up, a chain's variable may lead to whatever the memory held.
    may_be_junk = not objects and len(changes) > 4 and changes[1].entry is None
    for kind, skipped in product(ends.kinds, (0, 2) if may_be_junk else (0,)):
        if len(changes) > 1:
            yield View(names, kind, changes[skipped:], objects, lost)
