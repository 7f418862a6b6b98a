"""Mazes inside whole programs, written as students write them."""

from dataclasses import replace

import pytest

from tests.maze.test_read import BOXED, NATIVE, matrix
from tests.mazes import maze_of
from webapp.maze.read import Ambiguity, Hints, read_text
from webapp.words import InputError

BRACES, LISTS = matrix(",", "{{{}}}", ",\n"), matrix(", ", "[{}]", ",\n")
FLAT = matrix(",", end=",")
C = """#include <stdio.h>
/* It's a maze, unlike {{1,0,1},{0,1,0},{1,1,1}} */
int moves[4][2] = {{0,1},{1,0},{0,-1},{-1,0}}, steps[2][4] = {{0,1,0,-1},{1,0,-1,0}};
int seen[5][5] = {0}, best[3][3] = {{0,0,0},{0,0,0},{0,0,0}};
HERE
int walk(int x, int y) { return seen[x][y] || walk(x + 1, y); }
int main(void) {
  printf("**********\\n"); printf("*  Menu  *\\n"); printf("**********\\n");
  printf("%d %d", x, y); printf("%d %d", x, y); printf("%d %d", x, y);
  putchar('"'); // don't stop
}"""
PYTHON = '''"""For example:
#####
#S.E#
#####
"""
HERE
seen = [[False] * 5 for _ in range(5)]  # it's 5 x 5
routes = ["DDRR", "DRDR", "RRDD"]
def solve(maze, start, end):
    for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        print(dx // 2, '#')
        step(maze, dx, dy, end) or step(maze, dy, dx, start)
'''


def strings(row, between=",\n"):
    return between.join(map(row.format, NATIVE.split()))


def program(text):
    return (C if text.rstrip().endswith(";") else PYTHON).replace("HERE", text)


DECLARATIONS = {
    "nested": f"int m[5][5] = {{{BRACES}}};",
    "spare room": f"#define MAX 50\nint m[MAX][MAX] = {{{BRACES}}};",
    "flat, defined size": f"#define M 3 // rows\nint m[M+2][M + 2] = {{{FLAT}}};",
    "flat, constant size": f"const int H = 5, W = 2*2+1;\nstatic int m[H][W] {{{FLAT}}};",
    "flat, enum size": f"enum {{ ROWS = 5, COLS = ROWS }};\nint m[][COLS] = {{{FLAT},}};",
    "flat, typedef": f"typedef int Maze[5][5];\nMaze m = {{{FLAT}}};",
    "flat, typedef of a row": f"typedef char Row[5];\nRow m[5] = {{{FLAT}}};",
    "one dimension": "int m[25] = {\n" + matrix(",", end=",\n") + "\n};",
    "one dimension, one line": f"#define H 5\n#define W 5\nint m[H*W] = {{{FLAT}}};",
    "raw string": f'string m = R"(\n{NATIVE})";',
    "wide cells": "char *m[5][5] = {" + BRACES.replace("1", '"##"').replace("0", '"  "') + "};",
    "thin walls": "m = "
    + str([list(row) for row in ("+-+-+", "|   |", "+-+ +", "|   |", "+-+-+")]),
    "typed rows": "int[][] m = {" + matrix(",", "new int[]{{{}}}", ",") + "};",
    "vectors": "vector<vector<int>> m = {" + matrix(",", "vector<int>{{{}}}", ",") + "};",
    "java lists": "var m = List.of(" + matrix(",", "List.of({})", ",\n") + ");",
    "a row a statement": matrix(",", "m.push_back({{{}}});"),
    "characters": "char m[5][5] = {" + str(list("".join(NATIVE.split())))[1:-1] + "};",
    "named cells": "enum { WALL, FREE };\nint m[5][5] = {"
    + BRACES.replace("1", "WALL").replace("0", "FREE")
    + "};",
    "comments in rows": "int m[5][5] = {" + BRACES.replace(",0", ", /* } */ 0 // {\n") + "};",
    "strings": "char *m[] = {" + strings('"{}"') + "};",
    "strings, converted": "char[][] m = {" + strings('"{}".toCharArray()') + "};",
    "strings, split": "const m = [" + strings('"{}".split("")') + "];",
    "strings, joined": "String m = " + strings('"{}\\n"', " +\n") + ";",
    "one string": 'char *m = "' + NATIVE.replace("\n", "\\n") + '";',
    "template string": f"const m = `\n{NATIVE}`;",
    "lists": f"maze = np.array([{LISTS}])",
    "tuples": "maze = (" + matrix(",", "({})", ",\n") + ")",
    "lists of strings": "maze = [" + strings("list('{}')") + "]",
    "long string": f'maze = """\\\n{NATIVE.replace(".", " ")}""".splitlines()',
    "long string of numbers": f"maze = parse('''\n{matrix(' ')}\n''')",
}


