"""Where the containers of GCC's C++ library keep their elements, on a 64-bit machine."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from gdb_memory import Memory

MOST_ITEMS = 4096

Word = Callable[[int], int]  # reads the pointer at an address


class Elements(NamedTuple):
    kind: Any
    at: Callable[[int], Sequence[int]]  # their addresses, given the container's
    are_values: bool = False  # and not addresses


def _name(kind: Any) -> str:
    name = str(kind).partition("<")[0].replace("__cxx11::", "")
    return name.removeprefix("std::") if name.startswith("std::") and "<" in str(kind) else ""


def text_of(kind: Any, memory: "Memory") -> Callable[[int], str] | None:
    def read(at: int) -> str:
        return str(memory.bytes_at(memory.word(at), min(300, memory.word(at + 8))), "latin-1")

    return read if _name(kind) == "basic_string" else None


def elements_of(kind: Any, memory: "Memory") -> Elements | None:
    name, word = _name(kind), memory.word
    if name in ("stack", "queue", "priority_queue"):
        return elements_of(kind["c"].type.strip_typedefs(), memory)
    if name not in ("vector", *_WALKS) or not str(kind).endswith(">"):
        return None
    item = kind.template_argument(0)  # of a map, its key
    if name == "vector" and str(item) == "bool":
        return Elements(item, lambda at: _bits(word, at), True)
    if name == "vector":
        return Elements(item, lambda at: _between(word(at), word(at + 8), item.sizeof))
    return Elements(item, lambda at: list(islice(_WALKS[name](word, at, item.sizeof), MOST_ITEMS)))


def _between(first: int, end: int, size: int) -> range:
    return range(first, min(end, first + MOST_ITEMS * size), size)


def _bits(word: Word, at: int) -> list[int]:
    first = word(at)
    length = min(MOST_ITEMS, 8 * (word(at + 16) - first) + word(at + 24) % 2**32)
    return [word(first + bit // 64 * 8) >> bit % 64 & 1 for bit in range(length)]


def _deque(word: Word, at: int, size: int) -> Iterator[int]:
    """Two iterators, each of a place, the two ends of its block, and that block's slot in the map."""
    place, slot, last, last_slot = (word(at + offset) for offset in (16, 40, 48, 72))
    for each in _between(slot, last_slot, 8):
        yield from _between(place, word(each) + max(1, 512 // size) * size, size)
        place = word(each + 8)
    yield from _between(place, last, size)


def _nodes(head: int, header: int) -> Callable[[Word, int, int], Iterator[int]]:
    """Each begins with a pointer to the next. The last points nowhere, or back at the list."""

    def walk(word: Word, at: int, _size: int) -> Iterator[int]:
        node = word(at + head)
        while node not in (0, at):
            yield node + header
            node = word(node)

    return walk


def _tree(word: Word, at: int, _size: int) -> Iterator[int]:
    nodes = [word(at + 16)]
    while nodes:
        if node := nodes.pop():
            yield node + 32
            nodes += word(node + 24), word(node + 16)


_WALKS = {
    "deque": _deque,
    "list": _nodes(0, 16),
    "forward_list": _nodes(0, 8),
    **dict.fromkeys(("unordered_set", "unordered_map"), _nodes(16, 8)),
    **dict.fromkeys(("set", "map"), _tree),
}
