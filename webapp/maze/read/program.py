"""A text seen as source code in C, Java, Python or their like: its code, and its constants."""

import math
import re
from functools import cached_property

from webapp.maze.grid import Cell

STRING = r"""
    \"{3} .*? (?: \"{3} | \Z) | '{3} .*? (?: '{3} | \Z)  # three quotes, round several lines
  | (?<=\bR) "\( .*? (?: \)" | \Z)                      # R"(C++'s several lines)"
  | ` [^`]*+ `?                                         # `JavaScript's several lines`
  | " (?: [^"\\\n]++ | \\. )*+ "?                       # "one line"
  | (?<!\w\w) ' (?: [^'\\\n]++ | \\. )*+ '?             # 'one line', but not the ' of it's
"""
_CODE_THEN_COMMENT = re.compile(
    rf"""
    ( (?: [^"'`/\#]++ | {STRING} | \#[ ]*DEFINE | /(?![/*]) | ' )*+ )  # int x = a / '#';
    (?: (?: // | \# ) [^\n]*                                       # // or # to the line's end
      | (/\* .*? (?: \*/ | \Z)) )?                                 # /* a block */
    """,
    re.VERBOSE | re.DOTALL,
)
_CALL = re.compile(r"\w \( (?! \d+, )  # main() or print(x), but not Start(1,1)", re.VERBOSE)
_UNPACKING = re.compile(
    r"""
    ^ [ \t]*+ (\w++) ,[ ]*+ (\w++) [ ]*+=[ ]*+      # start, end =
    ( \([^()]*+\) | [^(),\n]++ ) , ([^=;\#\n]++) (?=\#|$)  # (1, 1), (8, 8) or 1, 8
    """,
    re.VERBOSE | re.MULTILINE,
)
_ASSIGNMENT = re.compile(
    r"""
    (?: \#[ ]*DEFINE [ \t]++ (\w++) [ \t]        # #define ROWS
      | (?<![\w.]) ([\w.]++) [ \t]*+ = (?!=) )   # const int N = or start.x =
    (?= ([^,;}\n]{0,40}) )                       # M + 2
    """,
    re.VERBOSE,
)
_DECLARATION = re.compile(
    r"""
    \b (\w++) \s++ (\w++) \s*+ ((?: \[ [^\[\]]*+ \] \s*+ )*+)  # int maze[M+2][N+2], or Maze m
    (?: ; | =? [\s{]*+ \Z )                                   # a typedef's ; or a variable's = {
    """,
    re.VERBOSE,
)
_UPDATE = re.compile(
    r"""
    \b (\w++) \[ (\d{1,4}) \] \[ (\d{1,4}) \]  # maze[1][2]
    [ ]*+ = [ ]*+ ( \w++ | '.' | "." )         # = 1 or WALL, '#' or "#"
    """,
    re.VERBOSE,
)
_MOST_COMMENTS = 20_000
_MOST_WORDING = 100_000  # characters
_EDGE = 200  # characters at each end of a long line that may hold more than cells


class Program:
    def __init__(self, text: str) -> None:
        self.text = text
        self.prose = _UNPACKING.sub(r"\1 = \3; \2 = \4", _lettered(text))  # with its comments
        self.wording = _uncommented(self.prose.replace("->", "."))
        self.is_code = len(_CALL.findall(self.wording)) > 1
        self.assignments = [(a or b, value) for a, b, value in _ASSIGNMENT.findall(self.wording)]
        self.constants: dict[str, int] = {}  # the first number that each name is given
        for name, expression in self.assignments:
            is_tuple = expression.count("(") > expression.count(")")
            if not is_tuple and (value := self.evaluate(expression)) is not None:
                self.constants.setdefault(name, value)

    @cached_property
    def code(self) -> str:
        return _uncommented(self.text)

    @cached_property
    def updates(self) -> list[tuple[str, Cell, str]]:
        """Each array, cell and value of an assignment to a cell that is written as numbers."""
        found = _UPDATE.findall(self.wording)
        return [(name, (int(row), int(col)), value) for name, row, col, value in found]

    @cached_property
    def _types(self) -> dict[str, str]:
        return {name: sizes for _kind, name, sizes in _DECLARATION.findall(self.wording)}

    def declared_size(self, before: str) -> tuple[int, int]:
        """The height and width of the C array whose values follow this code, or 0 if not known."""
        kind, _name, sizes = [("", "", ""), *_DECLARATION.findall(before.rpartition(";")[2])][-1]
        expressions = (sizes + self._types.get(kind, "")).replace("[", "").split("]")[:-1]
        values = [self.evaluate(expression) or 0 for expression in expressions]
        return (values[-2], values[-1]) if len(values) > 1 else (0, 0)

    def evaluate(self, expression: str) -> int | None:
        """The value of a sum of products, such as `2*N + 1`, if it is a small whole number."""
        terms = "".join(expression.split()).strip("()").replace("-", "+-1*").split("+")
        try:
            products = [[int(self.constants.get(f, f)) for f in term.split("*")] for term in terms]
        except ValueError:
            return None
        value = sum(map(math.prod, products))
        return value if 0 <= value < 10**7 else None


def _uncommented(text: str) -> str:
    """Line for line."""
    return _CODE_THEN_COMMENT.sub(
        lambda found: found[1] + "\n" * (found[2] or "").count("\n"), text, _MOST_COMMENTS
    )


def _lettered(text: str) -> str:
    """All of a short text. Of a long one, not its rows of cells, which are slow to search."""
    if len(text) < _MOST_WORDING:
        return text
    ends = (t if len(t) < 2 * _EDGE else f"{t[:_EDGE]};{t[-_EDGE:]}" for t in text.split("\n"))
    return "\n".join(t for t in ends if t.isupper() or len(t) < _EDGE)[:_MOST_WORDING]