@pytest.mark.parametrize("name", DECLARATIONS)
def test_the_maze_is_found_among_a_programs_other_tables(name):
    assert read_text(program(DECLARATIONS[name])).maze == BOXED


@pytest.mark.parametrize(
    "ends",
    [
        "start = (3, 1)\nend = (1, 3)",
        "start, goal = (3, 1), (1, 3)",
        "f = {start: h(start, goal)}\nstart = (3, 1)\ngoal = (1, 3)",
        "start_row, start_col = 3, 1\nend_row, end_col = 1, 3",
        "solve(maze, (3, 1), (1, 3))",
        "int sx = 3, sy = 1, ex = 1, ey = 3;",
        "#define N 5\n#define START_I (N-2)\n#define START_J 1\nint endI = 1, endJ = N - 2;",
        "Point start = new Point(3, 1); // start = new Point(1, 1)\nint[] dest = {1, 3};",
        "begin.x = 3; begin.y = 1; end.x = 1; end.y = 3;",
        "const start = {col: 1, row: 3}, exit = {col: 3, row: 1};",
        "void path(int a, int b, int c, int d) {}\nvoid run() { path(3, 1, 1, 3); };",
        "bool can(int *m, int h, int w, int a, int b, int c, int d);\nint n = can(m, 5,5, 3,1, 1,3);",
        "int endX = 1, endY = 3;\nvoid run() { walk(3, 1); };",
    ],
)
def test_endpoints_in_a_program_are_used(ends):
    array = DECLARATIONS["nested" if ends.endswith(";") else "lists"]
    reading = read_text(program(f"{array}\n{ends}"))
    assert (reading.maze, reading.guessed) == (replace(BOXED, start=(3, 1), exit=(1, 3)), set())


def test_endpoints_that_are_yet_to_be_read_in_say_nothing():
    reading = read_text(program(DECLARATIONS["nested"] + "int sx = 0, sy = 0, ex = 0, ey = 0;"))
    assert (reading.maze, reading.guessed) == (BOXED, {"start", "exit"})


def test_a_comment_is_taken_only_if_the_maze_agrees():
    text = program(DECLARATIONS["lists"] + "\n# From the entrance (1,1) to the exit (3,3)")
    assert (read_text(text).maze, read_text(text).guessed) == (BOXED, set())
    with pytest.raises(Ambiguity) as asked:
        read_text(text.replace("(3,3)", "(3,1)"))
    assert asked.value.choices == ["3,1", "3,3"]


def test_a_size_passed_to_a_function_is_no_endpoint():
    text = program("maze = [[1,0,0],[1,1,0],[0,1,1]]\nsolve(maze, 0, 0, 3, 3)")
    assert (read_text(text).maze, read_text(text).guessed) == (maze_of("S##\n..#\n#.E"), {"exit"})


def test_a_program_that_indexes_by_y_first_may_state_the_column_first():
    text = program(DECLARATIONS["lists"] + "\nstart = (3, 2)\nend = (1, 2)\nprint(maze[y][x])")
    with pytest.raises(Ambiguity) as asked:
        read_text(text.replace("(1, 2)", "(1, 3)"))
    assert asked.value.choices == ["3,2", "2,3"]
    assert read_text(text).maze.start == (3, 2)  # (2,1) is a wall


def test_c_fills_short_rows_with_zeros():
    reading = read_text(program("int m[4][4] = {{0}, {0,1,1}, {0,0,1}};"))
    assert reading.maze == maze_of("####\n#S.#\n##E#\n####")
    assert "zeros that C adds" in reading.read_as


