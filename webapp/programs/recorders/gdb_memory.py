"""A C or C++ program's variables as the journal's objects.

gdb's own values are too slow to read at every line. So each type's layout is worked out once, memory
is read raw, and an object whose bytes are as before is not looked into.
"""

import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import gdb
from gdb_library import MOST_ITEMS, elements_of, text_of

_PAGE = 4096
_WIDEST = 130  # rows and columns that are read of a table
_KEPT_BLOCKS = 1024  # as in allocations.c
_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}
_POINTERS = gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF
_WHOLE = gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM


class Layout(NamedTuple):
    read: Callable[[int], object]  # the value at an address
    size: int
    is_flat: bool  # whether all of it is within those bytes


class Variable(NamedTuple):
    address: int
    layout: Layout


class Thing:
    """An object. `look` gives its bytes, or whatever else changes when it does."""

    def __init__(self, number: int, look: Callable[[], Any], read: Callable[[Any], object]) -> None:
        self.number, self.look, self.read = number, look, read
        self.is_flat = False
        self.looked: object = None
        self.children: list[Thing] = []


class Memory:
    def __init__(self) -> None:
        self.new_number = count(1).__next__
        self.pages: dict[int, bytes] = {}
        self.layouts: dict[object, Layout] = {}
        self.things: dict[tuple[object, ...], Thing] = {}
        self.arrays: dict[Layout, dict[int, tuple[int, Thing]]] = {}  # by start, with their ends
        self.blocks: dict[int, int] = {}  # from malloc, with their sizes
        self.allocated = 0
        self.written: dict[int, object] = {}
        self.met: list[Thing] = []
        self.table: list[int] = []  # where allocations.c keeps its count, and its blocks

    def changes(self, records: dict[int, dict[str, Variable]]) -> dict[int, object]:
        self.pages.clear()
        self._note_blocks()
        self.met, visited = [], set()
        now: dict[int, object] = {
            number: {name: self._value(each) for name, each in variables.items()}
            for number, variables in records.items()
        }
        pending = self.met
        while pending:
            if (thing := pending.pop()) not in visited:
                visited.add(thing)
                pending += self._visit(thing, now)
        changed = {number: it for number, it in now.items() if self.written.get(number) != it}
        self.written |= changed
        return changed

    def _value(self, variable: Variable) -> object:
        try:
            return variable.layout.read(variable.address)
        except gdb.MemoryError:
            return None

    def _visit(self, thing: Thing, now: dict[int, object]) -> list[Thing]:
        with suppress(gdb.MemoryError):  # through a pointer that was never set
            if (looked := thing.look()) != thing.looked:
                self.met = []
                now[thing.number], thing.looked = thing.read(looked), looked
                thing.children = [] if thing.is_flat else self.met
                return self.met
        return thing.children

    def bytes_at(self, address: int, size: int) -> bytes:
        page, at = divmod(address, _PAGE)
        if not 0 < page < 2**40:
            raise gdb.MemoryError
        if at + size > _PAGE:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        if page not in self.pages:
            self.pages[page] = b""
            self.pages[page] = bytes(gdb.selected_inferior().read_memory(page * _PAGE, _PAGE))
        if not self.pages[page]:
            raise gdb.MemoryError
        return self.pages[page][at : at + size]

    def word(self, address: int) -> int:
        return int.from_bytes(self.bytes_at(address, 8), "little")

    def _note_blocks(self) -> None:
        self.table = self.table or [
            int(gdb.parse_and_eval(f"(long long) &mazetrace_{name}"))
            for name in ("count", "blocks")
        ]
        total = self.word(self.table[0])
        for number in range(max(self.allocated, total - _KEPT_BLOCKS), total):
            pair = self.table[1] + 16 * (number % _KEPT_BLOCKS)
            self.blocks[self.word(pair)] = self.word(pair + 8)
        self.allocated = total

    def variable(self, symbol: Any, frame: Any) -> Variable | None:
        try:
            value = symbol.value(frame) if frame else symbol.value()
            if value.type.strip_typedefs().code in _POINTERS[1:]:
                value = value.referenced_value()
            return Variable(int(value.address), self.layout(value.type))
        except (gdb.error, TypeError):  # it has no address, or no size yet
            return None

    def layout(self, kind: Any) -> Layout:
        kind = kind.strip_typedefs().unqualified()
        key = _key(kind)
        if key not in self.layouts:
            self.layouts[key] = self._layout(kind)
        return self.layouts[key]

    def _layout(self, kind: Any) -> Layout:
        if kind.code in _WHOLE and kind.sizeof in _FORMATS:
            return self._number(kind)
        if kind.code in _POINTERS:
            return self._pointer(kind.target())
        if kind.code == gdb.TYPE_CODE_ARRAY:
            item = self.layout(kind.target())
            length = kind.sizeof // max(1, item.size)
            return Layout(lambda at: self._array(at, item, length), kind.sizeof, item.is_flat)
        if kind.code == gdb.TYPE_CODE_STRUCT:
            return self._library(kind) or self._record(kind)
        return Layout(lambda _at: None, kind.sizeof, True)

    def _number(self, kind: Any) -> Layout:
        size, unpack = kind.sizeof, struct.Struct(_FORMATS[kind.sizeof]).unpack
        is_letter = size == 1 and "char" in str(kind)

        def read(at: int) -> object:
            [number] = unpack(self.bytes_at(at, size))
            return chr(number) if is_letter and number >= 32 else number

        return Layout(read, size, True)

    def _thing(self, key: tuple[object, ...], look: Any, read: Any, is_flat: bool) -> Thing:
        if key not in self.things:
            self.things[key] = Thing(self.new_number(), look, read)
            self.things[key].is_flat = is_flat
        self.met.append(self.things[key])
        return self.things[key]

    def _record(self, kind: Any) -> Layout:
        fields = [(name, offset, self.layout(each)) for name, offset, each in _fields(kind, 0)]
        if len(fields) == 1 and not fields[0][1]:  # only a wrapper, as std::array is
            return fields[0][2]._replace(size=kind.sizeof)
        size, is_flat = kind.sizeof, all(each.is_flat for _name, _offset, each in fields)

        def read(at: int) -> object:
            def values(_raw: bytes) -> object:
                return {name: each.read(at + offset) for name, offset, each in fields}

            # A large one is mostly arrays, each of which is looked at by itself.
            look = object if size > _PAGE else lambda: self.bytes_at(at, size)
            return [self._thing((at, read), look, values, is_flat).number]

        return Layout(read, size, is_flat)

    def _array(self, start: int, item: Layout, length: int) -> list[int]:
        is_table = length * item.size > 4 * MOST_ITEMS and item.size > 4 * _WIDEST
        shown = min(length, _WIDEST if is_table else MOST_ITEMS)
        size, values = shown * item.size, list[object]()

        def read(raw: bytes) -> object:
            """Of a long one, only the stretch that has changed."""
            before = thing.looked if item.is_flat and isinstance(thing.looked, bytes) else b""
            for first in range(0, shown, 16):
                span = slice(first * item.size, (first + 16) * item.size)
                if raw[span] != before[span]:
                    places = range(start + span.start, start + min(size, span.stop), item.size)
                    values[first : first + 16] = map(item.read, places)
            return list(values)

        key = start, item, length
        thing = self._thing(key, lambda: self.bytes_at(start, size), read, item.is_flat)
        self.arrays.setdefault(item, {})[start] = start + length * item.size, thing
        return [thing.number]

    def _pointer(self, target: Any) -> Layout:
        layouts: list[Layout] = []  # found on first use, since a node points at its own type
        is_text = str(target.strip_typedefs().unqualified()) == "char"

        def read(at: int) -> object:
            layouts[:] = layouts or [self.layout(target)]
            item, address = layouts[0], self.word(at)
            if not (address and item.size):
                return None
            if (length := self.blocks.get(address, 0) // item.size) > 1:
                return [*self._array(address, item, length), 0]
            if address not in self.blocks and (within := self._within(address, item)):
                return within
            with suppress(gdb.MemoryError):
                self.bytes_at(address, 1)
                return self.text(address) if is_text else item.read(address)
            return None

        return Layout(read, 8, False)

    def _within(self, address: int, item: Layout) -> list[int] | None:
        for start, (end, thing) in self.arrays.get(item, {}).items():
            if start <= address < end:
                self.met.append(thing)
                return [thing.number, (address - start) // item.size]
        return None

    def text(self, address: int) -> str:
        return self.bytes_at(address, 300).partition(b"\0")[0].decode("latin-1")

    def _library(self, kind: Any) -> Layout | None:
        """A container of the standard library is a list, like any other."""
        if text := text_of(kind, self):
            return Layout(text, kind.sizeof, False)
        found = elements_of(kind, self)
        if not found:
            return None
        item, elements = self.layout(found.kind), found.at

        def read(at: int) -> object:
            def look() -> tuple[Sequence[int], object]:
                places = elements(at)
                if isinstance(places, range) and places:
                    return places, self.bytes_at(places[0], len(places) * item.size)
                return places, [self.bytes_at(place, item.size) for place in places]

            def values(looked: tuple[Sequence[int], object]) -> object:
                return list(map(item.read, looked[0]))

            if found.are_values:
                return [self._thing((at, read), lambda: elements(at), list, True).number]
            return [self._thing((at, read), look, values, item.is_flat).number]

        return Layout(read, kind.sizeof, False)


def _key(kind: Any) -> object:
    """Two structs with no names are told apart by their fields."""
    if kind.code == gdb.TYPE_CODE_STRUCT:
        return str(kind), *(field.name for field in kind.fields())
    if kind.code == gdb.TYPE_CODE_ARRAY or kind.code in _POINTERS:
        return kind.code, kind.sizeof, _key(kind.target().strip_typedefs())
    return str(kind)


def _fields(kind: Any, base: int) -> list[tuple[str, int, Any]]:
    """With those that it inherits. A tuple's all have one name, so they are numbered."""
    found = []
    for field in kind.fields():
        if getattr(field, "bitpos", None) is None or field.artificial or field.bitsize:
            continue
        offset = base + field.bitpos // 8
        if field.is_base_class:
            found += _fields(field.type.strip_typedefs(), offset)
        else:
            found.append((field.name or "_", offset, field.type))
    if not base and str(kind).startswith("std::tuple<"):
        return [(str(at), place, own) for at, (_name, place, own) in enumerate(reversed(found))]
    return found
