"""Pick the cells, moves and pushes out of whatever a program printed, as they were written."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, groupby

from webapp.maze.grid import Cell, Maze
from webapp.search.conventions import DIRECTIONS
from webapp.tutor.checking import overlay
from webapp.words import InputError, _, translatable

MOST_LINES = 1_100_000
_LONG, _END = 100_000, 15_000  # characters of an output, and of each end of a long one
_ADVICE = translatable(
    "Give cells like (1,1) (1,2) (2,2), moves like RDD, lines like “push (1,1)”, or “no path”."
)

_N = r"(-?\d{1,5})"
_PAIR = re.compile(
    rf"[(\[{{<] ?{_N}(?: ?[,;] ?| ){_N}(?: ?, ?[^\s()\[\]{{}}<>,]{{1,10}})? ?[)\]}}>]"
    rf"|第?{_N} ?[行列][, ]{{0,2}}第?{_N} ?[列行欄]|\[{_N}\]\[{_N}\]|\b(?:ROW|R|X|I) ?[=:]? ?{_N}[, ]{{0,2}}(?:COLUMN|COL|C|Y|J) ?[=:]? ?{_N}"
)
_BRACKETED = re.compile(r"[(\[{<] ?-?\d{1,5}(?:[ ,;]{1,3}-?\d|\]\[|\),)")
_BARE_PAIR = re.compile(r"(?<![\d.,])(\d{1,4}) ?, ?(\d{1,4})(?![\d.])")
_NUMBER_LINE = re.compile(
    r"(?:[A-Z ]{0,12}\d*: ?)?(?:(PUSH|POP|[A-Z]*QUEUE|VISIT\w*) )?(\d{1,4}) (\d{1,4})(?: [A-Z\d])?"
)
# Some text that ends where no pair can go on.
_PART = re.compile(r"(?s).{1,50000}.*?(?:\n|[)}>](?= ?[(\[{<-])|\](?=[ -])|\Z)")
_CELL = r"\(\d+,\d+\)"  # every pair is first rewritten to this
_PUSH = r"PUSH\w*|ENQ\w*|ADD\w*|INSERT\w*|CALL\w*|[入进進压壓][栈棧队隊]列?|推入|放入|加入"
_POP = r"POP\w*|DEQ\w*|REMOV\w*|BACKTRACK\w*|RETURN\w*|[出退][栈棧队隊]列?|[弹彈取移]出"
_VERB = re.compile(rf"(?<![A-Z])(?:(?P<push>{_PUSH})|{_POP})".replace(r"\w", "[A-Z]"))
_FOLLOWING = re.compile(rf"[^(\[|]{{0,12}}?((?:{_CELL}[ ,]*)+)")
_VISITS = re.compile(r"VISIT|EXPLOR|EXPAND|TRAVERS|访问|訪問|走訪|遍历|遍歷|探索")
_PATH = re.compile(r"PATH|ROUTE|SOLUTION|路径|路徑|路线|路線")
_ENDS = re.compile(
    rf"(?:FROM|[从從]) ?{_CELL} ?(?:TO|到) ?{_CELL}|(?:START\w*|ENTRANCE|EXIT|END|GOAL|TARGET|SIZE|[入出]口|[起终終][点點])[A-Z :=为是為]{{0,10}}{_CELL}(?! ?(?:-|→|=|,? ?\())"
)
_NO_PATH = re.compile(
    r"\b(?:NO|0|WITHOUT) (?!MORE|OTHER|FURTHER)(?:\w+ )?(?:PATHS?|ROUTES?|SOLUTIONS?|WAY|EXIT)\b"
    r"|(?:^|PATH|ROUTE|SOLUTION|EXIT|GOAL|MAZE) ?(?:IS |WAS |DOES )?NOT (?:FOUND|REACHABLE|POSSIBLE|SOLVABLE|EXIST)"
    r"|IMPOSSIBLE|UNREACHABLE|UNSOLVABLE|TRAPPED"
    r"|(?:CANNOT|CAN'T|COULD NOT|UNABLE TO) (?:BE )?(?:REACH|SOLVE|ESCAPE|FIND (?:\w+ )?(?:PATH|ROUTE|WAY|EXIT|SOLUTION))"
    r"|^\W*(?:NO|NONE|NULL|FALSE|FAIL(?:ED|URE)?)\W*$|^(?:[A-Z ]+[:=?] ?)?(?:-1|\[ ?\]|NONE|FALSE|NO)$"
    r"|(?:[没沒未]有?找到|找不到|不存在|[无無没沒]有?)(?:可行的?|可走的?|通|任何)?(?:路|解|出[路口]|[终終][点點]|[!。.]?$)"
    r"|(?:不能|[无無]法)(?:通[过過]|到[达達]|走|找到)|走不[出通]|不可[达達]",
    re.MULTILINE,
)
_CONDITION = re.compile(
    r"^.*(?:\bIF\b|若|如果).*$", re.MULTILINE
)  # as in "prints -1 if there is no path"
_SUMMARY = re.compile(r"SHORTEST|LONGEST|最短|最[长長]")
_BARE_END = re.compile(
    r"(?:START|ENTRANCE|EXIT|END|GOAL|TARGET|SIZE|[入出]口|[起终終][点點])[A-Z :=为是為]{0,10}\d+[ ,]+\d+$",
    re.MULTILINE,
)
_WAY_WORDS = {
    "UP": 0,
    "RIGHT": 2,
    "DOWN": 4,
    "LEFT": 6,
    "NORTH": 0,
    "EAST": 2,
    "SOUTH": 4,
    "WEST": 6,
}
_WAY_WORDS |= {way.compass: at for at, way in enumerate(DIRECTIONS)}
_WAY_WORDS |= {"NORTHEAST": 1, "SOUTHEAST": 3, "SOUTHWEST": 5, "NORTHWEST": 7}
_ALPHABETS = [
    *(
        dict(zip(letters, (0, 2, 4, 6), strict=True))
        for letters in ("URDL", "NESW", "^>V<", "上右下左", "北东南西", "北東南西")
    ),
    {way.arrow: at for at, way in enumerate(DIRECTIONS)},
]


@dataclass
class Printout:
    paths: list[list[Cell]] = field(default_factory=list)
    moves: list[list[int]] = field(default_factory=list)  # paths given as directions
    overlays: list[dict[str, list[Cell]]] = field(
        default_factory=list
    )  # each picture's marks, by symbol
    log: list[tuple[str, Cell | None]] = field(default_factory=list)
    visits: list[Cell] = field(default_factory=list)
    denies: bool = False  # whether it says that there is no path


def read(text: str, maze: Maze, many: bool) -> list[Printout]:
    """Each way that the text can be cut up, likeliest first. `many` is for a solver of all paths."""
    if text.count("\n") > MOST_LINES:
        raise InputError(_("This output has too many lines to check."))
    text = _plain(text)
    if len(text) > _LONG:
        _refuse_if_hopeless(text, maze, many)
    printouts = _read_all(text, maze, many)
    if not printouts:
        raise InputError(_("No path was found in this output. {advice}", advice=_(_ADVICE)))
    return printouts


def _refuse_if_hopeless(text: str, maze: Maze, many: bool) -> None:
    """Reading megabytes to their end takes seconds, so first look for a sign of an answer."""
    if _BRACKETED.search(text) or _read_all(f"{text[:_END]}\n{text[-_END:]}", maze, many):
        return
    fits_an_end = 4 * len(maze.cells) < _END
    if fits_an_end or not overlay.take(text.splitlines(), maze)[0]:
        raise InputError(
            _(
                "This output is very long, has no cell in brackets, and neither begins nor ends with a path. {advice}",
                advice=_(_ADVICE),
            )
        )


def _read_all(text: str, maze: Maze, many: bool) -> list[Printout]:
    overlays, rest = overlay.take(text.splitlines(), maze)
    rest_text = "\n".join(rest)
    # On a tiny maze, a few lines of cells can pass for a picture.
    may_be_cells = len(rest) < len(text.splitlines()) and len(maze.cells) < _END
    del rest
    printouts = _read_lines(rest_text, overlays, many)
    return printouts + _read_lines(text, [], many) if may_be_cells else printouts


def unread_line(text: str, maze: Maze) -> int | None:
    """The number of the first line of a log that is meant as a step, and cannot be one on this maze."""
    text = _with_cells(_plain(text))
    text = text if re.search(_CELL, text) else _bare_pairs(text)
    lines = enumerate(text.split("\n"), 1)
    return next((n for n, line in lines if not _PATH.search(line) and _is_unread(line, maze)), None)


def _is_unread(line: str, maze: Maze) -> bool:
    verb, changes = _VERB.search(line), _changes(line)
    if not verb or not changes:
        return bool(verb or re.search(r"\d", line))  # words alone are a heading
    # Counting from 1 reaches one further.
    is_far_off = any(max(cell) > max(maze.rows, maze.cols) for _op, cell in changes if cell)
    broken_cell = r"\d" if ("pop", None) in changes else r"[(\[] ?\d|\d ?[.,] ?\d"
    return is_far_off or bool(re.search(broken_cell, re.sub(_CELL, "|", line[verb.end() :])))


def _plain(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m|\ufeff", "", unicodedata.normalize("NFKC", text)).upper()


def _with_cells(text: str) -> str:
    """With every pair in one spelling, and without those that name the maze's ends."""
    text = "\n".join(map(str.strip, text.splitlines()))
    # A substitution holds all its pieces at once, so it is given a part at a time.
    text = "".join(_respelt(part[0]) for part in _PART.finditer(text))
    return _BARE_END.sub("", _ENDS.sub("", text))


