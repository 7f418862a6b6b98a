"""Everything in a program that could be a container."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

from webapp.programs.inference import indexes, sequences
from webapp.programs.inference.changes import Change, View, entry_of, settled
from webapp.programs.inference.journal import Call, Journal

_MOST_COUNTS = 40


def views_of(journal: Journal) -> Iterator[View]:
    slots = list(journal.slots())
    counts = [count for _record, _name, history in slots for count in indexes.counts_in(history)]
    counts = sorted(counts, key=lambda count: -len(count.moves))[:_MOST_COUNTS]
    lists, chains = list(sequences.lists(journal)), sequences.chains(journal, slots)
    yield from _calls(journal)
    for view in (*lists, *_in_pairs(lists), *chains, *indexes.arrays(journal, counts)):
        yield view
        yield from indexes.with_fronts(view, counts)


def _calls(journal: Journal) -> Iterator[View]:
    by_function: dict[tuple[str, int], list[Call]] = {}
    for call in journal.calls:  # overloads have one name, but not one first line
        by_function.setdefault((call.name, journal.steps[call.first].line), []).append(call)
    for (name, _line), calls in by_function.items():
        if all(a.last < b.first for a, b in pairwise(calls)):
            continue  # it never calls itself
        lasts = settled([call.first for call in calls], journal)
        pushes = [
            Change(
                c.first, entry_of(partial(journal.leaves, [c.number]), c.first, min(last, c.last))
            )
            for c, last in zip(calls, lasts, strict=True)
        ]
        pops = [Change(call.last + 1, None) for call in calls if call.has_returned]
        yield View([name], "calls", sorted(pops + pushes, key=lambda change: change.step))


def _in_pairs(views: list[View]) -> Iterator[View]:
    """Two lists of numbers that grow and shrink together, as of rows and of columns."""
    plain = [v for v in views if len(v.changes) > 8 and ("late",) in (v.changes[0].entry or {})]
    for a, b in combinations(plain[:12], 2):
        both = list(zip(a.changes, b.changes, strict=False))
        if a.kind == b.kind and all(bool(x.entry) == bool(y.entry) for x, y in both):
            changes = [
                Change(
                    max(x.step, y.step),
                    x.entry and y.entry and {(0,): x.entry["late",], (1,): y.entry["late",]},
                )
                for x, y in both
            ]
            names = [", ".join(a.names[:1] + b.names[:1]), *a.names, *b.names]
            yield replace(a, names=names, changes=changes, objects=a.objects | b.objects)
