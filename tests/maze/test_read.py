import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.mazes import maze_of
from webapp.maze.grid import Maze
from webapp.maze.read import Ambiguity, Hints, read_file, read_text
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


def png(scale=1, white="white", mode="RGB"):
    image, data = Image.new(mode, (5, 5), "black"), io.BytesIO()
    for at, symbol in enumerate("".join(ROWS)):
        if symbol == "0":
            image.paste(white, (at % 5, at // 5, at % 5 + 1, at // 5 + 1))
    image.resize((5 * scale, 5 * scale), Image.Resampling.NEAREST).save(data, "PNG")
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
    "data",
    [
        png(),
        png(scale=7),
        png(white=(0, 0, 0, 0), mode="RGBA"),
        workbook([list(map(int, row)) for row in ROWS]),
        workbook([["My maze"], [], *([None, *row] for row in NATIVE.split())]),
    ],
    ids=range(5),
)
def test_pictures_and_workbooks_are_read(data):
    assert read_file(data).maze == BOXED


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
        ("S@.\n#.E", "wall"),
        ("S.S\n..E", "start"),
        ("#.#.#\n#.S.#\n#####", "exit"),
        ("3 3\n1 1 2 2\n...\n...\n...", "start"),
    ],
)
def test_what_the_evidence_leaves_open_is_asked(text, option):
    with pytest.raises(Ambiguity) as asked:
        read_text(text)
    assert asked.value.option == option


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
    "Line 2 has an unknown symbol, “2”": b"111\n121\n101\n101\n111",
    "Line 1 has “NAN”": b"NaN,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1",
    "open cells or a margin": b"S,X,,\n,X,,E\n,,,",
    "colours are not read": b"S,,\n,,E",
    "second maze begins after line 6": (matrix(" ") + "\n\n" + matrix(" ")).encode(),
    "2 test cases": b"2\n3 3\nS..\n...\n..E\n3 3\nS#.\n...\n..E",
    "built by arithmetic": b"m = [[1]*3] + [[1,0,1],[1,0,1]] + [[1]*3]",
    "Line 2 has “-1”": b"1,1,1,1\n1,-1,0,1\n1,1,1,1",
    "Line 3 is 2 cells long": b"{\n{1,1,1},\n{1,0},\n{1,1,1}}",
    "brackets or commas": b"{{1,1,1},{1,0,1} oops {1,0,1},{1,1,1}}",
    "arrays at lines 1 and 2": b"a={{1,1,1},{1,0,1},{1,1,1}};\nb={{1,1,1},{1,0,1},{1,1,1}};",
    "size of 4 × 3": b"4 3\nS..\n..E",
    "Line 2 does not line up": b"+--+--+\n| |   |\n+--+--+",
    "this one is 1 × 1025": b"S" + b"." * 1023 + b"E",
    "too many lines": b".\n" * 6000,
    "8 MB": bytes(9_000_000),
    "no maze here": b" \n",
    "PDF files": b"%PDF-1.7",
    "colours": png(white="red"),
    "PNG file is damaged": png()[:50],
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


SAMPLES = [*(text.encode() for text in SPELLINGS.values()), png(), workbook([[0, 1], [0, 0]])]
PIECES = st.binary(max_size=3) | st.text('01#.SE ,;\t\n"{}[]+-|²٣ß', max_size=4).map(str.encode)


@settings(max_examples=1500)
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
