"""The maze printed again with a path drawn over it, in whatever symbols."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, compress, product

from webapp.maze.grid import Grid, Maze
from webapp.maze.read.sheet import WALLS, widened
from webapp.tutor import borders
from webapp.tutor.checking import scanning, walks
from webapp.tutor.checking.blocks import Picture

_SPARE_WORK = 1_000_000  # cells looked at in lines that turn out to be no picture
_WIDEST = 8  # characters a cell, as tabs make it
_MARGIN = 4  # cells beside a row: its number, or a frame
_MOST, _SOME = 0.7, 0.3  # shares of the walls that show; a path may be drawn through the rest
_FEW = 3  # symbols; where no wall stands out, more may be text that fits by chance
_FLOORS = " 0.-_·□1"  # the likeliest first
_NO_WALLS = set("↑↗→↘↓↙←↖^>v<, ")
_FIELD = re.compile(
    r"""'\ '              # a space in quotes
    | [^\s,\[\]{}'"|]+    # 12  or  *""",
    re.VERBOSE,
)
_SYMBOL = re.compile(
    r"""-?\d+\.?  # -1
    | [^\d,]+    # []""",
    re.VERBOSE,
)
_PROSE = re.compile(
    r"""([A-Z]) (?!\1)([A-Z]) (?!\1|\2)([A-Z]) (?!\1|\2|\3)[A-Z]  # four different letters: Path
    | ^\s*\d+[,\ ]\ ?\d+\s*$                                    # a cell: 1 2
    | :\s*$                                                      # a heading: 路径:""",
    re.VERBOSE | re.IGNORECASE,
)

Marks = dict[str, list[int]]  # the cells under each symbol that is not wall


def find(lines: list[str], maze: Maze) -> Iterator[Picture]:
    """Some programs leave the wall border out."""
    lines = list(map(_plain, lines))
    views: list[Grid] = [maze, borders.inside(maze)] if borders.is_walled_in(maze) else [maze]
    tries = 2 * len(lines) // maze.rows + 4 + _SPARE_WORK // len(maze.cells)
    at = 0
    while at < len(lines) and tries:
        found = None
        if _could_be_row(lines[at], maze):
            tries -= 1
            candidates = (
                _picture(rows, maze, view, Picture(at + 1, end))
                for view in views
                for rows, end in _grids(lines, at, view.rows, view.cols)
            )
            found = _best(filter(None, candidates))
        if found:
            found.label = scanning.heading_after(lines[max(0, at - 3) : at])
            yield found
        at = found.last if found else at + 1


def _plain(line: str) -> str:
    """True and False as digits, and a row such as [1][0][1] without its brackets."""
    if line.count("][") > 1 and " " not in line.strip():
        line = line.replace("][", " ").strip("[] ")
    return line.replace("True", "1").replace("False", "0")


def _best(pictures: Iterator[Picture]) -> Picture | None:
    """Walls that stand out are better evidence than a walk, and both are best."""
    best = None
    for picture in pictures:
        if picture.has_walls and picture.walk:
            return picture
        best = picture if not best or picture.has_walls > best.has_walls else best
    return best


def _could_be_row(line: str, maze: Maze) -> bool:
    shortest = len(maze.cells[: maze.cols].rstrip(b"\1")) - 2
    return len(line) >= max(1, shortest) and not _is_text(line[:200])


def _is_text(line: str) -> bool:
    cell = scanning.BRACKETED.search(line)  # with a third number, it may be a row
    return bool(_PROSE.search(line) or (cell and not (cell[3] and cell[0][0] in "[{")))


def _grids(
    lines: list[str], at: int, rows: int, cols: int
) -> Iterator[tuple[list[list[str]], int]]:
    """Each way to cut the lines from here on into so many symbols, and where those lines end."""
    following = lines[at : at + 2 * rows]
    filled = [n for n, line in enumerate(following) if line.strip()][:rows]
    windows = [([*following, ""][:rows], at + rows)]
    if filled and filled[-1] >= rows:  # double spaced
        windows.append(([following[n] for n in filled], at + filled[-1] + 1))
    if cols > 3 and lines[at].count("]") == rows + 1:  # a list of lists, on one line
        windows.append((lines[at].split("]")[:rows], at + 1))
    for window, end in windows:
        if len(window) == rows and not any(_is_text(line[:200]) for line in window[1:]):
            yield from ((grid, min(end, len(lines))) for grid in _symbols(window, cols))


