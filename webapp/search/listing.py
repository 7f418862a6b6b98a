"""The code shown beside the maze.

A file in listings/ has a section for each language. The margin before each line's `|` names the
actions and marks (see trace.py) that the line carries out. A line with `?fact` or `?!fact` there
appears only when the solver and its conventions have that fact, or lack it.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from webapp.search.conventions import DIRECTIONS, Order, spell_order
from webapp.search.solvers import Method
from webapp.search.trace import Action
from webapp.words import translate

FOLDER = Path(__file__).parent / "listings"
LANGUAGES = "pseudocode", "python", "cpp"


class Listing(NamedTuple):
    lines: list[str]
    tags: dict[str, int]  # the line, counted from 1, that carries out each action and mark

    def op_line(self, action: Action) -> int | None:
        return self.tags.get(action.name)

    def mark_line(self, action: Action) -> int | None:
        return self.tags.get(f"{action.name}.mark", self.op_line(action))


def listing(method: Method, language: str = "pseudocode") -> Listing:
    lines: list[str] = []
    tags: dict[str, int] = {}
    facts, order = _facts(method), _order(method.conventions.order, language)
    for margin, code in sections(method.solver.name if method.solver.holds_path else "frontier")[
        language
    ]:
        if all((word.lstrip("?!") in facts) != ("!" in word) for word in margin if word[0] == "?"):
            tags |= dict.fromkeys((word for word in margin if word[0] != "?"), len(lines) + 1)
            if language == "pseudocode":
                code = code.replace(code.strip(), translate(code.strip()))
            lines += code.replace("$ORDER", order).split("\n")
    return Listing(lines, tags)


@lru_cache
def sections(name: str) -> dict[str, list[tuple[list[str], str]]]:
    """For each language, the margin and the code of each line."""
    parts = re.split(
        r"\n?^== (\w+)\n", (FOLDER / f"{name}.txt").read_text("utf-8"), flags=re.MULTILINE
    )
    split = ([line.split("|", 1) for line in part.splitlines()] for part in parts[2::2])
    return {
        language: [(margin.split(), code[1:]) for margin, code in lines]
        for language, lines in zip(parts[1::2], split, strict=True)
    }


def _facts(method: Method) -> set[str]:
    rules, solver = method.rules, method.solver
    directions = "eight" if len(rules.order) == 8 else "four"
    return {solver.name, solver.container, f"mark-{rules.mark}", f"stop-{rules.stop}", directions}


def _order(order: Order, language: str) -> str:
    ways = [DIRECTIONS[way] for way in order]
    if language == "pseudocode":
        return spell_order(order)
    pair = "({}, {})" if language == "python" else "{{{}, {}}}"
    pairs = [pair.format(way.rows, way.cols) for way in ways]
    return ",\n        ".join(", ".join(pairs[at : at + 4]) for at in range(0, len(pairs), 4))
