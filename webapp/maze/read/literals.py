"""Find a program's tables by their shape: rows with the same code between each and the next."""

import re
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from webapp.maze.grid import MAX_SIDE
from webapp.maze.read.program import STRING
from webapp.maze.read.sheet import Line
from webapp.words import InputError, _

_ROW = re.compile(
    rf"""
    (?: (?<![\w\]]) \[               # [0, 1], but not maze[0]
      | [{{]                         # {{0, 1}}
      | \( (?= [^()]*, ) )           # (0, 1), but not f(x)
    (?P<cells> (?: [^\[\]{{}}()"'`;]++   # 0, 1
                 | "\\?." | '\\?.'       # "#" or '#'
                 | "\#\#" | "[ ][ ]"     # "##" or "  "
               )++ ) [\]}})]
  | (?: (?: "[^"]" | '[^']' ) [\s,]*+ )++  # "#", '.' outside brackets, which is no row
  | (?P<string> {STRING} )                 # "#..#"
    """,
    re.VERBOSE | re.DOTALL,
)
_MOST_ROWS = 8 * MAX_SIDE
_NEAR = 200  # characters between two rows, or between an array and its declaration


class Literal(NamedTuple):
    bracket: str  # or " for strings, or nothing once a flat array is cut into rows
    rows: list[Line]  # what is inside each row's brackets or quotes
    before: str  # the code on either side
    after: str


def find(code: str) -> list[Literal]:
    is_too_many = sum(map(code.count, "[{(")) > 2 * _MOST_ROWS
    matches = [] if is_too_many else list(islice(_ROW.finditer(code), _MOST_ROWS + 1))
    if is_too_many or len(matches) > _MOST_ROWS:
        raise InputError(_("This has too many brackets to be one maze."))
    rows = [row for row in matches if row["cells"] or len(row["string"] or "") > 3]
    numbers = {0: 1}  # of the line that each position is on
    for previous, at in pairwise([0, *(row.start() for row in rows)]):
        numbers[at] = numbers[previous] + code.count("\n", previous, at)
    return [
        Literal(
            _bracket(run[0]),
            [(numbers[row.start()], row["cells"] or row[0].strip(row[0][0])) for row in run],
            code[max(0, run[0].start() - _NEAR) : run[0].start()].rstrip(),
            code[run[-1].end() : run[-1].end() + _NEAR],
        )
        for run in sorted(_runs(rows), key=lambda run: run[0].start())
    ]


def _runs(rows: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """A row that is in no list may be a whole maze: a flat array, or a string of many lines."""
    runs, listed = [], set()
    for link, group in groupby(pairwise(rows), key=lambda pair: _link(*pair)):
        pairs = list(group)
        run = [pairs[0][0], *(row for _previous, row in pairs)]
        if link == ",":
            listed.update(run)
        if link == "," or (link and len(run) > 2 and _bracket(run[0]) != "("):
            runs.append(run)
    return runs + [[row] for row in rows if row not in listed]


def _link(row: re.Match[str], following: re.Match[str]) -> str | None:
    """What joins two rows: a comma, as in `, new int[]`, or other code, as in `; maze[1] =`."""
    between = "".join(row.string[row.end() : following.start()].split())
    if _bracket(row) != _bracket(following) or len(between) > _NEAR:
        return None
    if _bracket(row) == "(" and between[:1] not in ",":  # two calls, and no list of tuples
        return None
    shape = "".join(symbol for symbol in between if not symbol.isdigit()).replace("[]", "")
    return shape if set(shape) & set("[]{}()=;:") else ","


def _bracket(row: re.Match[str]) -> str:
    return '"' if row.lastgroup == "string" else row[0][0]
