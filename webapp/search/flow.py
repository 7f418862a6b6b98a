"""Which line of a listing can follow which, read from its indentation and its keywords.

The player steps by line along this graph, and takes each test's outcome from the trace
(static/js/lab/walker.js). A line's margin says what the code alone does not:

    =free, =!free   the test that it makes, or its opposite
    @to             a variable that it sets
    :visit, >visit  it defines, or calls, a function that is stepped into. The run begins in `solve`
    ^break          in pseudocode, where it goes next. `^stop` ends the whole run
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from webapp.search.listing import Line, written
from webapp.search.method import Method

RETURN, STOP = 0, -1  # in place of a line

_SILENT = re.compile(r"|\}|(#|//|key = |directions: ).*")  # the last two only define a word
_KEYWORD = re.compile(r"(?:\} )?(else if|elif|else|while|until|for|do|repeat)\b")
_JUMP = re.compile(r"(?:if \(.*\) )?(return|break|continue)\b")

Node = dict[str, Any]


@dataclass
class _Statement:
    number: int
    line: Line
    body: list["_Statement"] = field(default_factory=list)
    otherwise: list["_Statement"] = field(default_factory=list)

    @property
    def keyword(self) -> str:
        found = _KEYWORD.match(self.line.code.strip())
        return found[1] if found else ""


class _Exits(NamedTuple):
    """Where control goes at the end of a block, and on each kind of jump."""

    after: int
    jumps: dict[str, int]


def flow(method: Method, language: str) -> dict[str, Any]:
    """`nodes` by line; `functions`, with the first line of each; and where the run begins."""
    lines = enumerate(written(method, language), 1)
    kept = [
        _Statement(number, line)
        for number, line in lines
        if "-" not in line.margin and not _SILENT.fullmatch(line.code.strip())
    ]
    nodes: dict[int, Node] = {}
    outermost, exits = _nested(kept), _Exits(RETURN, {"return": RETURN, "stop": STOP})
    functions = {
        name: _link(each.body, exits, nodes)
        for each in outermost
        if (name := each.line.signed(":"))
    }
    if "solve" not in functions:
        main = [each for each in outermost if not each.line.signed(":")]
        functions["solve"] = _link(main, exits, nodes)
    return {"nodes": nodes, "functions": functions}


def _nested(statements: list[_Statement]) -> list[_Statement]:
    outermost: list[_Statement] = []
    open_blocks = [(-1, outermost)]
    for statement in statements:
        indent = len(statement.line.code) - len(statement.line.code.lstrip())
        while open_blocks[-1][0] >= indent:
            open_blocks.pop()
        block = open_blocks[-1][1]
        if statement.keyword == "else":
            block[-1].otherwise = statement.body
        elif statement.keyword in ("else if", "elif"):
            block[-1].otherwise = [statement]
        else:
            block.append(statement)
        open_blocks.append((indent, statement.body))
    return outermost


def _link(block: list[_Statement], exits: _Exits, nodes: dict[int, Node]) -> int:
    """Adds a block's lines, from its last back, and gives the first that runs."""
    after, statements = exits.after, reversed(block)
    for statement in statements:
        here = exits._replace(after=after)
        if statement.keyword in ("while", "until") and not statement.body:
            after = _link_repeat(next(statements), statement, here, nodes)
        else:
            nodes[statement.number] = dict(_fields(statement.line)) | _edges(statement, here, nodes)
            after = statement.number
    return after


def _link_repeat(
    opening: _Statement, test: _Statement, exits: _Exits, nodes: dict[int, Node]
) -> int:
    first = _link(opening.body, _in_loop(test, exits), nodes)
    yes, no = (exits.after, first) if test.keyword == "until" else (first, exits.after)
    nodes[test.number] = dict(_fields(test.line)) | {"next": yes, "otherwise": no}
    return first


def _in_loop(test: _Statement, exits: _Exits) -> _Exits:
    return _Exits(test.number, exits.jumps | {"break": exits.after, "continue": test.number})


def _edges(statement: _Statement, exits: _Exits, nodes: dict[int, Node]) -> Node:
    """`next` follows a line with no test, or whose test holds."""
    line, otherwise = statement.line, _link(statement.otherwise, exits, nodes)
    if statement.body:
        is_loop = statement.keyword in ("while", "for")
        inside = _in_loop(statement, exits) if is_loop else exits
        return {"next": _link(statement.body, inside, nodes), "otherwise": otherwise}
    found = _JUMP.match(line.code.strip())
    jump = line.signed("^") or (found and found[1])
    deed = jump or ("print" if line.code.strip().startswith("print") else None)
    return {
        "next": exits.jumps[jump] if jump else exits.after,
        "otherwise": otherwise,
        "deed": deed,
    }


def _fields(line: Line) -> Iterator[tuple[str, object]]:
    if test := line.signed("="):
        yield from (("test", test.lstrip("!")), ("isNegated", test.startswith("!")))
    for name, sign in ("sets", "@"), ("calls", ">"):
        if word := line.signed(sign):
            yield name, word
    # A stale copy is lit where it is found to be stale, but it leaves where any entry does.
    tags = {tag.split("/")[-1] for tag in line.tags} - {"drop"}
    yield "does", sorted(tags | {"drop"} if "pop" in tags else tags)
