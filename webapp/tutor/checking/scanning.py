"""What one line of output holds: cells, moves, pushes and pops, numbers."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from webapp.maze.grid import Cell
from webapp.search.conventions import DIRECTIONS
from webapp.tutor.checking import vocabulary
from webapp.tutor.checking.blocks import Cells

BRACKETED = re.compile(
    r"""[(\[{<]\ ?
    (?:'?[A-Z]+'?\ ?[=:]\ ?)? (-?\d{1,5})        # (1  or  (x=1
    (?: \ ?[,;]\ ? | \  | \]\[ )                 # (1,2)  <1 2>  [1][2]
    (?:'?[A-Z]+'?\ ?[=:]\ ?)? (-?\d{1,5})
    (?: \ ?,\ ?(\d{1,5}) )?                      # (7,1,2): the first or the last is no coordinate
    (?: \ ?,\ ?[^\ ()\[\]{}<>,]{0,10} )?         # (1,2,R)
    \ ?[)\]}>]""",
    re.VERBOSE,
)
_BARE = re.compile(
    r"""(?: \b(?:ROW|[RXI])\ ?[=:]?\ ? | 第 )?
    (?<![\d.]) (\d{1,4})
    (?: \ ?,\ ? | \                              # 1,2  or  1 2
      | :(?=\d+$)                                # 6:8
      | ,?\ ?(?:COLUMN|COL|[CYJ])\ ?[=:]?\ ?     # r1c2  or  x=1, y=2
      | \ ?[行列][,\ ]{0,2}第? )                 # 第1行第2列
    (\d{1,4}) (?!\.?\d) [列行欄]?
    (?: \ (\d{1,5})$ )?                          # 7 1 2""",
    re.VERBOSE,
)
_NUMPY = re.compile(r"NP\.U?INT\d+ \( (\d+) \)  # np.int64(3)", re.VERBOSE)
_WORD = re.compile(r"[^\W\d_]+  # letters, of any script", re.VERBOSE)
_MOVE = re.compile(r"(?: [^\W\d_] | [<>^←-↙] )+  # DOWN, RRD, >>v or →↓", re.VERBOSE)
_COUNT = re.compile(
    r"""(?P<before> [^\d,;第]{0,80}+ ) (?<!第)        # Path length:
    (?<![\d.]) (?P<value> \d{1,7} ) (?!\.?\d|:)   # 9, but not 9.5 or the 1 of "Path 1:"
    (?P<after> \ ?[^\W\d]+\b(?!\ ?[:=]) )?        # 9 steps""",
    re.VERBOSE,
)
_LONGEST_PROSE = 400  # characters of a line in which words are looked for

_int = lru_cache(4096)(int)  # so that a million cells share a thousand numbers


class Line(NamedTuple):
    number: int
    text: str  # in upper case, with | for each cell in brackets
    cells: list[Cell]
    gaps: list[str]  # the text before each cell, and after the last
    follows: int  # the number of the last line before it that is not blank
    heading: str  # that line, if it introduces this one


def scan(lines: list[str], skipped: Container[int] = ()) -> Iterator[Line]:
    skip = int(_is_numbered(lines))
    follows, heading = 0, ""
    for number, written in enumerate(lines, 1):
        if number in skipped:
            follows, heading = number, ""
        elif text := _NUMPY.sub(r"\1", _single_spaced(written.upper())):
            cells, gaps = _split(text, BRACKETED, skip)
            text = "|".join(gaps)
            bare, bare_gaps = _split(gaps[-1], _BARE, skip)
            if len(bare) > min(len(cells), 1):
                cells, gaps = bare, ["|".join([*gaps[:-1], bare_gaps[0]]), *bare_gaps[1:]]
            yield Line(number, text, cells, gaps, follows, heading)
            follows, heading = number, text if _introduces(text, bool(cells)) else ""


def heading_after(lines: list[str]) -> str:
    """The words with which these lines introduce what follows."""
    *_before, line = scan([*(line[-_LONGEST_PROSE:] for line in lines), "."])
    return words_in(line.heading)


def _introduces(text: str, has_cells: bool) -> bool:
    is_aside = (
        has_cells or text.endswith("...") or vocabulary.CONDITION.search(text[:_LONGEST_PROSE])
    )
    return bool(words_in(text)) and (text.endswith(":") or not is_aside)


def _single_spaced(text: str) -> str:
    text = text.strip().replace("\t", " ")
    while "  " in text:  # splitting would hold a long line's every word at once
        text = text.replace("  ", " ")
    return text


def _split(text: str, pattern: re.Pattern[str], skip: int) -> tuple[list[Cell], list[str]]:
    cells, gaps, at = [], [], 0
    for found in pattern.finditer(text):
        a, b = found.group(1 + skip, 2 + skip) if found[3] else found.group(1, 2)
        cells.append((_int(a), _int(b)))
        gaps.append(_shared(text[at : found.start()]))
        at = found.end()
    return cells, [*gaps, text[at:]]


@lru_cache(256)
def _shared(text: str) -> str:
    return text


