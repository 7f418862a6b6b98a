"""The code shown beside the maze.

A file in listings/ has a section for each language. The margin before each line's `|` names the
actions and marks (see steps.py) that the line carries out. A line with `?fact` or `?!fact` there
appears only when the solver and its conventions have that fact, or lack it.

A file in listings/faults/ is a fault's edit, in the same sections. Blank lines part its hunks, and
`-` or `+` in the margin removes or adds a line. A hunk is applied wherever its old lines are found.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from webapp.search.conventions import DIRECTIONS, Order, spell_order
from webapp.search.method import Method
from webapp.search.steps import Action
from webapp.words import translate

FOLDER = Path(__file__).parent / "listings"
LANGUAGES = "pseudocode", "python", "cpp"


class Line(NamedTuple):
    margin: list[str]
    code: str


class Listing(NamedTuple):
    """Lines are counted from 1."""

    lines: list[str]
    tags: dict[str, int]  # the line that carries out each action and mark
    removed: list[int]  # by a planted fault
    added: list[int]

    def op_line(self, action: Action) -> int | None:
        return self.tags.get(action.name)

    def mark_line(self, action: Action) -> int | None:
        return self.tags.get(f"{action.name}.mark", self.op_line(action))


def listing(method: Method, language: str = "pseudocode") -> Listing:
    shown = Listing([], {}, [], [])
    for margin, code in _lines(method, language):
        number = len(shown.lines) + 1
        shown.lines.extend(_fill(code, method, language).split("\n"))
        if "-" in margin:
            shown.removed.append(number)
            continue
        if "+" in margin:
            shown.added.append(number)
        shown.tags.update({word: number for word in margin if word[0].isalpha()})
    return shown


@cache
def sections(name: str) -> dict[str, list[Line]]:
    """The lines of a file, by language."""
    text = (FOLDER / f"{name}.txt").read_text("utf-8")
    parts = re.split(r"\n?^== (\w+)\n", text, flags=re.MULTILINE)
    split = ([line.partition("|") for line in part.splitlines()] for part in parts[2::2])
    return {
        language: [Line(margin.split(), code[1:]) for margin, _bar, code in lines]
        for language, lines in zip(parts[1::2], split, strict=True)
    }


def hunks(fault: str, language: str) -> Iterator[list[Line]]:
    lines = sections(f"faults/{fault}")[language]
    return (list(hunk) for has_code, hunk in groupby(lines, lambda x: bool(x.code)) if has_code)


def _lines(method: Method, language: str) -> list[Line]:
    facts, fault = _facts(method), method.solver.fault
    lines = [x for x in sections(method.solver.listing)[language] if _holds(x.margin, facts)]
    for hunk in hunks(fault.name, language) if fault else ():
        lines = list(_edited(lines, hunk))
    return lines


def _facts(method: Method) -> set[str]:
    rules, solver = method.rules, method.solver
    facts = {solver.container.listing_fact, f"mark-{rules.mark}", f"stop-{rules.stop}"}
    if solver.key and solver.key.estimates:
        facts.add("estimates")
    if rules.has_diagonals:
        facts.add("eight")
    return facts


def _holds(margin: list[str], facts: set[str]) -> bool:
    needed = {word[1:] for word in margin if word.startswith("?") and word[1] != "!"}
    barred = {word[2:] for word in margin if word.startswith("?!")}
    return needed <= facts and not barred & facts


def _edited(lines: list[Line], hunk: list[Line]) -> Iterator[Line]:
    old = [code.strip() for margin, code in hunk if "+" not in margin]
    at = 0
    while at < len(lines):
        found = lines[at : at + len(old)]
        if [code.strip() for _margin, code in found] == old:
            yield from _applied(hunk, found)
            at += len(old)
        else:
            yield lines[at]
            at += 1


def _applied(hunk: list[Line], found: list[Line]) -> Iterator[Line]:
    """An added line with no tags of its own takes over those of the line removed just before it."""
    indent, old = found[0].code.removesuffix(found[0].code.lstrip()), iter(found)
    inherited: list[str] = []
    for margin, code in hunk:
        if "+" in margin:
            yield Line(["+", *(margin[1:] or inherited)], indent + code)
            inherited = []
        else:
            line = next(old)
            yield Line([*margin, *line.margin], line.code)
            inherited = line.margin if "-" in margin else []


def _fill(code: str, method: Method, language: str) -> str:
    key, is_prose = method.solver.key, language == "pseudocode"
    if is_prose:
        code = code.replace(code.strip(), translate(code.strip()))
    if key:
        code = code.replace("$KEY", translate(key.meaning) if is_prose else key.formula)
    return (
        code.replace("$ORDER", _order(method.conventions.order, language)) if "$" in code else code
    )


def _order(order: Order, language: str) -> str:
    ways = [DIRECTIONS[way] for way in order]
    if language == "pseudocode":
        return spell_order(order)
    pair = "({}, {})" if language == "python" else "{{{}, {}}}"
    pairs = [pair.format(way.rows, way.cols) for way in ways]
    return ",\n        ".join(", ".join(pairs[at : at + 4]) for at in range(0, len(pairs), 4))
