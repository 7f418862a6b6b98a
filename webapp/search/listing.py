"""The code shown beside the maze.

A file in listings/ has sections, each for one or more languages. The margin before a line's `|` has:

    push, push.mark   the actions and marks (see steps.py) that the line carries out
    dead-end/pop      the same, but only straight after that other action
    ?fact, ?!fact     it appears only where the solver, options and language have the fact, or lack it
    <name             listings/parts/name.txt stands in its place
    = @ : > ^         how it is stepped through: see flow.py

A file in listings/faults/ is a fault's edit, in the same sections. Blank lines part its hunks, and
`-` or `+` in the margin removes or adds a line. A hunk is applied wherever its old lines are found.
"""

import re
from collections.abc import Iterator, Set
from functools import cache
from itertools import groupby
from pathlib import Path
from string import Template
from typing import NamedTuple

from webapp.search.conventions import DIRECTIONS, MOMENTS, spell_order
from webapp.search.method import Method
from webapp.search.steps import Action
from webapp.words import translatable, translate

FOLDER = Path(__file__).parent / "listings"


class Language(NamedTuple):
    label: str
    file: str = ""  # for a whole program
    # C, C++ and Java share most of their lines, which are written as C. These patterns mend them.
    spellings: tuple[tuple[str, str], ...] = ()


LANGUAGES = {
    "pseudocode": Language(translatable("Pseudocode")),
    "python": Language("Python", "maze.py"),
    "c": Language("C", "maze.c"),
    "cpp": Language("C++", "maze.cpp", (("NULL", "nullptr"),)),
    "java": Language(
        "Java",
        "Maze.java",
        (
            ("NULL", "null"),
            (r"\bbool\b", "boolean"),
            (r"Node \*", "Node "),
            (r"\b->\b", "."),
            (r"\bprintf", "System.out.printf"),
        ),
    ),
}


class Line(NamedTuple):
    margin: list[str]
    code: str

    @property
    def tags(self) -> list[str]:
        return [word for word in self.margin if word[0].isalpha()]

    def signed(self, sign: str) -> str | None:
        """The word in its margin that has this sign before it."""
        return next((word[1:] for word in self.margin if word[0] == sign), None)


class Listing(NamedTuple):
    """Lines are counted from 1."""

    lines: list[str]
    tags: dict[str, int]  # the line that carries out each action and mark
    removed: list[int]  # by a planted fault
    added: list[int]

    def op_line(self, action: Action, after: str = "") -> int | None:
        return self.tags.get(f"{after}/{action.name}", self.tags.get(action.name))

    def mark_line(self, action: Action, after: str = "") -> int | None:
        usual = self.tags.get(f"{action.name}.mark", self.op_line(action, after))
        return self.tags.get(f"{after}/{action.name}.mark", usual)


def listing(method: Method, language: str = "pseudocode") -> Listing:
    lines = written(method, language)
    shown = Listing(filled(lines, method, language), {}, [], [])
    for number, line in enumerate(lines, 1):
        if "-" in line.margin:
            shown.removed.append(number)
            continue
        if "+" in line.margin:
            shown.added.append(number)
        shown.tags.update(dict.fromkeys(line.tags, number))
    return shown


def written(method: Method, language: str, more: Set[str] = frozenset()) -> list[Line]:
    """In English, and with its blanks not yet filled in. `more` are further facts."""
    facts, fault = facts_of(method, language) | more, method.solver.fault
    if fault and fault.moments:
        right = {f"{name}-{moment}" for name, _wrong in fault.moments for moment in MOMENTS}
        wrong = {f"{name}-{moment}" for name, moment in fault.moments}
        return list(chosen(method.solver.listing, language, facts, (facts - right) | wrong))
    lines = list(chosen(method.solver.listing, language, facts, facts))
    for hunk in hunks(fault.name, language) if fault else ():
        if applying := [line for line in hunk if _holds(line.margin, facts)]:
            lines = list(_edited(lines, applying))
    return lines


