"""Telling a grid from the words around it."""

import re

from webapp.maze.read.sheet import DIGITS, FLOORS, MARKERS, WALLS, Line

_VALUE_WORDS = re.compile(r"TRUE|FALSE|(^|[\t;,]) *(START|EXIT|END|GOAL) *(?=[\t;,]|$)")


def without_titles(lines: list[Line], wall: str | None) -> list[Line]:
    """Drop blank lines and prose from above and below the grid."""
    filled = [text for _number, text in lines if text.strip()]
    middle = filled[len(filled) // 2] if filled else ""
    # A maze may be drawn in letters of its own, and those do not make a line prose.
    own = {"X", "O", wall, *(middle if len(set(middle)) <= 5 else "")}

    def is_row(text: str) -> bool:
        text = text.strip(' \t;,"')
        if not text or text.startswith(("//", "SEP=", "```")):
            return False
        cells = re.split(r"[\s,;]+", text) if re.search(r"[\t,;]|\d \d", middle) else text
        if 2 * sum(map(cells.count, set(middle) & (WALLS | FLOORS | DIGITS) - {" "})) > len(cells):
            return True  # so that a typing error in the first row is reported, not skipped
        letters = "".join(" " if c in own else c for c in _VALUE_WORDS.sub("", text[:200]))
        foreign = [letter for letter in set(letters) - MARKERS if letter.isalpha()]
        return len(foreign) < 2 and not re.search("[A-Z]{3}", letters)

    first = next((at for at, (_number, text) in enumerate(lines) if is_row(text)), len(lines))
    last = len(lines)
    while last > first and not is_row(lines[last - 1][1]):
        last -= 1
    return lines[first:last]
