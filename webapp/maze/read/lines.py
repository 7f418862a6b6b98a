"""Grids with one line a row, and the ways in which a line can be cut into cells."""

from contextlib import suppress
from itertools import groupby

from webapp.maze import native
from webapp.maze.grid import MAX_SIDE
from webapp.maze.read import drawings, judge_input, tables, titles
from webapp.maze.read.sheet import (
    DIGITS,
    FLOORS,
    MARKERS,
    WALLS,
    Line,
    Sheet,
    dedented,
    padded,
    prefer_walled,
    survivors,
    widened,
)
from webapp.words import InputError, _

_LONGEST_ROW_ALONE = 8  # more noughts and ones are a flat array whose size is not given
_LONGEST_LINE = 32 * MAX_SIDE  # room for numpy's 1.000000000000000000e+00


def read(lines: list[Line], wall: str | None = None) -> list[Sheet]:
    number, longest = max(lines, key=lambda line: len(line[1]))
    if len(longest) > _LONGEST_LINE:
        raise InputError(_("Line {line} has over {limit} cells.", line=number, limit=MAX_SIDE))
    if sheet := drawings.read_moving_ai(lines):
        return [sheet]
    if separator := titles.separator(lines):  # a table finds its own titles, cell by cell
        are_rows = [separator in text or bool(judge_input.numbers(text)) for _n, text in lines]
    else:
        lines = titles.without_legend(lines)
        are_rows = titles.rows_among(lines, wall)
    places = [at for at, is_row in enumerate(are_rows) if is_row]
    whole = lines[places[0] : places[-1] + 1] if places else []
    return _several([lines[at] for at in places]) or _read_block(whole)


def _several(rows: list[Line]) -> list[Sheet]:
    """The mazes between titles and blank lines, if more than one is complete by itself."""
    filled = [line for line in rows if line[1].strip(" \t;,")]
    runs = groupby(enumerate(filled), key=lambda pair: pair[1][0] - pair[0])
    blocks = [block for _gap, run in runs if len(block := [line for _at, line in run]) > 2]
    with suppress(InputError):
        sheets = survivors(lambda block: _read_block(block)[:1], blocks if len(blocks) > 1 else [])
        mazes = [s for s in sheets if s.is_walled_in() or len(s.symbols & MARKERS) == 2]
        return mazes if len(mazes) > 1 else []
    return []


def _read_block(lines: list[Line]) -> list[Sheet]:
    if sheet := drawings.read_thin_walls(lines):
        return [sheet]
    if sheets := judge_input.read(lines, _read_grid):
        return prefer_walled(sheets)
    sheets = prefer_walled(_read_grid(lines))
    if len(lines) == 1 and sheets[0].symbols == {"0", "1"} and sheets[0].width > _LONGEST_ROW_ALONE:
        raise InputError(_("These cells are all on one line. Put each row on a line of its own."))
    return sheets


def _read_grid(lines: list[Line]) -> list[Sheet]:
    if separator := titles.separator(lines):
        return tables.read(_("a table"), [tables.split(line, separator) for line in lines])
    if _is_matrix([text.strip() for _number, text in lines]):
        return tables.read(_("a matrix"), [(number, text.split()) for number, text in lines])
    cuts = [(_("a character grid"), lines)]
    if native.height_of("\n".join(text.strip() for _number, text in lines)):
        return [padded(*cuts[0])]
    wide = [(number, widened(text)) for number, text in lines]
    if narrow := _narrowed(dedented(lines)) or (wide != lines and _narrowed(dedented(wide))):
        cuts.insert(0, (_("a grid with two characters a cell"), narrow))
    return survivors(lambda cut: [padded(*cut)], cuts)


def _is_matrix(rows: list[str]) -> bool:
    """Whether spaces only stand between the cells, and are not open cells themselves."""
    if not any(" " in row for row in rows):
        return False
    text = "".join(rows)
    if sum(map(text.count, DIGITS)) > sum(map(text.count, WALLS | {"*"})) and "0" in text:
        return True
    cells = text.replace(" ", "")
    has_floor = any(cells.count(s) not in (0, len(cells)) for s in (FLOORS | DIGITS) - set("*23"))
    return has_floor and len(cells) == sum(len(row.split()) for row in rows)


def _narrowed(lines: list[Line]) -> list[Line]:
    """The rows at half their width, if each symbol is always drawn as the same two characters."""
    symbols: dict[tuple[str, str], str] = {}
    rows = []
    for number, text in lines:
        left, right = text[::2], text[1::2].ljust(len(text[::2]))
        pairs = set(zip(left, right, strict=True))
        for pair in pairs - symbols.keys():
            symbol = _drawn_as("".join(pair))
            if not symbol or symbol in symbols.values():
                return []
            symbols[pair] = symbol
        if any(symbols[pair] != pair[0] for pair in pairs):
            left = "".join(symbols[pair] for pair in zip(left, right, strict=True))
        rows.append((number, left))
    is_no_accident = len({row for _number, row in rows}) > 2 or ("#", " ") in symbols
    return rows if is_no_accident and len(rows) > 2 else []


def _drawn_as(pair: str) -> str:
    """The one symbol that two characters draw, as do `##`, `# `, `[]` and `S.`, or nothing."""
    ink = set(pair) - {" "}
    if pair == "[]":
        return "#"
    if len(ink) > 1 and ink & MARKERS:
        ink -= FLOORS
    return "" if len(ink) > 1 or pair in ("00", "11") else max(ink, default=" ")