def test_c_fills_rows_that_are_left_out():
    text = program("# define N 4\nint m[N][N] = {{0,1,1,1}, {0,0,1,0}, {1,0,1,0}};")
    assert read_text(text, Hints("1", reading=2)).maze == maze_of("S###\n..#.\n#.#.\n...E")


def test_a_table_of_marks_with_the_start_set_is_no_second_maze():
    assert (
        read_text(
            program("int seen[3][3] = {{1,0,0},{0,0,0},{0,0,0}};" + DECLARATIONS["nested"])
        ).maze
        == BOXED
    )


def test_an_end_that_is_worked_out_is_not_taken_from_the_other():
    reading = read_text(
        program(DECLARATIONS["lists"] + "\nstart, goal = (1, 1), (len(maze) - 2, 3)")
    )
    assert (reading.maze, reading.guessed) == (BOXED, {"exit"})


@pytest.mark.parametrize("code", ["cout << endl << max(3,1);", "int endTime = max(3,1);"])
def test_a_name_that_only_begins_like_an_end_is_none(code):
    assert read_text(program(DECLARATIONS["nested"] + code)).maze == BOXED


@pytest.mark.parametrize(
    "code", ["int tx = 3, ty = 1;", "void box(int a) {}\nvoid run() { box(3, 1, 1, 3); };"]
)
def test_numbers_that_may_not_be_ends_are_asked_about(code):
    with pytest.raises(Ambiguity):
        read_text(program(DECLARATIONS["nested"] + code))


def test_a_call_is_found_inside_other_brackets():
    code = 'void run() { if (!mgpath(3, 1, 1, 3)) printf("none"); };'
    assert read_text(program(DECLARATIONS["nested"] + code)).maze.start == (3, 1)


def test_indexes_that_name_no_row_may_put_the_column_first():
    text = program(DECLARATIONS["lists"] + "\nstart = (3, 1)\nend = (3, 3)\nprint(maze[b][a])")
    with pytest.raises(Ambiguity):
        read_text(text)
    assert read_text(text.replace("[b][a]", "[i][j]")).maze.start == (3, 1)


def test_walls_that_a_program_adds_are_asked_about():
    text = program(DECLARATIONS["lists"] + "\nmaze[1][1] = 1\nseen[1][3] = 1")
    assert read_text(text).maze == BOXED
    with pytest.raises(Ambiguity, match="as the program then changes it"):
        read_text(text := text.replace("seen[1]", "maze[1]"))
    assert read_text(text, Hints(reading=2)).maze.open_cells == BOXED.open_cells - 1


def test_a_flat_array_takes_its_width_from_a_name_and_with_none_is_refused():
    cells = "0,1,1,1,0,0,0,1,1,1,0,0"
    text = program(f"#define ROWS 3\n#define COLS 4\nint m[ROWS*COLS] = {{{cells}}};")
    assert read_text(text).maze == maze_of("S###\n...#\n##.E")
    with pytest.raises(InputError, match="all on one line"):
        read_text(cells)


def test_an_open_room_is_a_maze_by_its_name_and_a_lone_digit_is_no_wall():
    room = "{{true, true, true}, {true, true, true}};"
    assert read_text(program(f"boolean[][] board = {room}")).maze == maze_of("S..\n..E")
    with pytest.raises(InputError, match="No maze was found"):
        read_text(program(f"boolean[][] unseen = {room}"))
    with pytest.raises(Ambiguity):
        read_text(program("int[][] m = {{1,1,1}, {1,1,9}, {1,1,1}};"))


def test_several_mazes_are_a_question():
    text = program(f"int a[5][5] = {{{BRACES}}};\nchar *b[] = {{" + '"S.#", "#.E"};')
    with pytest.raises(Ambiguity, match=r"1: the array at line 5, 5×5 or 2: the strings"):
        read_text(text)
    assert read_text(text, Hints(reading=1)).maze == BOXED
    assert read_text(text, Hints(reading=2)).maze == maze_of("S.#\n#.E")
    with pytest.raises(InputError, match="no reading 3"):
        read_text(text, Hints(reading=3))


@pytest.mark.parametrize(
    "text", ["queue.add(new int[]{0, 0});", "int m[9][9];", f"/*\n{NATIVE}*/;", "maze = load()"]
)
def test_a_program_without_a_maze_is_told_so(text):
    with pytest.raises(InputError, match="No maze was found in this program"):
        read_text(program(text))