def _respelt(text: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", text)
    return _PAIR.sub(_rewrite, re.sub(r"NP\.U?INT\d+\((\d+)\)", r"\1", text))


def _read_lines(text: str, overlays: list[dict[str, list[Cell]]], many: bool) -> list[Printout]:
    text = _with_cells(text)
    # Only what follows the last cell can deny it. Before that, it is a prompt or a heading.
    ending = _CONDITION.sub("", re.split(_CELL, text)[-1])
    printout = Printout(overlays=overlays, denies=bool(_NO_PATH.search(ending)))
    if not re.search(_CELL, text):
        printout.moves = _moves(text.split("\n"), many)
        text = "" if printout.moves or overlays else _bare_pairs(text)
    runs = _sort_lines(printout, (line[0] for line in re.finditer("(?m)^.*", text)), many)
    printout.paths = _split(runs, many)
    if not any(cell for _op, cell in printout.log):
        printout.log = []
    twice = len(printout.paths) == 2 and printout.paths[1] in (
        printout.paths[0],
        printout.paths[0][::-1],
    )
    if twice and not many:
        del printout.paths[1:]
    by_line = [cells for _apart, cells in runs]
    if many and by_line != printout.paths and max(map(len, by_line)) > 1:
        return [printout, replace(printout, paths=by_line)]
    return [] if printout == Printout() else [printout]


def _rewrite(found: re.Match[str]) -> str:
    return "({},{})".format(*(number.replace("-", "9999") for number in found.groups() if number))


def _bare_pairs(text: str) -> str:
    text, count = _BARE_PAIR.subn(r"(\1,\2)", text)
    matches = ((line, None if count else _NUMBER_LINE.fullmatch(line)) for line in text.split("\n"))
    return "\n".join(f"{m[1] or ''} ({m[2]},{m[3]})" if m else line for line, m in matches)


_number = lru_cache(4096)(int)  # so that a million cells share a thousand numbers


def _cells(text: str) -> list[Cell]:
    pairs = re.finditer(r"\((\d{1,9})\d*,(\d{1,9})\d*\)", text)
    return [(_number(pair[1]), _number(pair[2])) for pair in pairs]


def _sort_lines(
    printout: Printout, lines: Iterable[str], many: bool
) -> list[tuple[bool, list[Cell]]]:
    """Give each line to the log or the order of visits, by its words. The rest hold the paths."""
    runs: list[tuple[bool, list[Cell]]] = []  # a line's cells, and whether something sets it apart
    in_visits = apart = False
    for line in lines:
        words = re.sub(r"[\W\d]", "", line)
        if words and not _PATH.search(line) and (changes := _changes(line)):
            printout.log += changes
            continue
        if many and runs and _SUMMARY.search(line):
            break  # it repeats one of the paths
        if words and (_VISITS.search(line) or _PATH.search(line)):
            in_visits = not _PATH.search(line) and ("(" in line or not re.search(r"\d", line))
        for part in re.split(r"(?<=\)\]), ?(?=\[\()", line):  # a list of lists
            if (cells := _cells(part)) and in_visits:
                printout.visits += cells
            elif cells:
                runs.append((apart or bool(words) or (many and len(cells) > 1), cells))
            apart = not cells
    return runs


def _changes(line: str) -> list[tuple[str, Cell | None]]:
    verbs = list(_VERB.finditer(line))
    leads = bool(verbs) and re.search(rf"{_CELL} ?$", line[: verbs[0].start()])  # as in "(1,1)入栈"
    changes: list[tuple[str, Cell | None]] = []
    for verb in verbs:
        op = "push" if verb["push"] else "pop"
        if leads:
            cells = _cells(line[max(0, verb.start() - 20) : verb.start()])[-1:]
        else:
            after = _FOLLOWING.match(line, verb.end())
            cells = (
                _cells(after[1])
                if after and not _VERB.search(line, verb.end(), after.start(1))
                else []
            )
        if op == "pop" or cells[:1] == cells[-1:]:  # the rest is the container, as in an exam table
            cells = cells[:1]
        is_bare_pop = op == "pop" and not cells and re.fullmatch("POP|DEQUEUE|[出退弹彈].", verb[0])
        changes += [(op, None)] if is_bare_pop else [(op, cell) for cell in cells]
    return changes


def _split(runs: list[tuple[bool, list[Cell]]], many: bool) -> list[list[Cell]]:
    """A new path begins where the first cell follows the last, or at a break in a run of cells."""
    paths: list[list[Cell]] = []
    first, last = (runs[0][1][0], runs[-1][1][-1]) if runs else (None, None)
    for apart, cells in runs:
        for at, cell in enumerate(cells):
            previous = paths[-1][-1] if paths else cell
            jumps = max(abs(cell[0] - previous[0]), abs(cell[1] - previous[1])) != 1
            breaks = (
                apart
                and at == 0
                and (cell == first or (jumps or previous == last if many else cell == previous))
            )
            if not paths or breaks or (cell, previous) == (first, last):
                paths.append([])
            paths[-1].append(cell)
    return paths


def _moves(lines: list[str], many: bool) -> list[list[int]]:
    ways = [_ways(re.sub(r"^.*[:=](?!>)|^\d+[.)]", "", line)) for line in lines]
    paths = list(filter(None, ways))
    if many and max(map(len, paths), default=0) > 1:
        return paths
    blocks = [[way for line in block for way in line] for _key, block in groupby(ways, bool)]
    joined = list(filter(None, blocks))
    return joined if many or len(joined) < 2 or joined[0] == joined[-1] else [list(chain(*joined))]


def _ways(line: str) -> list[int]:
    words = re.findall(
        r"[^\s,;'\"\[\](){}.、]+",
        re.sub(r"-+>|=>|\b(?:GO|MOVE)\b|向|(?<=[A-Z上下左右]) ?→", " ", line),
    )
    if (
        words
        and all(word in _WAY_WORDS for word in words)
        and (len(words) > 1 or len(words[0]) != 2)
    ):
        return [_WAY_WORDS[word] for word in words]
    letters = "".join(words).replace("-", "")
    alphabet = next((a for a in _ALPHABETS if set(letters) <= a.keys()), None)
    return [alphabet[letter] for letter in letters] if alphabet else []