def _symbols(window: list[str], cols: int) -> Iterator[list[list[str]]]:
    window = [line.expandtabs().rstrip() for line in window]
    longest = max(map(len, window))
    if longest > _WIDEST * (cols + _MARGIN):
        return
    indent = min(len(line) - len(line.lstrip()) for line in window if line) if longest else 0
    fields = [_FIELD.findall(line) for line in window]
    cuts = [fields] if len(set(map(len, fields))) == 1 else []
    for start in dict.fromkeys([indent, 0]):
        least = (longest - start) // cols
        for width in range(max(1, least), least + 3):
            cuts.append([_chunks(line[start:], width) for line in window])
    if not all(map(str.isascii, window)):
        cuts.append([_chunks(widened(line), 2) for line in window])
    spares = [(max(map(len, grid)) - cols, grid) for grid in cuts]
    for spare, grid in sorted(spares, key=lambda each: abs(each[0])):
        is_even = len(set(map(len, grid))) == 1
        for left in range(max(0, spare) + 1) if -1 <= spare <= _MARGIN * is_even else ():
            yield [(row[left : left + cols] + [" "] * cols)[:cols] for row in grid]


def _chunks(line: str, width: int) -> list[str]:
    if width == 1:
        return list(line)
    return [line[at : at + width].strip() or " " for at in range(0, len(line), width)]


def _picture(rows: list[list[str]], maze: Maze, view: Grid, picture: Picture) -> Picture | None:
    """It is one if its walls stand out from the rest; or else, if it plainly shows a walk."""
    symbols = [symbol for row in rows for symbol in row]
    on_floor = Counter(compress(symbols, view.cells))
    on_walls = Counter(symbols) - on_floor
    if not all(map(_SYMBOL.fullmatch, on_floor | on_walls)):
        return None
    # Walls may be drawn in several symbols, or share a solution matrix's 0 with the floor.
    own = [symbol for symbol in on_walls if symbol not in on_floor and symbol not in _NO_WALLS]
    stands_out = bool(own) and max(map(on_walls.__getitem__, own)) >= _SOME * on_walls.total()
    wall = max(own if stands_out else on_walls, key=on_walls.__getitem__, default="")
    count, others = on_walls[wall], {s for s in own if stands_out and not s.isalnum()}
    share = sum(on_walls[symbol] for symbol in {wall, *others}) / (on_walls.total() or 1)
    picture.has_walls = stands_out and share >= _MOST and count > 1
    is_matrix = (
        " " not in symbols and not "".join(symbols).isalpha() and (share >= _MOST or not on_walls)
    )
    if not picture.has_walls and not (is_matrix or (stands_out and wall in WALLS | {"1", "0"})):
        return None
    marks: Marks = defaultdict(list)
    inset = (maze.rows - view.rows) // 2
    for row, line in enumerate(rows, inset):
        for index, symbol in enumerate(line, maze.index((row, inset))):
            if symbol != wall and symbol not in others:
                marks[symbol].append(index)
    _read_marks(picture, marks, maze)
    return picture if picture.has_walls or (picture.walk and not inset) else None


def _read_marks(picture: Picture, marks: Marks, maze: Maze) -> None:
    ends = {maze.index(maze.start), maze.index(maze.exit)}
    symbols = [symbol for symbol, cells in marks.items() if not ends.issuperset(cells)]
    floor = min(symbols, key=lambda s: (_floor_rank(s), -len(marks[s])), default="")
    picture.is_echo = picture.has_walls and len(symbols) < 2 and _floor_rank(floor) < len(_FLOORS)
    picture.marked = [cell for symbol in marks if symbol != floor for cell in marks[symbol]]
    picture.walk = walks.by_numbers(marks, maze)
    if picture.walk or not (picture.has_walls or 0 < len(symbols) <= _FEW):
        return
    # The floor is the path only if it is all that the start could be part of.
    has_marks = len(symbols) > 1 and _floor_rank(floor) < len(_FLOORS)
    is_start_marked = any(maze.index(maze.start) in marks[s] for s in symbols if s != floor)
    for diagonals, choice in product((False, True), _choices(marks, symbols)):
        if has_marks and floor in choice and (diagonals or is_start_marked or len(choice) > 1):
            continue
        cells = {cell for symbol in choice for cell in marks[symbol]}
        walk = walks.through(cells, maze, diagonals)
        if walk and (not picture.is_echo or walks.is_corridor(walk, maze)):
            picture.walk = walk
            return


def _floor_rank(symbol: str) -> int:
    return (_FLOORS + symbol[:1]).index(symbol[:1]) if symbol != "' '" else 0


def _choices(marks: Marks, symbols: list[str]) -> list[frozenset[str]]:
    """The path is one symbol; or, as with arrows, all but those of floor and of dead ends."""
    common = sorted(symbols, key=lambda symbol: -len(marks[symbol]))[:5]
    choices = [frozenset([symbol]) for symbol in common]
    choices += [
        frozenset(symbols) - set(rest) for n in (1, 2, 0) for rest in combinations(common, n)
    ]
    return sorted(
        dict.fromkeys(choices), key=lambda choice: -min(map(_floor_rank, choice), default=-1)
    )
