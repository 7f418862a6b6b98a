"""Array literals in C, Java, Python and their like, alone or inside a program."""

import re
from collections.abc import Iterator
from dataclasses import replace

from webapp.maze.grid import MAX_SIDE
from webapp.maze.read import fields
from webapp.maze.read.sheet import Line, Sheet, rectangle
from webapp.words import InputError, _

_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_COMMENT_OR_STRING = re.compile(
    r""""[^"\n]*"|'[^'\n]*'|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL
)
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_NEW_ARRAY = re.compile(r"NEW +\w+ *(\[ *\d* *\])+")
_DECLARED = re.compile(r"\[ *\d* *\] *\[ *(\d{1,4}) *\]\s*=\s*$")
_OPENS = re.compile(r"[\[{(]\s*$")
_CLOSES = re.compile(r"[\s,]*+[\]})]")
_BETWEEN_ROWS = re.compile(r"[\s,]+")
_PAIR = r"[=:]\s*[\[{(]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[\]})]"
_MOST_BRACKETS = 16 * MAX_SIDE
_NEAR = 200  # how far before an array its opening bracket or declaration may stand

Row = tuple[int, list[str]]  # where it begins in the text, and its fields


def read(lines: list[Line]) -> Sheet | None:
    text = "\n".join(line for _number, line in lines)
    if "[" not in text and "{" not in text:
        return None
    if sum(map(text.count, "[{(")) > _MOST_BRACKETS:
        raise InputError(_("This has too many brackets to be one maze."))
    code = _NEW_ARRAY.sub("", _COMMENT_OR_STRING.sub(_uncomment, text))
    arrays = [rows for rows in _arrays(code) if _could_be_maze(rows)]
    large = [rows for rows in arrays if len(rows) > 2 and len(rows[0][1]) > 2]
    if len(large) > 1:
        first, second = (_numbered(code, rows)[0][0] for rows in large[:2])
        raise InputError(
            _("There are arrays at lines {a} and {b}. Give one maze at a time.", a=first, b=second)
        )
    if not arrays:
        if re.search(r"[\[{]\s*[\[{]", code):
            raise InputError(_("This array's brackets or commas do not match up."))
        return None
    rows = max(large or arrays, key=lambda rows: len(rows) * len(rows[0][1]))
    if re.search(r"\]\s*[+*]\s*[\[\d]", code):
        raise InputError(_("This array is built by arithmetic. Write its rows out in full."))
    start, end = (
        re.search(rf"(?:{names})\W{{0,3}}{_PAIR}", code)
        for names in ("START", "END|EXIT|GOAL|DESTINATION|TARGET")
    )
    stated = ((int(start[1]), int(start[2])), (int(end[1]), int(end[2]))) if start and end else None
    return replace(rectangle(_("an array"), _numbered(code, rows)), endpoint_lines=stated)


def _uncomment(found: re.Match[str]) -> str:
    return found[0] if found[0][0] in "'\"" else "\n" * found[0].count("\n")


def _arrays(code: str) -> Iterator[list[Row]]:
    for run in _runs(code):
        begin, end = run[0].start(), run[-1].end()
        before = code[max(0, begin - _NEAR) : begin]
        enclosed = _OPENS.search(before) and _CLOSES.match(code, end)
        if len(run) == 1 and (rows := _flat(run[0], before)):
            yield rows
        elif enclosed or (len(run) > 1 and not re.search(r"[\[\]{}]", code[:begin] + code[end:])):
            yield [(group.start(), _fields(group[1])) for group in run]


def _runs(code: str) -> Iterator[list[re.Match[str]]]:
    """Innermost bracket groups that follow each other with only commas and spaces between."""
    run: list[re.Match[str]] = []
    for group in _INNERMOST.finditer(code):
        if run and not _BETWEEN_ROWS.fullmatch(code, run[-1].end(), group.start()):
            yield run
            run = []
        run.append(group)
    if run:
        yield run


def _flat(group: re.Match[str], before: str) -> list[Row]:
    """An array with no inner brackets: one string a row, or values cut by the declared width."""
    body, at = group[1], group.start(1)
    if declared := _DECLARED.search(before):
        width = int(declared[1])
        if width and '"' not in body:
            values = _fields(body)
            return [(at, values[i : i + width]) for i in range(0, len(values), width)]
    if group[0][0] == "(" or _OPENS.search(before) or re.sub(_STRING, "", body).strip(", \t\n"):
        return []
    return [(at + row.start(), list(row[0][1:-1])) for row in re.finditer(_STRING, body)]


def _fields(body: str) -> list[str]:
    if "'" in body or '"' in body:
        return [field.strip("'\"") for field in re.findall(rf"{_STRING}|[^\s,]+", body)]
    return body.replace(",", " ").split()


def _could_be_maze(rows: list[Row]) -> bool:
    """Not a table of direction offsets, nor a pair of variables."""
    values = rows[0][1]
    offsets = len(values) <= 3 and any("-1" in row for _at, row in rows)
    return bool(values) and not offsets and (len(rows) > 1 or all(len(v) == 1 for v in values))


def _numbered(code: str, rows: list[Row]) -> list[Line]:
    lines, number, counted = [], 1, 0
    for at, values in rows:
        number += code.count("\n", counted, at)
        counted = at
        lines.append((number, fields.join(number, values)))
    return lines
