"""What a file says in words or in variables: where the ends are, and what its symbols mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product

from webapp.maze.grid import Cell
from webapp.maze.read.program import Program
from webapp.maze.read.sheet import FEW, MINUS_ONE, ROLES, End, Ends, Sheet
from webapp.words import _

_NAMES = {
    "start": "START|BEGIN|ENTR|SOURCE|SRC|入口|起点|起點",
    "exit": "EXIT|END|GOAL|DEST|TARGET|FINISH|出口|终点|終點",
    "wall": "WALL|OBSTACLE|BLOCK|墙|牆|障碍|障礙",
}
_END = f"(?:{_NAMES['start']}|{_NAMES['exit']})"
_MEANING = "(?:{})".format("|".join(_NAMES.values()))
_PAIR = re.compile(
    rf"""
    (?<![A-Z]) (?:SET)? ({_END})                            # start, or setStart
    (?: ANCE | Y | INATION | N?ING )?                       # entrance, entry, destination, starting
    (?: _? (?:P|PT|POS|POINT|CELL|NODE|STATE|LOC|COORD|XY)  # start_pos
        (?: ITION | ATION | INATES? | S )? )?               # startPosition
    (?! [A-Z_] )                                            # but not endl or end_time
    (?: (?!{_END}) [\w \t=:"'<>]                            # = new Point
      | \[\d?\]                                             # [2] =
      | , (?="\() ){{0,30}}?                                # ,"(1,1)" in the next cell of a table
    (?: [(\[{{] [ .]* (?: (\w+) [ ]? [=:] )? ([^,()\n]{{1,20}}) ,     # (1, or {{x: 1,
        [ .]* (?: \w+ [ ]? [=:] )? ([^,()\]}}\n]{{1,20}}) [)\]}}]     # N-2) or y: 2}}
      | (?<!\w) (\d+) (?: [ ,] [ ]? | ,? [ ] COL\w* [ ] ) (\d+)       # 1,2 or 1, column 2
        (?! [ ,]*\d ) )                                               # but not 1,2,3
    """,
    re.VERBOSE,
)
_COORDINATE = re.compile(
    rf"""
    (?: \w*[._] )? ( {_END} [A-Z]*?                # this.startPos, or end
                   | [SEGT] )                      # the s of sx
    [._]? (ROW|COL|COLUMN|[XYRCIJ])                # .x or Row
  | (ROW|COL|[XYRCIJ]) _? ({_END} [A-Z]*)          # x_start or rowEnd
    """,
    re.VERBOSE,
)
_LEGEND = re.compile(
    rf"""
    (?<![A-Z\d]) (-1|[^\s'",]) ['"]? [ ]?                   # -1 or '#'
    (?: [=:,-]>? | IS | FOR | MEANS | 表示 | 代表 | [为為是]  # = or is
      | (?<=\w[ ]) )                                        # or only a space, as in 1 wall
    [ ]? (?: AN?[ ] | THE[ ] )? ({_MEANING})                # a wall
    (?! \w*[ ]?[=:(] )                                      # but not the wall of 0, wall = 1
  | (?<![A-Z]) ({_MEANING}) S? [ ]*+                        # walls, or #define WALL
    (?: [=:为為是] | IS | ARE )? [ ]*+                       # = or are
    ['"]? (-1|[^\s'",]) ['"]? (?= [ ]*+$ | [ ,;]+ (?!\d) )  # -1 or '#', but not 1, 1
    """,
    re.VERBOSE | re.MULTILINE,
)
_CALL = re.compile(
    r"""
    (?<!NEW[ ]) \b (\w++) [ ]? \( ( [A-Z_]\w*+ ,[ ]? )?    # solve(maze,
    (?= [\d(\[] ) ( (?: [^();\n]                           # 1, 1, M, N)
                      | \( [^();\n]{1,30} \) ){3,60}+ ) \)  # (1, 1), (8, 8))
    """,
    re.VERBOSE,
)
_SEARCHES = re.compile(
    r"""PATH | MAZE | SOLV | SEARCH | FIND | WAY | WALK | ROUTE  # mgpath
    | [BD]FS | STAR | TRAV | EXPLOR | VISIT                  # aStar""",
    re.VERBOSE,
)
_INDEX = re.compile(
    r"""\w \[ ([A-Z_][\w.]{0,20})                # maze[p.y
    (?: [^\[\]]{0,8} \] \[                     # ][p.x]
      | (?<=Y) [ ]? \* )                         # cells[y*W + x]""",
    re.VERBOSE,
)
_MOST_CALLS = 200
_DOWN = "ROW", "R", "I", "X"  # the names of a cell's first number

Stated = Iterator[tuple[str, Cell]]  # a role, and a cell for it
Places = list[tuple[str, Cell]]
Notations = dict[str, Callable[[int, int], Cell]]  # by the words that tell of each


def role_of(name: str) -> str:
    """Start, exit or wall, if this name begins with a word for one."""
    roles = (role for role, words in _NAMES.items() if name.startswith(tuple(words.split("|"))))
    return next(roles, "")


def attach(program: Program, sheets: list[Sheet]) -> None:
    legend = defaultdict(set)
    for found in _LEGEND.finditer(program.prose):
        legend[role_of(found[2] or found[3])].add((found[1] or found[4]).replace("-1", MINUS_ONE))
    variables = [*_pairs(program, program.wording), *_coordinates(program, "SEG")]
    searches, other_calls = _arguments(program)
    # A comment may be out of date, tx may be any temporary, and any function may take numbers.
    remarks = [*_pairs(program, program.prose), *_coordinates(program, "T")]
    notations = _notations(program)
    for sheet in sheets:
        # Numbers that are outside the maze are its size.
        sure, unsure = ([e for e in ends if sheet.at(e[1])] for ends in (searches, other_calls))
        ways = _ways(notations, _places(program, variables, sure, remarks, unsure))
        if ways and program.is_code:  # so those cannot stand alone
            ways += _ways(notations, _places(program, variables, sure)) or [{}]
        sheet.stated = sheet.stated or ways
        sheet.legend = legend


def _places(program: Program, *sources: Places) -> dict[str, list[Cell]]:
    """The cells for each end, from the first source that gives any."""
    places: dict[str, list[Cell]] = {}
    for source in map(dict.fromkeys, sources):
        # A program that sets its exit to zero has yet to read or find its ends.
        unset = (0, 0) if program.is_code and ("exit", (0, 0)) in source else None
        for role in ROLES:
            if cells := [cell for name, cell in source if name == role and cell != unset]:
                places.setdefault(role, cells[:FEW])
    return places


def _pairs(program: Program, text: str) -> Stated:
    for name, axis, *numbers in _PAIR.findall(text):
        first, second = map(program.evaluate, filter(None, numbers))
        if first is not None and second is not None:
            yield role_of(name), (first, second) if axis in ("", *_DOWN) else (second, first)


def _coordinates(program: Program, initials: str) -> Stated:
    """Cells whose row and column are in two variables, named by a word or by one of these letters."""
    rows: dict[str, list[int]] = defaultdict(list)
    cols: dict[str, list[int]] = defaultdict(list)
    for name, expression in program.assignments:
        found = _COORDINATE.fullmatch(name)
        if found and (value := program.evaluate(expression)) is not None:
            end, axis = found[1] or found[4], found[2] or found[3]
            role = role_of(end) or ("start" if end == "S" else "exit")
            if role_of(end) or end in initials:
                (rows if axis in _DOWN else cols)[role].append(value)
    return ((role, cell) for role in ROLES for cell in zip(rows[role], cols[role], strict=False))


def _arguments(program: Program) -> tuple[Places, Places]:
    """The ends that are passed to what is plainly a search, and to the program's other functions."""
    searches: Places = []
    others: Places = []
    code = program.wording
    calls = _CALL.findall(code)[:_MOST_CALLS]
    times = Counter(name for name, _maze, _text in calls)
    for name, maze, arguments in calls:
        values = (program.evaluate(text.strip("()[] ")) for text in arguments.split(","))
        numbers, uses = [value for value in values if value is not None], code.count(f"{name}(")
        is_own = uses > 1 and (f" {name}(" in code or f":{name}(" in code)
        is_named = _SEARCHES.search(name)
        found = searches if maze or is_named else others
        if (is_own or is_named) and len(numbers) in (4, 6):
            found += ("start", (numbers[-4], numbers[-3])), ("exit", (numbers[-2], numbers[-1]))
        elif is_own and len(numbers) == 2 and uses > 2 and times[name] == 1:  # a recursion's start
            found.append(("start", (numbers[0], numbers[1])))
    return searches, others


def _notations(program: Program) -> Notations:
    """People count from 0 or from 1. Programs count from 0, but some put the column first."""
    notations: Notations = {_("as stated"): lambda a, b: (a, b)}
    if _may_be_column_first(program):
        notations[_("as stated, column first")] = lambda a, b: (b, a)
    elif not program.is_code:
        notations[_("as stated, counted from 1")] = lambda a, b: (a - 1, b - 1)
    return notations


def _ways(notations: Notations, places: dict[str, list[Cell]]) -> list[Ends]:
    return [
        {role: End(place(*cell), source) for role, cell in zip(places, cells, strict=True)}
        for source, place in notations.items()
        for cells in product(*places.values())
        if cells
    ]


def _may_be_column_first(program: Program) -> bool:
    """It may if it indexes by y first, or by nothing that is known to be a row."""
    firsts = set(_INDEX.findall(program.wording))
    is_by_row = any(name.endswith(_DOWN) for name in firsts)
    return any(name.endswith("Y") for name in firsts) or (
        bool(firsts - program.constants.keys()) and not is_by_row
    )
