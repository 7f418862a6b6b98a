import io
import pickle
import zipfile
from contextlib import suppress
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mazes import maze_of
from webapp.maze.grid import Maze
from webapp.maze.read import Ambiguity, Hints, parse_hints, read_file, read_text
from webapp.words import InputError

ROWS = ["11111", "10001", "11101", "10001", "11111"]
BOXED = Maze(5, 5, bytes(symbol == "0" for symbol in "".join(ROWS)), (1, 1), (3, 3))
NATIVE = "#####\n#S..#\n###.#\n#..E#\n#####\n"


def matrix(between, row="{}", end="\n"):
    return end.join(row.format(between.join(cells)) for cells in ROWS)


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


SPELLINGS = {
    "native": NATIVE,
    "lower case": NATIVE.lower(),
    "windows line ends": NATIVE.replace("\n", "\r\n"),
    "old mac line ends": NATIVE.replace("\n", "\r"),
    "blank rows": "\n\n" + NATIVE.replace("\n", "\n\n"),
    "indented": "  " + NATIVE.replace("\n", " \n  "),
    "a title and a footer": f"Week 3 maze\n\n{NATIVE}\nGood luck!",
    "a short title": f"Test\n{NATIVE}",
    "a chinese title": f"迷宫\n{NATIVE}",
    "a title with the word exit": f"Find the exit\n{NATIVE}",
    "a title of symbols": f"Q1.\n===\n{NATIVE}",
    "a numbered title": f"#1\n{NATIVE}",
    "a markdown title": f"### Maze ###\n{NATIVE}",
    "a title as wide as the maze": f"Lab 3\n{NATIVE}",
    "a size for a title": "5x5\n" + matrix(" "),
    "a legend longer than the maze": NATIVE + "\n# = wall\n. = open\nS = start\nE = exit\n" * 2,
    "a legend beside it": NATIVE.replace("\n", "    # = wall\n", 1).replace(".#\n", ".#  // ok\n"),
    "a legend of its own symbols": "w: wall, k: start, g: exit\n"
    + NATIVE.translate(str.maketrans("#.SE", "wckg")),
    "stars": NATIVE.replace("#", "*").replace(".", " "),
    "spaced, with spaces open": "\n".join(map(" ".join, NATIVE.split())).replace(".", " "),
    "two characters wide": NATIVE.translate(
        str.maketrans({"#": "##", ".": "  ", "S": "S ", "E": "EE"})
    ),
    "wide blocks": NATIVE.translate(str.maketrans({"#": "■", ".": "  ", "S": "S ", "E": "E "})),
    "bracket walls": NATIVE.translate(str.maketrans({"#": "[]", ".": "  ", "S": " S", "E": " E"})),
    "two and three": NATIVE.translate(str.maketrans("#.SE", "1023")),
    "two and three among dots": NATIVE.translate(str.maketrans("SE", "23")),
    "entry and exit": NATIVE.translate(str.maketrans("#.SE", "10ex")),
    "a lone digit": NATIVE.translate(str.maketrans("#.SE", "1009")),
    "minus one": matrix(" ").replace("1", "-1"),
    "size on two lines": "5\n5\n" + matrix(" "),
    "spaces between": "\n".join(map(" ".join, NATIVE.split())),
    "spaces are open": NATIVE.replace(".", " ").replace("S", "A").replace("E", "B"),
    "pacman": NATIVE.replace(".", " ").replace("#", "%").replace("S", "P").replace("E", "."),
    "crosses and noughts": NATIVE.replace(".", "O").replace("#", "X"),
    "blocks": NATIVE.replace("#", "█").replace(".", " "),
    "no markers": matrix("").replace("1", "@").replace("0", "-"),
    "digits": matrix(""),
    "digits the other way": matrix("").translate(str.maketrans("01", "10")),
    "matrix": matrix("  "),
    "commas": matrix(", "),
    "semicolons": "sep=;\n" + matrix(";"),
    "tabs": matrix("\t"),
    "quoted": matrix('","', '"{}"'),
    "trailing commas": matrix(",", "{},"),
    "empty spreadsheet rows": "Maze,,,,\n,,,,\n" + matrix(",") + "\n,,,,\n",
    "in a code fence": f"```text\n{NATIVE}```",
    "lettered columns": "A,B,C,D,E\n" + matrix(","),
    "indented, with spaces open": "    " + NATIVE.replace(".", " ").replace("\n", "\n    "),
    "floats": matrix(".0,", "{}.0"),
    "numbered rows and columns": ",0,1,2,3,4\n"
    + "\n".join(f"{n}," + ",".join(r) for n, r in enumerate(ROWS)),
    "blank cells are open": matrix(",").replace("0", "").replace("1", "#"),
    "full width": matrix("，").translate(str.maketrans("01", "０１")),
    "c": "int m[][5] = { // 1 is {wall}\n" + matrix(",", "{{{}}}, /* row */") + "\n};",
    "c, flat": "int m[5][5] = {\n" + matrix(",", "{},") + "\n};",
    "c, strings": "char m[5][6] = {" + ",".join(f'"{row}"' for row in NATIVE.split()) + "};",
    "java": "int[][] m = new int[][] {" + matrix(",", "new int[] {{{}}}", ",") + "};",
    "python": "m = [  # it's a maze\n" + matrix(", ", "  [{}],") + "\n]",
    "python, characters": str([list(row) for row in NATIVE.split()]),
    "python, booleans": str([[symbol == "1" for symbol in row] for row in ROWS]),
    "numpy": "[" + matrix(" ", "[{}]", "\n ") + "]",
    "printed rows": matrix(", ", "[{}]"),
    "a whole program": "#include <stdio.h>\nint d[4][2] = {{0,1},{1,0},{0,-1},{-1,0}};\nint m[5][5] = {"
    + matrix(",", "{{{}}}", ",\n")
    + '};\nint main() { if (m[1][1]) printf("{%d}", f(m, 1, 1)); }',
    "judge": "5 5\n" + NATIVE,
    "judge, one number": "5\n" + NATIVE,
    "judge, case count and end": "1\n5 5\n" + NATIVE + "0 0\n",
    "judge, endpoints from 1": "5 5\n2 2\n4 4\n" + matrix(""),
    "judge, endpoints below": "5 5\n" + matrix(" ") + "\n1 1 3 3",
    "moving ai": "type octile\nheight 5\nwidth 5\nmap\n"
    + matrix("").replace("1", "T").replace("0", "."),
    "thin walls": "+---+---+\n|       |\n+---+   +\n|       |\n+---+---+",
    "thin walls, marked": "o--o--o\n|S    |\no--o  o\n|   G |\no--o--o",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_maze(name):
    assert read_file(SPELLINGS[name].encode()).maze == BOXED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gbk", "big5"])
@pytest.mark.parametrize(
    "text", [SPELLINGS["full width"], "// 一是不能走，零是通路\n" + SPELLINGS["c"]]
)
def test_files_from_chinese_windows_are_read(text, encoding):
    assert read_file(text.encode(encoding)).maze == BOXED


@pytest.mark.parametrize(
    ("text", "hints", "native"),
    [
        ("1011\n1001\n1101", Hints(), "#S##\n#..#\n##E#"),  # two gaps
        ("110\n011\n001", Hints(), "S.#\n#..\n##E"),  # like corners
        ("0110\n1101\n0111", Hints(start=(0, 1), exit=(2, 3)), "#S.#\n..#.\n#..E"),
        ("S10\n00E", Hints(wall="1"), "S#.\n..E"),
        ("1111\n1231\n1001\n1111", Hints(start=(1, 1), exit=(1, 2)), "####\n#SE#\n#..#\n####"),
        ("####\n#S  \n####", Hints(), "####\n#S.E\n####"),
        ("###\n\n###", Hints(), "###\nS.E\n###"),  # an editor stripped the open row
        ("A  #   \n#\n## B", Hints(), "S..#\n#...\n##.E"),
        ("SWP\nPPE", Hints(wall="w", start=(0, 0)), "S#.\n..E"),
        (
            "m = [[0,0,0],[0,1,0],[0,0,0]], start = [0,2], goal = [2,1]",
            Hints(wall="1"),
            "..S\n.#.\n.E.",
        ),
        ("  * \n*  *\n * e", Hints(), "S.#.\n#..#\n.#.E"),
        ("S.S\n..E", Hints(start=(0, 2)), "..S\n..E"),
    ],
)
def test_the_evidence_settles_walls_and_endpoints(text, hints, native):
    assert read_text(text, hints).maze == maze_of(native)


def test_native_digits_are_costs():
    assert maze_of("S9#\n2.E").cells == bytes([1, 9, 0, 2, 1, 1])


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("0110\n1101\n0111", "wall"),
        ("S10\n00E", "wall"),
        ("...@.\n.#...", "wall"),
        ("S.S\n..E", "start"),
        ("#.#.#\n#.S.#\n#####", "exit"),
        ("3 3\n1 1 2 2\n...\n...\n...", "start"),
    ],
)
def test_what_the_evidence_leaves_open_is_asked(text, option):
    with pytest.raises(Ambiguity) as asked:
        read_text(text)
    assert asked.value.option == option


