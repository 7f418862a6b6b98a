"""A recorder's journal, in which any object can be looked at as it was at any step."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

GLOBALS = 0
_DEEPEST = 3  # references that are followed into an entry
_TWO_NUMBERS = re.compile(r"\D*(\d+)\D+(\d+)\D*")

Value = Any  # a number, a text, None, or a list that refers to an object
Contents = list[Value] | dict[str, Value]
Path = tuple[str | int, ...]
Slot = tuple[int, str, list[tuple[int, Value]]]  # a record, a name in it, and each new value
Leaves = dict[Path, int]  # the numbers within a value


@dataclass(eq=False)
class Call:
    number: int  # of the record of its variables
    name: str
    depth: int
    first: int  # step
    last: int
    caller: "Call | None"
    has_returned: bool = False


class Step(NamedTuple):
    file: int
    line: int
    call: Call


@dataclass
class Versions:
    steps: list[int] = field(default_factory=list)
    contents: list[Any] = field(default_factory=list)


class Journal:
    def __init__(self, lines: Iterable[str]) -> None:
        self.steps: list[Step] = []
        self.calls: list[Call] = []
        self.objects: dict[int, Versions] = {}
        self.ended, self.why = "cut-short", ""
        self._stack: list[Call] = []
        for line in lines:
            with suppress(json.JSONDecodeError):  # the last, if the program was killed
                self._add(json.loads(line))
        for call in self._stack:
            call.last, call.has_returned = len(self.steps) - 1, self.ended == "finished"

    def _add(self, step: dict[str, Any]) -> None:
        if "ended" in step:
            self.ended, self.why = step["ended"], step.get("why", "").strip()
            return
        now, stack = len(self.steps), self._stack
        while stack and stack[-1].depth >= step["depth"] and stack[-1].number != step["call"]:
            stack[-1].last, stack.pop().has_returned = now - 1, True
        if not stack or stack[-1].number != step["call"]:
            caller = stack[-1] if stack else None
            stack.append(Call(step["call"], step["name"], step["depth"], now, now, caller))
            self.calls.append(stack[-1])
        self.steps.append(Step(step["file"], step["line"], stack[-1]))
        for number, contents in step["objects"].items():
            versions = self.objects.setdefault(int(number), Versions())
            versions.steps.append(now)
            versions.contents.append(contents)

    def at(self, number: int, step: int) -> Contents | None:
        versions = self.objects.get(number)
        place = bisect_right(versions.steps, step) if versions else 0
        return versions.contents[place - 1] if versions and place else None

    def referent(self, value: Value, step: int) -> tuple[int, Contents | None]:
        """A pointer into an array of records means one of them. Any other means the whole array."""
        if not isinstance(value, list):
            return -1, None
        contents = self.at(value[0], step)
        if len(value) > 1 and isinstance(contents, list) and value[1] < len(contents):
            number, item = self.referent(contents[value[1]], step)
            if isinstance(item, dict):
                return number, item
        return value[0], contents

    def leaves(self, value: Value, step: int, path: Path = ()) -> Leaves:
        """Of a list, only its first few and its last, as of a path that ends at a cell."""
        if isinstance(value, int):
            return {path: value}
        if isinstance(value, str):
            found = _TWO_NUMBERS.fullmatch(value[:20])
            return {(*path, 0): int(found[1]), (*path, 1): int(found[2])} if found else {}
        contents = self.referent(value, step)[1] if len(path) < _DEEPEST else None
        parts: Iterable[tuple[str | int, Value]] = []
        if isinstance(contents, dict):
            parts = list(contents.items())[:16]
        elif contents:
            parts = [
                *enumerate(contents[:4]),
                *[(-1, contents[-1])] * isinstance(contents[0], list),
            ]
        return {
            leaf: number
            for key, part in parts
            for leaf, number in self.leaves(part, step, (*path, key)).items()
        }

    def in_reach(self, step: int) -> list[int]:
        """The variables of the calls under way and the globals; what those hold; and its fields."""
        call: Call | None = self.steps[min(step, len(self.steps) - 1)].call
        found = {GLOBALS: None}
        while call:
            found[call.number], call = None, call.caller
        for _level in range(2):
            values = [value for n in found for value in _few(self.at(n, step))]
            found |= dict.fromkeys(self.referent(v, step)[0] for v in values if isinstance(v, list))
        return list(found)

    def constants(self, first: int, last: int) -> set[int]:
        """The numbers that variables hold at both steps."""
        pairs = ((self.at(n, first), self.at(n, last)) for n in self.in_reach(first))
        return {
            value
            for then, later in pairs
            if isinstance(then, dict) and isinstance(later, dict)
            for name, value in then.items()
            if isinstance(value, int) and later.get(name) == value
        }

    def changes_within(self, numbers: Iterable[int], depth: int) -> set[int]:
        """The steps at which these objects change, or those that they refer to, so many levels down."""
        steps, level = set(), set(numbers)
        for _depth in range(depth):
            each = [self.objects[number] for number in level & self.objects.keys()]
            steps |= {step for versions in each for step in versions.steps}
            lasts = (versions.contents[-1] for versions in each)
            values = (
                v for last in lasts for v in (last.values() if isinstance(last, dict) else last)
            )
            level = {value[0] for value in values if isinstance(value, list)}
        return steps

    def lists(self) -> Iterator[tuple[int, Versions]]:
        return (pair for pair in self.objects.items() if isinstance(pair[1].contents[0], list))

    def slots(self) -> Iterator[Slot]:
        """Each variable or field that lasts, and changes."""
        for number, versions in self.objects.items():
            if len(versions.steps) < 2 or number in self.fleeting:
                continue
            histories: dict[str, list[tuple[int, Value]]] = {}
            for step, contents in zip(versions.steps, versions.contents, strict=True):
                for name, value in contents.items() if isinstance(contents, dict) else ():
                    history = histories.setdefault(name, [])
                    if not history or history[-1][1] != value:
                        history.append((step, value))
            yield from ((number, name, each) for name, each in histories.items() if len(each) > 1)

    @cached_property
    def holders(self) -> dict[int, list[tuple[int, str]]]:
        """The records that have referred to each object, and by what name, the earliest first."""
        found: dict[int, dict[tuple[int, str], int]] = {}
        for number, versions in self.objects.items():
            for step, contents in zip(versions.steps, versions.contents, strict=True):
                for name, value in contents.items() if isinstance(contents, dict) else ():
                    if isinstance(value, list):
                        found.setdefault(value[0], {}).setdefault((number, name), step)
        return {number: sorted(each, key=each.__getitem__) for number, each in found.items()}

    @cached_property
    def fleeting(self) -> set[int]:
        """The variables of functions that are called again and again."""
        counts = Counter(call.name for call in self.calls)
        return {call.number for call in self.calls if counts[call.name] > 8}

    @cached_property
    def roots(self) -> set[int]:
        return {GLOBALS, *(call.number for call in self.calls)}

    def names(self, number: int) -> list[str]:
        """All that an object has been called, like `s.data`."""
        return [self.name_in(*holder) for holder in self.holders.get(number, [])[:20]]

    def name_in(self, record: int, name: str) -> str:
        outer = "" if record in self.roots else next(iter(self.holders.get(record, [])), (0, ""))[1]
        return name if outer in ("", "self", "this") else f"{outer}.{name}"


def is_called(names: Iterable[str], name: str | None) -> bool:
    """As an option gives it. With none given, anything will do."""
    return not name or any(name in (each, *each.split(".")) for each in names)


def _few(contents: Contents | None) -> Iterable[Value]:
    """A record's values; or a list's, if it has just one."""
    return (
        contents.values()
        if isinstance(contents, dict)
        else (contents or [])[: len(contents or []) == 1]
    )
