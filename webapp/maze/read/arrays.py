"""Which of a program's arrays and strings could be a maze?"""

from functools import partial

from webapp.maze.grid import MAX_SIDE, check_size
from webapp.maze.read import drawings, literals, statements, strings, tables
from webapp.maze.read.literals import Literal
from webapp.maze.read.program import Program
from webapp.maze.read.sheet import FEW, MINUS_ONE, Line, Sheet, prefer_walled, rectangle, survivors
from webapp.words import InputError, _

_MOST_TABLES = 50
_USUAL_STARTS = (0, 0), (1, 1)  # which a search marks before it begins
_SAMPLE = 100  # rows and columns that are enough to judge a table by


def read(program: Program, is_noted: bool) -> list[Sheet]:
    """Nothing, if this is neither a program nor an array."""
    if not any(mark in program.text for mark in "[{(="):
        return []
    cuts = [cut for literal in literals.find(program.code) for cut in _cuts(program, literal)]
    found = [(literal, _rows(program, literal)) for literal in cuts]
    mazes = [p for p in found if _has_wall_pattern(p[1], is_noted) or _is_open_room(*p)]
    del mazes[_MOST_TABLES:]
    if not mazes and not program.is_code:  # an array by itself is meant, however small or plain
        mazes = [pair for pair in found if _is_table(*pair)][:1]
    for literal, _table in mazes:
        _check_whole(literal)
    sheets = survivors(lambda pair: _before_and_after(program, *pair), mazes)
    sheets = [sheet for sheet in sheets if not _is_scratch(sheet)] or sheets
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
    fitting = [size for size in sizes if count / size in sizes]
    named = {size for name, size in program.constants.items() if "COL" in name or "WIDTH" in name}
    widths = [declared] if declared else named.intersection(fitting) or fitting
    return [
        flat._replace(rows=[(number, ",".join(values[at : at + w])) for at in range(0, count, w)])
        for w in sorted(widths)[:4]
        if count <= w * MAX_SIDE
    ]


def _rows(program: Program, literal: Literal) -> list[Line]:
    if literal.bracket == '"':
        return strings.rows_of(literal)
    return [tables.join(record, partial(_symbol, program)) for record in _records(literal)]


def _records(literal: Literal) -> list[tables.Record]:
    return [(number, _fields(body)) for number, body in literal.rows]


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


def _is_open_room(literal: Literal, rows: list[Line]) -> bool:
    """Only its name tells a maze that is all `true` from a scratch table."""
    is_named = any(name in literal.before[-30:] for name in ("MAZE", "BOARD"))
    return is_named and len(rows) > 1 and all(set(row) == {"1"} for _number, row in rows)


def _is_scratch(sheet: Sheet) -> bool:
    """One symbol all over, but for a cell that is marked beforehand."""
    return max(sheet.counts.values()) >= len(sheet.text) - 1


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


def _before_and_after(program: Program, literal: Literal, rows: list[Line]) -> list[Sheet]:
    """A statement such as `maze[1][2] = 1` may build a wall, or only mark a visit."""
    sheets = _sheets(program, literal, rows)
    declared = literal.before.rpartition("=")[0].replace(";", "\n").rpartition("\n")[2]
    updates = [
        (cell, _symbol(program, value))
        for name, cell, value in program.updates
        if name in declared and cell not in _USUAL_STARTS
    ]
    for sheet in sheets[:1] if updates else ():
        cells = list(map(list, sheet.rows))
        for (row, col), symbol in updates:
            if sheet.at((row, col)) and sheet.counts.get(symbol, 0) > FEW:
                cells[row][col] = symbol
        if (changed := list(map("".join, cells))) != sheet.rows:
            kind = _("{array}, as the program then changes it", array=sheet.kind)
            sheets.append(Sheet(kind, changed, sheet.line_numbers))
    return sheets


def _sheets(program: Program, literal: Literal, rows: list[Line]) -> list[Sheet]:
    if literal.bracket == '"':
        return strings.read(rows)
    if any(tables.WORD in row for _number, row in rows):
        tables.refuse_words(rows, _records(literal))
    if drawing := drawings.read_thin_walls(rows):
        return [drawing]
    lengths = {len(row) for _number, row in rows}
    height, width = program.declared_size(literal.before)
    lacks_rows = lengths == {width} and len(rows) < height
    if (len(lengths) == 1 and not lacks_rows) or width < max(lengths):
        return [rectangle(_("the array at line {line}", line=rows[0][0]), rows)]
    # The size declared may be the maze's, or only room for it.
    return prefer_walled([_zero_filled(rows, 0, max(lengths)), _zero_filled(rows, height, width)])


def _zero_filled(rows: list[Line], height: int, width: int) -> Sheet:
    check_size(height or 1, width)
    kind = _("the array at line {line}, with the zeros that C adds", line=rows[0][0])
    unwritten = [(rows[-1][0], "")] * (height - len(rows))
    return rectangle(kind, [(number, row.ljust(width, "0")) for number, row in rows + unwritten])