@pytest.mark.parametrize(
    "words",
    [
        "Start (3,1)  End (1,3)",
        "start: 3,1\nexit: 1,3",
        "Start at row 3, column 1. The goal is at row 1, column 3.",
        "入口：（3，1） 出口：（1，3）",
        "start = [4, 2]\ndestination = [2, 4]",  # only counting from 1 fits
    ],
)
@pytest.mark.parametrize("grid", [matrix(" "), matrix(","), "[" + matrix(",", "[{}]", ",\n") + "]"])
def test_endpoints_stated_in_words_are_used(words, grid):
    for text in f"{words}\n{grid}", f"{grid}\n\n{words}":
        reading = read_text(text)
        assert (reading.maze, reading.guessed) == (replace(BOXED, start=(3, 1), exit=(1, 3)), set())


@pytest.mark.parametrize(
    ("text", "option", "choices"),
    [
        ("start (0,0)\n" + NATIVE.replace("S", "."), "start", ["1,1"]),  # on a wall
        ("start (3,1)\n" + NATIVE, "start", ["1,1", "3,1"]),  # not where the marker is
        ("0 = wall\n" + matrix(" "), "wall", ["0", "1"]),  # not what the border says
        ("#####\n#..$#\n#?..#\n#####", "start", ["1,3", "2,1"]),
        ("S000\n0110\n000E", "wall", ["0", "1"]),  # a room, or a maze with markers in its walls
        ("00000\n01000\n00000\n00010\n00000", "wall", ["0", "1"]),
        (f"Maze 1\n{NATIVE}Maze 2\n{NATIVE[::-1]}", "reading", ["1", "2"]),
        (matrix(" ") + "\n\n" + matrix(" ")[::-1], "reading", ["1", "2"]),
        ("S,X,,\n,X,,E\n,,,", "reading", ["1", "2"]),
    ],
)
def test_a_question_offers_choices_that_answer_it(text, option, choices):
    with pytest.raises(Ambiguity) as asked:
        read_text(text)
    question = pickle.loads(pickle.dumps(asked.value))
    assert (question.option, sorted(question.choices)) == (option, choices)
    for offer in question.offers:
        hints = {"wall": None, "start": None, "reading": None} | {option: offer.value}
        with suppress(Ambiguity):
            assert read_text(text, parse_hints(**hints, end=None)).maze.cells == offer.maze.cells


