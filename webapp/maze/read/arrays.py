"""Which of a program's arrays and strings could be a maze?"""

from functools import partial

from webapp.maze.grid import MAX_SIDE, check_size
from webapp.maze.read import drawings, lines, literals, statements, symbols, tables
from webapp.maze.read.literals import Literal
from webapp.maze.read.program import Program
from webapp.maze.read.sheet import (
    FLOORS,
    MINUS_ONE,
    WALLS,
    Line,
    Sheet,
    prefer_walled,
    rectangle,
    survivors,
)
from webapp.words import InputError, _

_MOST_TABLES = 50
_SAMPLE = 100  # rows and columns that are enough to judge a table by


def read(program: Program, is_noted: bool) -> list[Sheet]:
    """Nothing, if this is neither a program nor an array."""
    if not any(mark in program.text for mark in "[{(="):
        return []
    cuts = [cut for literal in literals.find(program.code) for cut in _cuts(program, literal)]
    found = [(literal, _rows(program, literal)) for literal in cuts]
    mazes = [pair for pair in found if _has_wall_pattern(pair[1], is_noted)][:_MOST_TABLES]
    if not mazes and not program.is_code:  # an array by itself is meant, however small or plain
        mazes = [pair for pair in found if _is_table(*pair)][:1]
    for literal, _table in mazes:
        _check_whole(literal)
    sheets = survivors(lambda pair: _sheets(program, *pair), mazes)
    if program.is_code and not sheets:
        raise InputError(_("No maze was found in this program. Give the maze by itself."))
    return sheets


def _cuts(program: Program, literal: Literal) -> list[Literal]:
    """A flat array's rows are as wide as it is declared, or as its lines, or as a named size."""
    if len(literal.rows) > 1 or literal.bracket == '"' or literal.before.endswith(("[", "{")):
        return [literal]
    number, body = literal.rows[0]
    if literal.bracket == "(" or len(values := _fields(body)) < 4:
        return []
    flat, declared = literal._replace(bracket=""), program.declared_size(literal.before)[1]
    written = [line for line in enumerate(body.split("\n"), number) if line[1].strip()]
    if len(written) > 1 and not declared:
        return [flat._replace(rows=written)]
    sizes, count = set(program.constants.values()) - {0}, len(values)
    widths = [declared] if declared else [size for size in sizes if count / size in sizes]
    return [
        flat._replace(rows=[(number, ",".join(values[at : at + w])) for at in range(0, count, w)])
        for w in sorted(widths)[:4]
        if count <= w * MAX_SIDE
    ]


def _rows(program: Program, literal: Literal) -> list[Line]:
    if literal.bracket != '"':
        spell = partial(_symbol, program)
        return [tables.join((number, _fields(body)), spell) for number, body in literal.rows]
    if not literal.before.rstrip("RF").endswith((*"=([{,<\\", "RETURN")):  # it is a docstring
        return []
    rows: list[Line] = []
    for number, text in literal.rows:
        for line_end in "\\N\\\n", "\\\n", "\\N":
            text = text.replace(line_end, "\n")
        rows += enumerate(text.removesuffix("\n").split("\n", lines.MOST), number)
    return rows


def _fields(body: str) -> list[str]:
    if "," in body and ("'" in body or '"' in body):
        return body.strip().removesuffix(",").split(",")
    return body.replace(",", " ").split()


def _symbol(program: Program, field: str) -> str:
    """A cell may be a name. Unless it says wall, start or exit, its value counts."""
    name = field.strip().rpartition(".")[2]
    if len(name) < 2 or not name.isidentifier():
        return tables.symbol_of(field)
    meant = {"wall": "#", "start": "S", "exit": "E"}.get(statements.role_of(name))
    return meant or tables.symbol_of(str(program.constants.get(name, ".")))


def _has_wall_pattern(rows: list[Line], is_noted: bool) -> bool:
    """Mostly two or three symbols: not one as in a scratch table, nor many as in prose."""
    sample = "".join(row[:_SAMPLE] for _number, row in rows[:_SAMPLE])
    height, width = len(rows), max((len(row) for _number, row in rows), default=0)
    if height < 2 or width < 3 or (MINUS_ONE in sample and min(height, width) < 4):
        return False  # a list of cells, or of directions
    counts = sorted(map(sample.count, set(sample) - {tables.WORD}), reverse=True)
    return is_noted or (len(counts) > 1 and sum(counts[:3]) >= 0.8 * len(sample))


def _is_message(sheet: Sheet) -> bool:
    """Strings of letters alone, or a format, or a frame round more letters than S and E."""
    letters = list(filter(str.isalpha, sheet.symbols - set(symbols.terrain(sheet)[:2])))
    is_drawn = sheet.symbols & (WALLS | FLOORS) or sheet.is_walled_in()
    return not is_drawn or "%D" in sheet.text or len(letters) > 2 or not "".join(letters).isascii()


def _is_table(literal: Literal, rows: list[Line]) -> bool:
    """As opposed to a title's (1,1) and (8,8)."""
    if literal.before.endswith(("[", "{")):
        return bool(rows)
    is_alone = not literal.before and not literal.after.strip()
    return len(rows) > 1 and (is_alone or literal.bracket in ("", '"'))


def _check_whole(literal: Literal) -> None:
    """A row that is damaged, or computed, must not leave the others to pass for the maze."""
    before, after = "".join(literal.before.split()), "".join(literal.after.split())
    is_computed = before.endswith("]+[") or after.lstrip(",").startswith(("]+", "]*", "*"))
    is_cut = before.endswith(",") or (after[:1] == "," and after[1:2] not in "]})")
    if len(literal.rows) > 1 and literal.bracket not in ("", '"') and (is_computed or is_cut):
        line = literal.rows[0][0]
        raise InputError(_("The array at line {n} is damaged, or built by arithmetic.", n=line))


def _sheets(program: Program, literal: Literal, rows: list[Line]) -> list[Sheet]:
    first, lengths = literal.rows[0][0], {len(row) for _number, row in rows}
    if literal.bracket == '"':
        # Unlike a file's, the blank edge of strings that are all one length may be meant.
        sheets = lines.read(rows) + ([rectangle("", rows)] if len(lengths) == 1 else [])
        for sheet in sheets:
            sheet.kind = _("the strings at line {line}", line=first)
        return [
            sheet for sheet in prefer_walled(sheets) if sheet.height > 1 and not _is_message(sheet)
        ]
    if any(tables.WORD in row for _number, row in rows):
        tables.refuse_words(rows, [(number, _fields(body)) for number, body in literal.rows])
    if drawing := drawings.read_thin_walls(rows):
        return [drawing]
    height, width = program.declared_size(literal.before)
    if len(lengths) == 1 or width < max(lengths):
        return [rectangle(_("the array at line {line}", line=first), rows)]
    check_size(height or 1, width)
    kind = _("the array at line {line}, with the zeros that C adds", line=first)
    written = [(number, row.ljust(max(lengths), "0")) for number, row in rows]
    declared = [
        (n, row.ljust(width, "0")) for n, row in rows + [(first, "")] * (height - len(rows))
    ]
    return prefer_walled([rectangle(kind, written), rectangle(kind, declared)])
