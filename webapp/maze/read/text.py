"""Find the grid in a text, whatever its layout."""

import re
import unicodedata

from webapp.maze.grid import MAX_SIDE, parse_cell
from webapp.maze.read import arrays, drawings, judge_input, titles
from webapp.maze.read import lines as grid_lines
from webapp.maze.read.sheet import Hints, Line, Sheet, rectangle
from webapp.words import InputError, _

_NATIVE = re.compile(r"[#.SE2-9\n]*")
_NOTE = re.compile(r"MAZETRACE:([^\n]*)")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_WIDE = "０１，\u3000■□"
# A grid has too few different characters to tell Big5 from GBK, so both readings are spellings.
_SPELLINGS = str.maketrans("“”‘’" + _WIDE.encode("big5").decode("gb18030"), "\"\"''" + _WIDE)
_LONGEST_LINE = 32 * MAX_SIDE  # room for numpy's 1.000000000000000000e+00
_MOST_LINES = 5 * MAX_SIDE


def read_sheet(text: str, wall: str | None) -> tuple[Sheet, Hints]:
    """The grid, and whatever a `mazetrace:` note in the text says about it."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InputError(_("This has too many lines: a maze has at most {n} rows.", n=MAX_SIDE))
    if "S" in text and "." in text and _NATIVE.fullmatch(text):
        rows = [line for line in enumerate(text.split("\n"), 1) if line[1]]
        if rows[0][1].strip("23456789"):  # else it may be a judge's size line
            return rectangle(_("native text"), rows), Hints()
    text, note = _take_note(_tidy(text))
    lines = list(enumerate(text.split("\n"), 1))
    sheet = drawings.read_moving_ai(lines) or arrays.read(lines)
    if not sheet:
        _check_lengths(lines)
        grid = titles.without_titles(lines, wall and wall.upper())
        sheet = drawings.read_thin_walls(grid) or judge_input.read(grid) or grid_lines.read(grid)
        grid_lines.check_blank_edges(sheet, lines)
    return sheet, note


def _check_lengths(lines: list[Line]) -> None:
    number, longest = max(lines, key=lambda line: len(line[1]))
    if len(longest) > _LONGEST_LINE:
        raise InputError(_("Line {line} has over {limit} cells.", line=number, limit=MAX_SIDE))


def _tidy(text: str) -> str:
    """One kind of line end and one letter case, with full-width forms made ordinary."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_SPELLINGS))
    return re.sub(r"\r*\n|\r", "\n", text).upper() if "\r" in text else text.upper()


def _take_note(text: str) -> tuple[str, Hints]:
    found = _NOTE.search(text)
    if not found:
        return text, Hints()
    said = dict(re.findall(r"\b(WALL|START|EXIT)=(\S+)", found[1]))
    start, end = (parse_cell(said[key]) if key in said else None for key in ("START", "EXIT"))
    line_start = text.rfind("\n", 0, found.start()) + 1
    return text[:line_start] + text[found.end() :], Hints(said.get("WALL"), start, end)
