"""The maze printed again, with the path drawn over it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import compress

from webapp.maze.grid import Cell, Maze
from webapp.maze.read.sheet import FLOORS

_ARROWS = str.maketrans(dict.fromkeys("↑↗↘↓↙←↖^>V<", "→"))
_SPARE_WORK = 2_000_000  # cells looked at in blocks that turn out not to be pictures
_TEXT = re.compile(r"[(:=]|[{\[<]\d+[, ] ?\d+[}\]>]|\]\[|R\dC|PUSH|POP|QUEUE")
_WAYS_TO_CUT: list[Callable[[str], list[str]]] = [
    lambda line: list(line.rstrip()),
    lambda line: list(re.sub("(.) ", r"\1", line.rstrip())),  # a space after each cell
    lambda line: list(line.strip()),
    lambda line: re.findall(r"[^\s,\[\]{}'\"]+", line),
]


def take(lines: list[str], maze: Maze) -> tuple[list[dict[str, list[Cell]]], list[str]]:
    """For each picture with marks on it, the cells under each symbol; and the lines that remain."""
    pictures, rest, at = [], [], 0
    wall_rows = maze.lines()
    is_walled = any(0 in row for row in wall_rows)
    tries = len(lines) // maze.rows + 2 + _SPARE_WORK // len(maze.cells)
    while at < len(lines):
        block = (
            [*lines[at : at + maze.rows], ""][: maze.rows]
            if tries and _could_begin(lines[at], wall_rows[0])
            else []
        )
        tries -= bool(block)
        marks = (
            next(filter(None, (_marks(block, maze, cut) for cut in _WAYS_TO_CUT)), None)
            if block
            else None
        )
        if marks is None or not (is_walled or _looks_drawn(marks)):
            rest.append(lines[at])
            at += 1
            continue
        pictures.append({symbol: cells for symbol, cells in marks.items() if symbol} or {"": []})
        at += maze.rows
    return [] if len(pictures) == 1 and is_echo(pictures[0]) else pictures, rest


def is_echo(marks: dict[str, list[Cell]]) -> bool:
    """Whether a picture could be the maze as it was read, with no path on it."""
    return len(marks) == 1 and marks.keys() <= FLOORS - {"*", "O"} | {"1"}


def _could_begin(line: str, top: bytes) -> bool:
    return (
        len(line) >= len(top.rstrip(b"\1")) and len(line) < 8 * len(top) and not _TEXT.search(line)
    )


def _looks_drawn(marks: dict[str, list[Cell]]) -> bool:
    """With no walls to go by, a grid of two numbers a row could as well be a list of cells."""
    return len(marks) <= 3 and bool(marks.keys() & FLOORS - {" ", "0"})


def _marks(
    block: list[str], maze: Maze, cut: Callable[[str], list[str]]
) -> dict[str, list[Cell]] | None:
    """None unless the block has this maze's walls. The key "" holds the start and the exit."""
    longest = max(block, key=lambda line: len(line.rstrip()))
    if len(block) < maze.rows or not maze.cols - 1 <= len(cut(longest)) <= maze.cols:
        return None
    rows = []
    for line in block:
        rows.append(row := cut(line.translate(_ARROWS)))
        if len(row) > maze.cols or (
            len(row) < maze.cols
            and 0 in maze.cells[(len(rows) - 1) * maze.cols + len(row) : len(rows) * maze.cols]
        ):
            return None
    symbols = [symbol for row in rows for symbol in row + [" "] * (maze.cols - len(row))]
    on_walls = Counter(symbol for symbol, cost in zip(symbols, maze.cells, strict=True) if not cost)
    wall, count = on_walls.most_common(1)[0] if on_walls else ("", 0)
    # A solution matrix has 1 on the path, and 0 for walls and other open cells alike.
    is_matrix = wall == "0" and set(symbols) == {"0", "1"} and count == on_walls.total()
    if (
        count < 0.75 * on_walls.total()
        or wall == "→"
        or (wall in compress(symbols, maze.cells) and not is_matrix)
    ):
        return None
    marks = defaultdict(list, {"": [maze.start, maze.exit]})
    numbers = list(range(max(maze.rows, maze.cols)))  # for a million cells to share
    for at, symbol in enumerate(symbols):
        if (symbol != wall or maze.cells[at]) and divmod(at, maze.cols) not in marks[""]:
            marks[symbol].append((numbers[at // maze.cols], numbers[at % maze.cols]))
    return marks if len(marks) <= 5 else None