def _is_numbered(lines: list[str]) -> bool:
    """Whether cells of three numbers begin with an ordinal: then the last two make the better walk."""
    text = "\n".join(lines[-200:])[-20_000:]
    found = [*BRACKETED.finditer(text)] or [
        cell for line in text.split("\n") for cell in _BARE.finditer(_single_spaced(line))
    ]
    triples = [tuple(map(int, cell.groups())) for cell in found if cell[3]]

    def smoothness(at: int) -> int:
        jumps = (abs(a[at] - b[at]) + abs(a[at + 1] - b[at + 1]) for a, b in pairwise(triples))
        return sum({1: 2, 2: 1}.get(jump, 0) for jump in jumps)

    return smoothness(1) > smoothness(0)


@lru_cache(256)
def words_in(text: str) -> str:
    return " ".join(_WORD.findall(text[-_LONGEST_PROSE:]))


def is_step(a: Cell, b: Cell) -> bool:
    """Whether two cells touch, which is the same in every notation."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def runs(line: Line) -> Iterator[Cells]:
    """Its cells, cut where new words or a colon come with a jump."""
    run = None
    for at, cell in enumerate(line.cells):
        gap = line.gaps[at]
        words = words_in(gap)
        is_new = (words or ":" in gap) and (at == 1 or words != words_in(line.gaps[at - 1]))
        if not run or (is_new and not is_step(run.cells[-1], cell)):
            if run:
                yield run
            label = words or (run.label if run else "")
            run = Cells(line.number, line.number, label, narrated=bool(label))
        run.cells.append(cell)
    if run:
        yield run


def changes(line: Line) -> list[tuple[str, Cell | None]]:
    """Each push and pop. A verb takes the cells after it, or as in "(1,1)入栈" the one before."""
    if len(line.cells) > 1 and vocabulary.PATH.search(line.gaps[0]):
        return []
    found: list[tuple[str, Cell | None]] = []
    is_trailing = bool(line.cells) and not vocabulary.VERB.search(line.gaps[0])
    for at, gap in enumerate(islice(line.gaps, _LONGEST_PROSE)):
        verbs = list(vocabulary.VERB.finditer(gap[:_LONGEST_PROSE]))
        for verb in verbs:
            op = "push" if verb["push"] else "pop"
            if is_trailing and at and not gap[: verb.start()].strip():
                found.append((op, line.cells[at - 1]))
            elif verb is verbs[-1] and (cells := _listed(line, at, gap[verb.end() :])):
                is_container = op == "pop" or cells[0] == cells[-1]  # as an exam table shows it
                found += [(op, cell) for cell in cells[: 1 if is_container else None]]
            elif op == "pop" and (verb[0] in ("POP", "DEQUEUE") or not verb[0].isascii()):
                found.append((op, None))
    return found


def _listed(line: Line, at: int, lead: str) -> list[Cell]:
    """The cells from this one on with only commas between, unless they stand apart from the verb."""
    if len(lead) > 16 or "[" in lead or "|" in lead:
        return []
    ends = (n for n in range(at + 1, len(line.cells)) if line.gaps[n].strip(" ,"))
    return line.cells[at : next(ends, None)]


def moves(line: Line) -> list[list[int]]:
    """Each path that it gives as directions."""
    tail = line.text.replace("=>", " ").replace("->", " ").replace("=", ":").rpartition(":")[2]
    if "|" in tail or (line.cells and _BARE.search(tail)):
        return []
    words = _MOVE.findall(tail)
    if any(word.strip("→") and not word.isalpha() for word in words if "→" in word[1:-1]):
        words = _MOVE.findall(tail.replace("→", " ")) if tail.isupper() else words
    words = [word for word in words if word != "→"] if tail.isupper() else words
    for skipped in range(min(len(words), 8)):  # as in "The path is RRDD"
        paths = _spelt(words[skipped:])
        if paths and (not skipped or len(paths[0]) > 2):
            return paths
    told = [way for word, way in vocabulary.WAY_WORDS.items() if word in tail[:_LONGEST_PROSE]]
    return [told] if len(told) == 1 else []  # as in "Go right"


def _spelt(words: list[str]) -> list[list[int]]:
    for names in vocabulary.WAY_WORDS, vocabulary.COMPASS if len(words) > 1 else {}:
        if all(word in names for word in words):
            return [[names[word] for word in words]]
    letters = "".join(words)
    alphabet = next((a for a in vocabulary.ALPHABETS if not letters.strip("".join(a))), None)
    if not alphabet:
        return []
    paths = [[alphabet[letter] for letter in word] for word in words]
    is_several = min(map(len, paths)) > 1 and len(set(map(_shift, paths))) == 1
    return paths if is_several else [[way for path in paths for way in path]]


def _shift(ways: list[int]) -> Cell:
    return sum(DIRECTIONS[way].rows for way in ways), sum(DIRECTIONS[way].cols for way in ways)


def counts(line: Line) -> Iterator[tuple[int, str]]:
    """Each number that may be about paths, with the words that say what it counts."""
    if line.text.isdecimal() and len(line.text) < 8:
        yield int(line.text), words_in(line.heading)
    elif "|" in line.text or not line.cells:
        for found in _COUNT.finditer(line.text[-_LONGEST_PROSE:]):
            label = words_in(found["before"] + (found["after"] or ""))
            if vocabulary.LENGTH.search(label) or vocabulary.PATH.search(label):
                yield int(found["value"]), label
