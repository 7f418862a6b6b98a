"""Records a C or C++ program: gdb -batch -x in_gdb.py PROGRAM

It stops at every line of the program's own files, and so never enters a library.
"""

import json
import os
import re
import sys
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import gdb

sys.path.insert(0, os.path.dirname(__file__))
from gdb_memory import Memory, Variable

FILES = os.environ["MAZETRACE_FILES"].split("\n")
MOST_STEPS = int(os.environ["MAZETRACE_STEPS"])
DEEPEST = 1000  # calls
LOOP = re.compile(rb"\b(?:for|while)\b.*\)[^)]*\w.*;|\bdo\b.*;")


@dataclass
class Call:
    frame: Any
    name: str
    number: int
    is_first: bool  # of its function, among those under way
    variables: dict[str, Variable] = field(default_factory=dict)
    places: dict[tuple[str, int], Variable | None] = field(default_factory=dict)


class Journal:
    def __init__(self) -> None:
        self.file = open(os.environ["MAZETRACE_JOURNAL"], "w", buffering=1)  # noqa: SIM115
        self.memory = Memory()
        self.calls: list[Call] = []
        self.globals: dict[str, Variable] = {}
        self.steps = 0

    def enter(self, name: str) -> None:
        caller = frame = gdb.newest_frame()
        while (caller := caller.older()) and not self.return_to(caller):
            pass  # a library's, which has called back
        if not caller:
            self.calls.clear()
        is_first = all(call.name != name for call in self.calls)
        self.calls.append(Call(frame, name, self.memory.new_number(), is_first))

    def return_to(self, frame: Any) -> bool:
        for at in reversed(range(len(self.calls))):
            if self.calls[at].frame == frame:
                del self.calls[at + 1 :]
                return True
        return False

    def step(self, file: int, line: int, address: int) -> bool:
        """Gives whether that is enough."""
        frame = gdb.newest_frame()
        if not self.return_to(frame):
            return False
        call = self.calls[-1]
        call.variables = {}
        for symbol, key, is_fixed in symbols_at(address, line):
            if key not in call.places or not is_fixed:
                call.places[key] = self.memory.variable(symbol, frame)
            if place := call.places[key]:
                call.variables[key[0]] = place
        watched = (each for each in self.calls if each.is_first or each is call)
        records = {0: self.globals} | {each.number: each.variables for each in watched}
        depth, objects = len(self.calls), self.memory.changes(records)
        self.write(
            file=file, line=line, depth=depth, call=call.number, name=call.name, objects=objects
        )
        self.steps += 1
        return self.steps >= MOST_STEPS or depth > DEEPEST

    def write(self, **step: object) -> None:
        self.file.write(json.dumps(step, separators=(",", ":")) + "\n")


@cache
def symbols_at(address: int, line: int) -> list[tuple[Any, tuple[str, int], bool]]:
    """The variables that have been declared by that line, the outermost first."""
    block, found = gdb.block_for_pc(address), list[Any]()
    while block and not block.is_static:
        found[:0] = [
            symbol
            for symbol in block
            if symbol.is_argument or (symbol.is_variable and symbol.line < line + is_plain(symbol))
        ]
        block = block.superblock
    return [
        (symbol, (symbol.name, symbol.line), not symbol.type.dynamic)
        for symbol in found
        if not symbol.name.startswith("__")
    ]


def is_plain(symbol: Any) -> bool:
    return bool(symbol.type.strip_typedefs().code == gdb.TYPE_CODE_INT)


def function_at(address: int) -> str:
    """The name of the one that begins there, if one does."""
    block = gdb.block_for_pc(address) if address else None
    while block and not block.function:
        block = block.superblock
    name: str = block.function.print_name if block and block.start == address else ""
    return name.partition("(")[0].rpartition("::")[2] or name


class Line(gdb.Breakpoint):  # type: ignore[misc]
    def __init__(self, journal: Journal, file: int, line: int, address: int) -> None:
        super().__init__(f"*{address}", internal=True)
        self.journal, self.place = journal, (file, line, address)
        self.begins = function_at(address)

    def stop(self) -> bool:
        if self.begins:  # where its arguments are not yet in place
            self.journal.enter(self.begins)
            return False
        return self.journal.step(*self.place)


def tables_of(name: str) -> list[Any]:
    try:
        return [place.symtab for place in gdb.decode_line(f"'{name}':1")[1] if place.symtab]
    except gdb.error:  # a header that is not used, or has no code
        return []


def prepare(journal: Journal) -> None:
    tables = [(file, table) for file, name in enumerate(FILES) for table in tables_of(name)]
    for file, table in tables:
        text = Path(FILES[file]).read_bytes().split(b"\n")
        rows = sorted({row.pc: row.line for row in table.linetable()}.items())
        for (before, last), (address, line) in pairwise([(0, 0), *rows]):
            # A line has many rows. A stop at each is of use only if a whole loop is on that line.
            is_new = line != last or function_at(before) or function_at(address)
            if line and (is_new or LOOP.search(b"".join(text[line - 1 : line]))):
                Line(journal, file, line, address)
    for _file, table in tables:
        for symbol in (*table.global_block(), *table.static_block()):
            is_own = symbol.is_variable and symbol.symtab and symbol.symtab.fullname() in FILES
            if is_own and (place := journal.memory.variable(symbol, None)):
                journal.globals[symbol.name.partition("[")[0].rpartition("::")[2]] = place


def main() -> None:
    journal, signals = Journal(), list[str]()
    gdb.events.stop.connect(lambda event: signals.append(getattr(event, "stop_signal", "")))
    # Each of these saves time at every stop. A frame's own name is never looked up.
    for setting in "breakpoint always-inserted on", "displaced-stepping off", "auto-solib-add off":
        gdb.execute(f"set {setting}")
    gdb.execute("starti", to_string=True)  # so that the program has its addresses
    prepare(journal)
    gdb.execute("continue", to_string=True)
    if not gdb.selected_inferior().pid:
        journal.write(ended="finished")
    elif signals[-1]:
        journal.write(ended="crashed", why=signals[-1])
    else:
        journal.write(ended="cut-short")


main()
