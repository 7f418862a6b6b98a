"""Telling a grid's rows from the words around it, by the symbols that the rows share."""

import re
from collections import Counter

from webapp.maze.read import judge_input
from webapp.maze.read.sheet import DIGITS, FLOORS, MARKERS, WALLS, Line

_USUAL = (WALLS | FLOORS | DIGITS) - {" "}
_RULES = "=-_~ "  # that underline a title
_SAMPLE = 100  # characters that are enough to judge a line by
_WORD = re.compile(r"[^\W\d_]{3}  # three letters running: the MAZ of MAZE", re.VERBOSE)
_BESIDE = re.compile(
    r"""
    (?<=\S) (?: [ ]++ //                          # #..#  // row 1
              | \s{2,}+ \S [ ]? [=:] [ ]? [^\W\d] # #..#  S = start
              | \s{2,}+ [^\W\d]{2,}+ [ ]? [=:]    # #..#  Start: (1,1)
            ) .*
    """,
    re.VERBOSE,
)


def separator(lines: list[Line]) -> str | None:
    """What stands between the cells of most rows, if this is a table."""
    filled = [text.strip() for _number, text in lines if len(text.strip()) > 1]
    rows = [text for text in filled if not _WORD.search(text[:_SAMPLE])] or filled
    return next((s for s in "\t;," if 2 * sum(s in text for text in rows) > len(rows)), None)


def without_legend(lines: list[Line]) -> list[Line]:
    """Cut off what is written beside the rows."""
    return [(n, _BESIDE.sub("", t) if any(s in t for s in "=:/") else t) for n, t in lines]


def rows_among(lines: list[Line], wall: str | None) -> list[bool]:
    """For each line, whether it belongs to a grid. One with a typing error does, to be reported."""
    texts = [text.rstrip() for _number, text in lines]
    plain = [text for text in texts if text.strip(_RULES) and _is_repetitive(text.lstrip())]
    widths = Counter(len(text) for text in plain if len(judge_input.numbers(text)) < 2)
    width = max(sorted(widths, reverse=True), key=widths.__getitem__, default=0)
    samples = [(len(text), set(text.lstrip()[:_SAMPLE])) for text in plain]
    in_lines = Counter(symbol for _length, sample in samples for symbol in sample)
    terrain = {symbol for symbol, count in in_lines.items() if count >= max(2, len(plain) / 3)}
    terrain |= set((wall or "").upper()[:1]) - MARKERS
    if " " in terrain and widths[width] < 0.7 * len(plain):  # stripped spaces hide the width
        width, terrain = 0, terrain | WALLS
    for length, sample in samples:
        terrain |= sample & _USUAL if length == width else set()
    return [bool(text) and _is_row(text.lstrip(), terrain, len(text) == width) for text in texts]


def _is_repetitive(text: str) -> bool:
    """Whether digits, three other symbols and two markers make up nearly all of it."""
    text = text[:_SAMPLE]
    counts = sorted(map(text.count, set(text) - MARKERS - DIGITS), reverse=True)
    markers = sum(map(text.count, MARKERS))
    return sum(counts[3:]) + max(0, markers - 2) <= len(text) / 10


def _is_row(text: str, terrain: set[str], has_width: bool) -> bool:
    cells = text[:_SAMPLE].replace(" ", "")
    others = [symbol for symbol in cells if symbol not in terrain]
    letters = sum(map(str.isalpha, others))
    if has_width and text.strip(_RULES) and (" " in terrain or " " not in text):
        return sum(map(str.isalpha, set(others))) < 3 or 2 * letters < len(cells)
    if judge_input.numbers(text):
        return True
    if len(others) <= 2 and set(others) <= MARKERS:
        return len(others) < len(cells) or " " in terrain
    return letters <= 2 and 2 * len(others) < len(cells)