@pytest.mark.parametrize(
    ("text", "guessed"),
    [(NATIVE, set()), (NATIVE.replace("E", "."), {"exit"}), ("#.#\n#.#\n#.#", {"start", "exit"})],
)
def test_an_endpoint_that_comes_from_the_shape_alone_is_called_assumed(text, guessed):
    reading = read_text(text)
    assert (reading.guessed, reading.read_as.count("assumed")) == (guessed, len(guessed))


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(70_000_000))
    return data.getvalue()


REFUSALS = {
    "Line 3 is 2 cells long, but line 1 is 3": b"S..\n...\n.E",
    r"Line 2 has an unknown symbol, “\?”, at cell \(1,1\)": b"S.#\n.?.\n..E",
    "Line 1 has an unknown symbol, “Q”": b"S.q#\n....\n...E",
    "Line 1 has an unknown symbol, “W”": b"##wq##\n#S..E#\n######",
    "Line 2 has an unknown symbol, “2”": b"1111\n1221\n1021\n1001\n1001\n1111",
    "Line 1 has “NAN”": b"NaN,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1",
    "No cell holds a wall": b"S,,\n,,E",
    "one whole maze at a time": b"2\n3 3\nS..\n...\n..E\n3 3\nS#.\n...\n..E",
    "built by arithmetic": b"m = [[1]*3] + [[1,0,1],[1,0,1]] + [[1]*3]",
    "Line 2 has “10”": b"1,1,1,1\n1,10,0,1\n1,1,1,1",
    "Line 3 is 2 cells long": b"{\n{1,1,1},\n{1,0},\n{1,1,1}}",
    "array at line 1 is damaged": b"{{1,1,1},{1,0,1},{1,0,1,{1,0,1},{1,1,1}}",
    "size of 4 × 3": b"4 3\nS..\n..E",
    "Line 2 does not line up": b"+--+--+\n| |   |\n+--+--+",
    "this one is 1 × 1025": b"S" + b"." * 1023 + b"E",
    "too many lines": b".\n" * 6000,
    "8 MB": bytes(9_000_000),
    "no maze here": b" \n",
    "PDF files": b"%PDF-1.7",
    "not an Excel workbook": workbook([[1]])[:200],
    "workbook is too large": zip_bomb(),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_bad_input_is_refused_by_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_file(REFUSALS[cause])


@pytest.mark.parametrize(("cell", "cause"), [((0, 0), "on a wall"), ((5, 1), "outside the maze")])
def test_an_exit_must_be_an_open_cell(cell, cause):
    with pytest.raises(InputError, match=cause):
        read_text(NATIVE, Hints(exit=cell))


SAMPLES = [*(text.encode() for text in SPELLINGS.values()), workbook([[0, 1], [0, 0]])]
PIECES = st.binary(max_size=3) | st.text('01#.SE ,;\t\n"{}[]+-|²٣ß', max_size=4).map(str.encode)


@settings(max_examples=800)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 250), st.integers(0, 30), PIECES), max_size=3),
)
def test_mangled_files_are_read_or_cleanly_refused(data, edits):
    for at, length, piece in edits:
        data = data[:at] + piece + data[at + length :]
    with suppress(InputError):
        maze = read_file(data).maze
        assert maze.cost(maze.start)
        assert maze.cost(maze.exit)


def test_a_bad_cell_under_a_right_size_line_is_named():
    with pytest.raises(InputError, match="Line 3 has “200”"):
        read_text("3,4\n1,1,1,1\n1,200,0,1\n1,1,1,1")


@pytest.mark.parametrize("layout", ["{}\n\n", "5 10\n{}", "Maze\n{}"])
def test_native_text_with_doubled_columns_keeps_its_width(layout):
    rows = "##########\n##S.....##\n######..##\n##E.....##\n##########"
    assert read_text(layout.format(rows)).maze.cols == 10
