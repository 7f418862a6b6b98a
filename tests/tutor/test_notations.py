"""A right answer is right however it is printed."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.mazes import LOOPS, MOVES, NO_ROUTE, maze_of, open_cells, orders, solve
from webapp.maze.generate import Recipe
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking import explanation
from webapp.tutor.checking.check import check
from webapp.words import InputError

CELLS = [
    "({},{})",
    "({}, {})",
    "[{}, {}]",
    "{{{},{}}}",
    "<{} {}>",
    "r{}c{}",
    "（{}，{}）",
    "({}, {}, 2)",
    "[{}][{}]",
    "{},{}",
    "row={} col={}",
]
JOINS = [" ", "\n", " -> ", "→", ", ", "\r\n"]
HEADINGS = [
    "",
    "Path {}:\n",
    "迷宫路径 {} 如下：\n",
    "Path from (0,0) to (9,9) #{}: ",
    "\n第{}條：\n",
]
TOTALS = ["", "\nTotal: 52 steps, 3 cells visited", "\n访问了7个格子"]
WORDS = [
    dict(zip("RDLU", names, strict=True))
    for names in (
        "RDLU",
        "rdlu",
        "ESWN",
        "→↓←↑",
        "右下左上",
        ["right ", "down ", "left ", "up "],
        ["'East', ", "'South', ", "'West', ", "'North', "],
        ["R\n", "D\n", "L\n", "U\n"],
    )
]


@st.composite
def roomy(draw, side):
    """With the ends apart, so that few examples are thrown away."""
    maze = Recipe(
        "scatter",
        draw(st.integers(2, side)),
        draw(st.integers(3, side)),
        draw(st.text("ab", max_size=8)),
        35,
    ).make()
    ends = [maze.start, maze.exit][:: draw(st.sampled_from([1, -1]))]
    inner = draw(st.sampled_from(sorted(open_cells(maze))))
    return replace(maze, start=draw(st.sampled_from([ends[0], ends[0], inner])), exit=ends[1])


def verdict(maze, text, **options):
    return check(maze, Method.parse(options), text)


def solved(maze, solver):
    paths = solve(maze, solver=solver)["paths"]
    assume(paths and len(paths) < 30 and min(map(len, paths)) > 3)
    return paths


@settings(max_examples=400)
@given(roomy(6), st.sampled_from(list(SOLVERS)), st.data())
def test_cells_in_any_notation(maze, solver, data):
    paths = solved(maze, solver)
    cell, join, heading, total = (
        data.draw(st.sampled_from(styles)) for styles in (CELLS, JOINS, HEADINGS, TOTALS)
    )
    base, swap, flip, backwards, no_start, no_exit = (data.draw(st.booleans()) for _ in range(6))
    assume(len(paths) == 1 or not (no_start or no_exit) or "\n" not in join)

    def written(row, col):
        row = maze.rows - 1 - row if flip and swap else row
        return cell.format(*[row + base, col + base][:: -1 if swap else 1])

    shown = [path[no_start : len(path) - no_exit][:: -1 if backwards else 1] for path in paths]
    text = "\n".join(
        heading.format(n) + join.join(written(*c) for c in path) for n, path in enumerate(shown, 1)
    )
    assert verdict(maze, text + total, solver=solver).verdict == "correct", text


@settings(max_examples=200)
@given(
    roomy(6),
    st.sampled_from(list(SOLVERS)),
    st.sampled_from(WORDS),
    st.sampled_from(["", "YES\n9\n", "Moves:\n"]),
)
def test_moves_in_any_words(maze, solver, words, heading):
    letters = {offset: letter for letter, offset in MOVES.items()}
    lines = [
        "".join(words[letters[b[0] - a[0], b[1] - a[1]]] for a, b in pairwise(path))
        for path in solved(maze, solver)
    ]
    assert verdict(maze, heading + "\n".join(lines), solver=solver).verdict == "correct"


@settings(max_examples=300)
@given(
    roomy(6),
    st.sampled_from(["dfs", "bfs", "all-paths"]),
    st.sampled_from(["#.*x", "# .x", "102-", "█ ox", "X.+x"]),
    st.sampled_from(["", " "]),
    st.booleans(),
)
def test_a_path_drawn_on_the_maze(maze, solver, symbols, gap, shows_visits):
    (wall, floor, mark, visit), paths = symbols, solved(maze, solver)
    assume(
        0 in maze.cells
        and wall.lower() != visit
        and len({frozenset(path) for path in paths}) == len(paths)
    )
    seen = (
        {event["cell"] for event in solve(maze, solver=solver)["events"]} if shows_visits else set()
    )

    def symbol(cell, path):
        return (
            mark if cell in path else visit if cell in seen else floor if maze.cost(cell) else wall
        )

    pictures = [
        "\n".join(
            gap.join(symbol((r, c), path) for c in range(maze.cols)) for r in range(maze.rows)
        )
        for path in paths
    ]
    text = "".join(f"Solution:\n{picture}\n" for picture in pictures)
    assert verdict(maze, text, solver=solver).verdict == "correct", text


LOG_STYLES = [
    {"push": "push ({},{})", "pop": "pop ({},{})"},
    {"push": "Step 3: Enqueued [{}, {}] from [0, 0]", "pop": "Dequeued [{}, {}]"},
    {"push": "({},{})入栈", "pop": "({},{})出栈"},
    {"push": "push {} {}", "pop": "pop {} {}"},
    {"push": "PUSH r{}c{}", "pop": "POP"},
    {"push": "", "pop": "visit ({},{})"},
    {"push": "Visiting ({},{})", "pop": ""},
]


@settings(max_examples=200)
@given(
    roomy(4),
    st.sampled_from(["dfs", "bfs", "astar"]),
    st.sampled_from(LOG_STYLES),
    st.integers(0, 1),
)
def test_a_log_or_an_order_of_visits(maze, solver, style, base):
    solved(maze, solver)
    assume(style["push"] or solver != "dfs")
    changes = [event for event in solve(maze, solver=solver)["events"] if event["op"] != "mark"]
    text = "\n".join(
        style[e["op"]].format(e["cell"][0] + base, e["cell"][1] + base) for e in changes
    )
    assert verdict(maze, text, solver=solver).verdict == "correct", text


@pytest.mark.parametrize(
    "text",
    [
        "-1",
        "No path found.",
        "NO",
        "None",
        "[]",
        "impossible",
        "Steps: -1",
        "Path found: false",
        "没找到出口",
        "無解",
        "迷宫不能通过",
        "No route from (0,0) to (1,3)",
    ],
)
def test_the_usual_ways_of_saying_no_path(text):
    assert [verdict(maze_of(maze), text).verdict for maze in (NO_ROUTE, LOOPS)] == [
        "correct",
        "wrong",
    ]


@settings(max_examples=150)
@given(
    roomy(5),
    st.sampled_from(list(SOLVERS)),
    orders,
    st.sampled_from(["push", "pop"]),
    st.booleans(),
)
def test_a_right_answer_under_other_conventions_is_never_wrong(maze, solver, order, moment, as_log):
    solved(maze, solver)
    result = solve(maze, solver=solver, order=order, mark=moment, stop=moment)
    log = "\n".join(f"{e['op']} {e['cell']}" for e in result["events"] if e["op"] != "mark")
    text = log if as_log else "\n".join(map(str, result["paths"]))
    found = verdict(maze, text, solver=solver)
    assert found.verdict != "wrong"
    if found.conventions:
        assert check(maze, found.conventions, text).verdict == "correct"


def test_notation_is_named_and_unreadable_text_gets_an_example():
    assert verdict(maze_of("S..\n##E"), "(3,2) (3,1) (2,1)").as_json()["notation"] == [
        "counting from 1",
        "(x, y), with the column first",
        "exit first",
        "the start left off",
    ]
    with pytest.raises(InputError, match=r"like \(1,1\)"):
        verdict(maze_of(LOOPS), "Traceback (most recent call last):\n  IndexError")


PIECES = [
    "(1,1)",
    "(1,2)",
    "(4,4)",
    "(9,-9)",
    "2 1",
    "r1c1",
    "push",
    "pop",
    "visit",
    "path",
    "no path",
    "RRD",
    "↓",
    "\n",
    " ",
    "[",
    "]",
    ":",
    "#*..##\n",
    "######\n",
    "入栈",
    "٣",
]


@settings(max_examples=800)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join),
    st.sampled_from(["dfs", "bfs", "all-paths"]),
    st.sampled_from([LOOPS, NO_ROUTE]),
)
def test_any_text_gets_a_verdict_or_a_clean_refusal(text, solver, maze):
    with suppress(InputError):
        found = verdict(maze_of(maze), text, solver=solver)
        assert len(found.causes) <= 3
        assert explanation.departure(found).step <= len(found.right)


TWO_WAYS = maze_of("S..#\n.#.#\n...E")
FIRST, SECOND = "(0,0) (0,1) (0,2) (1,2) (2,2) (2,3)", "(0,0) (1,0) (2,0) (2,1) (2,2) (2,3)"


@pytest.mark.parametrize(
    ("solver", "text"),
    [
        ("all-paths", f"Path 1: {FIRST}\nPath 2: {SECOND}\nNo more paths."),
        ("all-paths", f"Path 1: {FIRST}\nPath 2: {SECOND}\nShortest path: {FIRST}"),
        ("dfs", "Start: 0 0\nExit: 2 3\nPath:\n0 0\n0 1\n0 2\n1 2\n2 2\n2 3"),
        ("bfs", f"Reverse path: {' '.join(FIRST.split()[::-1])}\nForward path: {FIRST}"),
        ("dfs", f"说明：若无解则输出-1\n路径：{FIRST}"),
        (
            "dfs",
            "\n".join(f"第{n}步：第{c[1]}行第{c[3]}列" for n, c in enumerate(FIRST.split(), 1)),
        ),
        ("dfs", ", ".join(f"(np.int64({c[1]}), np.int64({c[3]}))" for c in FIRST.split())),
        ("dfs", "1 1 1 0\n0 0 1 0\n0 0 1 1"),
        ("dfs", "Maze:\n1 1 1 0\n1 0 1 0\n1 1 1 1\nSolution:\n1 1 1 0\n0 0 1 0\n0 0 1 1"),
    ],
)
def test_what_programs_print_round_a_right_answer(solver, text):
    assert verdict(TWO_WAYS, text, solver=solver).verdict == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "Error: maze.txt not found",
        "bash: ./maze: command not found",
        "无法打开文件，找不到 maze.txt",
        "Could not find or load main class Maze",
    ],
)
def test_an_error_message_does_not_mean_no_path(text):
    with pytest.raises(InputError):
        verdict(maze_of(NO_ROUTE), text)


def test_giving_up_with_the_stack_printed_is_diagnosed():
    assert verdict(maze_of("S..\n.##\n..E"), "(0,0) (0,1) (0,2)\nNo path").causes == [
        "stops-at-dead-end"
    ]
