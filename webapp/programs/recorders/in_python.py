"""Records a Python program: python in_python.py SCRIPT"""

import json
import os
import queue
import runpy
import sys
import traceback
from collections import deque
from enum import Enum
from operator import is_
from types import FrameType
from typing import Any, NamedTuple

FILES = {name: at for at, name in enumerate(os.environ["MAZETRACE_FILES"].split("\n"))}
MOST_STEPS = int(os.environ["MAZETRACE_STEPS"])
DEEPEST = 1000  # calls
MOST_ITEMS = 4096
SEQUENCES = list, tuple, deque, set, frozenset, bytearray
ROWS: dict[int, list[list[object]]] = {}  # by the id of their array


class Seen(NamedTuple):
    number: int
    thing: object  # kept, so that no other takes its id
    parts: list[object]
    children: list[object]  # that may yet change


class Journal:
    def __init__(self) -> None:
        self.file = open(os.environ["MAZETRACE_JOURNAL"], "w", buffering=1)  # noqa: SIM115
        self.seen: dict[int, Seen] = {}
        self.calls: list[dict[str, object]] = []  # the variables of each
        self.modules: dict[int, dict[str, Any]] = {}
        self.globals: dict[str, object] = {}
        self.firsts: dict[object, dict[str, object]] = {}  # each function's outermost call
        self.steps = 0
        self.is_raising = False  # so that a crash ends at its own line
        self.reference(self.globals, [])

    def trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        code = frame.f_code
        if event == "call":
            if code.co_filename not in FILES or code.co_name in ("<genexpr>", "<listcomp>"):
                return None
            self.modules[id(frame.f_globals)] = frame.f_globals
            self.calls.append({})
            self.firsts.setdefault(code, self.calls[-1])
        elif event == "line" or not self.is_raising:
            self.step(frame)
        self.is_raising = event == "exception" or (self.is_raising and event == "return")
        if event == "return" and self.firsts[code] is self.calls.pop():
            del self.firsts[code]
        return self.trace

    def step(self, frame: FrameType) -> None:
        variables = self.calls[-1]
        if frame.f_locals is not frame.f_globals:
            variables.update(frame.f_locals)
        for module in self.modules.values():
            self.globals.update(module)
        objects = self.changes([*self.firsts.values(), variables, self.globals])
        place = {"file": FILES[frame.f_code.co_filename], "line": frame.f_lineno or 1}
        call = {"depth": len(self.calls), "call": self.seen[id(variables)].number}
        self.write(**place, **call, name=frame.f_code.co_name, objects=objects)
        self.steps += 1
        if self.steps >= MOST_STEPS or len(self.calls) > DEEPEST:
            self.write(ended="cut-short")
            sys.stdout.flush()
            os._exit(0)

    def changes(self, pending: list[object]) -> dict[int, object]:
        changed, visited = dict[int, object](), set()
        for root in pending:
            self.reference(root, [])
        while pending:
            if id(thing := pending.pop()) in visited:
                continue
            visited.add(id(thing))
            seen, (names, parts) = self.seen[id(thing)], contents(thing)
            if len(parts) != len(seen.parts) or not all(map(is_, parts, seen.parts)):
                children: list[object] = []
                values = [self.value(part, children) for part in parts]
                changed[seen.number] = values if names is None else record(names, parts, values)
                pending += children
                children = [child for child in children if not is_constant(child)]
                self.seen[id(thing)] = seen._replace(parts=parts, children=children)
            else:
                pending += seen.children
        return changed

    def value(self, thing: Any, children: list[object]) -> object:
        if isinstance(thing, Enum):
            return thing.name
        if isinstance(thing, int | str):
            return thing[:300] if isinstance(thing, str) else thing if abs(thing) < 2**63 else None
        if isinstance(thing, float):
            return int(thing) if thing.is_integer() else str(thing)
        return self.reference(thing, children) if is_followed(thing) else None

    def reference(self, thing: object, children: list[object]) -> list[int]:
        if id(thing) not in self.seen:
            self.seen[id(thing)] = Seen(len(self.seen), thing, [self], [])  # which no object holds
        children.append(thing)
        return [self.seen[id(thing)].number]

    def write(self, **step: object) -> None:
        self.file.write(json.dumps(step, separators=(",", ":")) + "\n")


def contents(thing: Any) -> tuple[list[str] | None, list[object]]:
    """The names of a record's parts, and the parts. None of the program's own code is run."""
    if isinstance(thing, dict):
        is_record = len(thing) < 500 and all(isinstance(key, str) for key in thing)
        return (list(thing), list(thing.values())) if is_record else (None, list(thing))
    for kind in SEQUENCES:
        if isinstance(thing, kind):
            return None, list(kind.__iter__(thing))[:MOST_ITEMS]  # type: ignore[arg-type]
    if is_array(thing):
        return None, rows_of(thing)
    fields = dict(getattr(thing, "__dict__", {}))
    for name in getattr(type(thing), "__slots__", ()):
        fields[name] = getattr(thing, name, None)
    return list(fields), list(fields.values())


def rows_of(array: Any) -> list[object]:
    """A NumPy array's rows are not objects, so each has a list that stands for it."""
    if array.ndim != 2:
        return list(array.flatten().tolist()[:MOST_ITEMS])
    rows = ROWS.setdefault(id(array), [[] for _row in array])
    for row, values in zip(rows, array.tolist(), strict=False):
        row[:] = values
    return list(rows)


def record(names: list[str], parts: list[object], values: list[object]) -> dict[str, object]:
    """Less what the interpreter keeps there, and functions and modules."""
    return {
        name: value
        for name, part, value in zip(names, parts, values, strict=True)
        if not name.startswith("__") and (value is not None or part is None)
    }


def is_array(thing: object) -> bool:
    return type(thing).__name__ == "ndarray"


def is_followed(thing: Any) -> bool:
    if isinstance(thing, (*SEQUENCES, dict, queue.Queue)) or is_array(thing):
        return thing is not vars(sys.modules["builtins"])
    kind = thing if isinstance(thing, type) else type(thing)
    return getattr(sys.modules.get(kind.__module__), "__file__", None) in FILES


def is_constant(thing: object) -> bool:
    return isinstance(thing, tuple) and all(isinstance(part, int | str) for part in thing)


def main() -> None:
    journal, sys.argv = Journal(), sys.argv[1:]
    sys.path[0] = os.path.dirname(sys.argv[0])
    sys.setrecursionlimit(3 * DEEPEST)  # or it is the recorder that overflows
    sys.settrace(journal.trace)
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit:
        pass
    except Exception as error:
        sys.settrace(None)
        return journal.write(ended="crashed", why=traceback.format_exception_only(error)[-1])
    sys.settrace(None)
    return journal.write(ended="finished")


if __name__ == "__main__":
    main()