def chosen(name: str, language: str, facts: Set[str], faulty: Set[str]) -> Iterator[Line]:
    """A file's lines under some facts, edited into those under a fault's."""
    for line in sections(name)[language]:
        was, stays = _holds(line.margin, facts), _holds(line.margin, faulty)
        if was and (part := line.signed("<")):
            yield from chosen(f"parts/{part}", language, facts, faulty)
        elif was and stays:
            yield line
        elif was or stays:
            yield Line(["-" if was else "+", *line.margin], line.code)


@cache
def sections(name: str) -> dict[str, list[Line]]:
    """The lines of a file, by language."""
    text = (FOLDER / f"{name}.txt").read_text("utf-8")
    parts = re.split(r"\n?^== (.+)\n", text, flags=re.MULTILINE)
    split = ([line.partition("|") for line in part.splitlines()] for part in parts[2::2])
    return {
        language: [Line(margin.split(), code[1:]) for margin, _bar, code in lines]
        for languages, lines in zip(parts[1::2], split, strict=True)
        for language in languages.split()
    }


def hunks(fault: str, language: str) -> Iterator[list[Line]]:
    lines = sections(f"faults/{fault}")[language]
    return (list(hunk) for has_code, hunk in groupby(lines, lambda x: bool(x.code)) if has_code)


def facts_of(method: Method, language: str) -> set[str]:
    rules, solver, key = method.rules, method.solver, method.key
    shape, ranking = solver.container.listing_fact, rules.ranking()
    estimates = solver.estimates
    has_whole_weight = not (key and "$WEIGHT" in key.formula and rules.weight % 1)
    holding = {
        "array": language == "c" and shape == "queue" and not method.ring,
        "ring": language == "c" and bool(method.ring),
        "costs": solver.sums_costs,
        "estimates": estimates,
        "h": estimates or ranking.ties == "near",
        "exact": not estimates or (has_whole_weight and ranking.heuristic != "euclidean"),
    }
    facts = {language, shape, f"mark-{rules.mark}", f"stop-{rules.stop}"}
    return facts | {ranking.heuristic, ranking.ties, *(name for name in holding if holding[name])}


def _holds(margin: list[str], facts: Set[str]) -> bool:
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
    """An added line with no margin of its own takes over that of the line removed just before it."""
    indent, old = found[0].code.removesuffix(found[0].code.lstrip()), iter(found)
    inherited: list[str] = []
    for margin, code in hunk:
        if "+" in margin:
            own = [word for word in margin[1:] if not word.startswith("?")]
            yield Line(["+", *(own or inherited)], indent + code)
            inherited = []
        else:
            line = next(old)
            yield Line([*margin, *line.margin], line.code)
            inherited = line.margin if "-" in margin else []


def filled(lines: list[Line], method: Method, language: str, **more: object) -> list[str]:
    """Translated or spelt for the language, and with each `$BLANK` filled in."""
    blanks, texts = _blanks(method, language) | more, [line.code for line in lines]
    if language == "pseudocode":
        texts = [text.replace(text.strip(), translate(text.strip())) for text in texts]
    for pattern, spelling in LANGUAGES[language].spellings:
        texts = [re.sub(pattern, spelling, text) for text in texts]
    return [Template(text).substitute(blanks) if "$" in text else text for text in texts]


def _blanks(method: Method, language: str) -> dict[str, object]:
    order, key = method.conventions.order, method.key
    if language == "pseudocode":
        return {"ORDER": spell_order(order), "KEY": method.key_meaning}
    pair = "({}, {})" if language == "python" else "{{{}, {}}}"
    return {
        "ORDER": ", ".join(
            pair.format(DIRECTIONS[way].rows, DIRECTIONS[way].cols) for way in order
        ),
        "KEY": key and key.formula.replace("$WEIGHT", method.conventions.weight_text),
        "CAPACITY": method.ring,
        "N": len(order),
        "LAST": len(order) - 1,
    }
