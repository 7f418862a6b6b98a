"""The code shown beside the maze.

A file in listings/ has a section for each language. The margin before each line's `|` names the
actions and marks (see trace.py) that the line carries out.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from webapp.search.conventions import DIRECTIONS, Order
from webapp.search.solvers import Method
from webapp.search.trace import Action
from webapp.words import _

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
    for line in _sections(method.solver.name)[language].splitlines():
        margin, _bar, code = line.partition("|")
        tags |= dict.fromkeys(margin.split(), len(lines) + 1)
        order = _order(method.conventions.order, language)
        lines += code[1:].replace("$ORDER", order).split("\n")
    return Listing(lines, tags)


@lru_cache
def _sections(name: str) -> dict[str, str]:
    text = (Path(__file__).parent / "listings" / f"{name}.txt").read_text("utf-8")
    parts = re.split(r"\n?^== (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def _order(order: Order, language: str) -> str:
    ways = [DIRECTIONS[way] for way in order]
    if language == "pseudocode":
        return ", ".join(_(way.name) if len(ways) == 4 else way.compass for way in ways)
    pair = "({}, {})" if language == "python" else "{{{}, {}}}"
    pairs = [pair.format(way.rows, way.cols) for way in ways]
    return ",\n        ".join(", ".join(pairs[at : at + 4]) for at in range(0, len(pairs), 4))
