"""Shapes of program that are easy to misread."""

import pytest

from tests.mazes import maze_of
from tests.programs.samples import MAZE, NAMES, sample
from webapp.maze import files
from webapp.programs.building import Program
from webapp.programs.inference.choosing import Hints
from webapp.programs.inference.journal import Journal
from webapp.programs.inference.telling import tell
from webapp.programs.recording import record
from webapp.words import InputError

ROWS = ".#...", ".#.#.", ".....", ".###.", "...#."
OPEN_CELLS = maze_of("S#...\n.#.#.\n.....\n.###.\n...#E").cells
PYTHON = f"""\
maze = [[int(symbol == "#") for symbol in row] for row in {ROWS}]
WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
def free(r, c):
    return 0 <= r < 5 and 0 <= c < 5 and maze[r][c] == 0
"""
DOWN_FIRST = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (2, 1), (2, 2)]


def watch(text, name, folder, **hints):
    (folder / name).write_text(text)
    recording = record(Program.of([str(folder / name)], files.to_text), b"", 20, folder)
    return tell(recording.journal, [], Hints(**hints))


def pushed(run):
    return [push.cell for push in run.history.pushes if not push.is_turn]


def test_a_maze_in_a_larger_array_of_floor_has_its_own_size(tmp_path):
    search = """
for row in maze:
    row.append(0)
maze.append([0] * 6)
def visit(r, c):
    maze[r][c] = 2
    return (r, c) == (4, 4) or any(free(r + a, c + b) and visit(r + a, c + b) for a, b in WAYS)
visit(0, 0)
"""
    run = watch(PYTHON + search, "maze.py", tmp_path)
    assert (run.maze.cells, pushed(run)[:9], run.exit) == (OPEN_CELLS, DOWN_FIRST, (4, 4))


def test_a_stack_that_never_pushes_a_cell_back(tmp_path):
    search = """
stack = [(0, 0)]
maze[0][0] = 2
while stack:
    r, c = stack.pop()
    while onward := [(r + a, c + b) for a, b in WAYS if free(r + a, c + b)]:
        r, c = onward[0]
        maze[r][c] = 2
        stack.append((r, c))
"""
    run = watch(PYTHON + search, "maze.py", tmp_path)
    assert (run.container, run.maze.cells, pushed(run)[:9]) == ("stack", OPEN_CELLS, DOWN_FIRST)


def test_pushes_outside_the_maze_are_counted(tmp_path):
    search = """
stack = [(0, 0)]
while stack:
    r, c = stack.pop()
    if free(r, c):
        maze[r][c] = 2
        for a, b in WAYS:
            stack.append((r + a, c + b))
"""
    run = watch(PYTHON + search, "maze.py", tmp_path)
    assert run.maze.cells == OPEN_CELLS
    assert "Pushes outside the maze are not shown: 18." in run.reading()


def test_along_a_corridor_it_asks_which_container(tmp_path):
    search = """
maze[2][1] = 1
waiting = [(0, 0)]
while waiting:
    r, c = waiting.pop(0)
    maze[r][c] = 2
    waiting += [(r + a, c + b) for a, b in WAYS if free(r + a, c + b)]
"""
    with pytest.raises(InputError, match="a stack or a queue"):
        watch(PYTHON + search, "maze.py", tmp_path)
    assert watch(PYTHON + search, "maze.py", tmp_path, container="queue").container == "queue"


def test_rows_from_malloc_and_nodes_freed_before_they_are_unlinked(tmp_path):
    text = f"""#include <stdlib.h>
struct node {{ int r, c; struct node *next; }} *top;
void push(int r, int c) {{
  struct node *n = malloc(sizeof *n);
  n->r = r, n->c = c, n->next = top;
  top = n;
}}
void pop(void) {{
  struct node *below = top->next;
  free(top);
  top = below;
}}
int main(void) {{
  int **maze = malloc(5 * sizeof *maze), dr[] = {{1, 0, -1, 0}}, dc[] = {{0, 1, 0, -1}};
  for (int r = 0; r < 5; r++) {{
    maze[r] = malloc(5 * sizeof(int));
    for (int c = 0; c < 5; c++) maze[r][c] = "{"".join(ROWS)}"[5 * r + c] == '#';
  }}
  push(0, 0);
  while (top->r + top->c < 8) {{
    int way = 0, r, c;
    maze[top->r][top->c] = 2;
    do r = top->r + dr[way], c = top->c + dc[way];
    while ((r < 0 || r > 4 || c < 0 || c > 4 || maze[r][c]) && ++way < 4);
    if (way < 4) push(r, c);
    else pop();
  }}
  for (int r = 0; r < 5; r++) free(maze[r]);
  free(maze);
}}"""
    run = watch(text, "maze.c", tmp_path)
    assert (run.container, run.maze.cells, pushed(run)[:9]) == ("stack", OPEN_CELLS, DOWN_FIRST)


def test_java_of_every_shape_is_recorded_on_its_own_lines_up_to_a_crash(tmp_path):
    text = f"""import java.util.*;
public class Odd {{
  record Cell(int r, int c) {{ Cell {{ if (r > 9) throw new Error(); }} }}
  enum Way {{ DOWN(1, 0), RIGHT(0, 1), UP(-1, 0), LEFT(0, -1);
    final int a, b; Way(int a, int b) {{ this.a = a; this.b = b; }} }}
  static char[][] maze;
  static {{ maze = Arrays.stream("{" ".join(ROWS)}".split(" ")).map(s -> s.toCharArray()).toArray(char[][]::new); }}
  final Deque<Cell> stack;
  Odd() {{ this(new ArrayDeque<>()); }}
  Odd(Deque<Cell> stack) {{ super(); this.stack = stack; }}
  static boolean free(Object o) {{
    if (!(o instanceof Cell at)) return false;
    try {{ return maze[at.r][at.c] == '.'; }} catch (RuntimeException outside) {{ return false; }}
  }}
  int search() {{
    int tries, unused[], found;
    final int most; most = 99;
    stack.push(new Cell(0, 0));
    outer: for (tries = 0; ; tries++) {{
      Cell at = stack.peek();
      maze[at.r][at.c] = 'x';
      switch (at.r + at.c) {{ case 8: int all = tries; return all / 0; default: }}
      for (Way way : Way.values())
        if (free(new Cell(at.r + way.a, at.c + way.b))) {{
          stack.push(new Cell(at.r + way.a, at.c + way.b));
          continue outer;
        }} else if (tries > most) break outer; else ;
      do stack.pop(); while (false);
    }}
    found = switch (tries) {{ case 0 -> 0; default -> {{ yield -1; }} }};
    return found;
  }}
  public static void main(String[] names) {{
    Odd odd;
    odd = new Odd();
    Runnable run = () -> new Object() {{ void go() {{ odd.search(); }} }}.go();
    run.run();
  }}
}}"""
    run = watch(text, "Odd.java", tmp_path)
    assert (run.maze.cells, pushed(run)[:9]) == (OPEN_CELLS, DOWN_FIRST)
    lines = {(event.op, run.moments[event.moment].line) for event in run.events}
    assert lines == {("push", 18), ("mark", 21), ("push", 25), ("pop", 28)}
    assert run.ending() == "The program crashed at line 22: ArithmeticException"


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith((".c", ".py"))])
def test_wherever_a_run_is_cut_its_picture_is_right_or_refused(name, tmp_path):
    program = Program.of([str(sample(name, tmp_path))], files.to_text)
    whole = tell(
        record(program, (tmp_path / "maze.in").read_bytes(), 20, tmp_path).journal, [], Hints()
    )
    lines, shown = (tmp_path / "journal").read_text().splitlines(), 0
    for end in range(len(lines) - 1, 0, -len(lines) // 8):
        try:
            run = tell(Journal(lines[:end]), [], Hints())
        except InputError:
            continue
        shown += 1
        assert (run.maze.cells, run.container) == (MAZE.cells, whole.container)
        assert run.exit in (None, MAZE.exit)
        assert pushed(run) == pushed(whole)[: len(pushed(run))]
    assert shown > 1


def test_a_ring_as_small_as_its_table_of_directions(tmp_path):
    search = """
down, across = [1, 0, -1, 0], [0, 1, 0, -1]
rows, cols, front, rear = [0] * 4, [0] * 4, 0, 1
maze[0][0] = 2
while front != rear:
    r, c = rows[front], cols[front]
    front = (front + 1) % 4
    for way in range(4):
        if free(r + down[way], c + across[way]):
            rows[rear], cols[rear] = r + down[way], c + across[way]
            maze[rows[rear]][cols[rear]] = 2
            rear = (rear + 1) % 4
"""
    run = watch(PYTHON.replace("< 5 and maze", "< 3 and maze") + search, "maze.py", tmp_path)
    assert (run.container, run.taken.container) == ("queue", "cols, rows")
    assert pushed(run)[:6] == [(0, 0), (1, 0), (2, 0), (3, 0), (2, 1), (4, 0)]


def test_an_overload_that_starts_the_recursion_is_not_part_of_it(tmp_path):
    text = f"""#include <string>
std::string maze[] = {{"{'", "'.join(ROWS)}"}};
bool solve(int r, int c) {{
  if (r < 0 || r > 4 || c < 0 || c > 4 || maze[r][c] != '.') return false;
  maze[r][c] = '+';
  return r + c == 8 || solve(r + 1, c) || solve(r, c + 1) || solve(r - 1, c) || solve(r, c - 1);
}}
bool solve() {{ return solve(0, 0); }}
int main() {{ solve(); }}"""
    run = watch(text, "maze.cpp", tmp_path)
    assert (run.container, pushed(run)[:9]) == ("calls", DOWN_FIRST)
    assert {run.moments[e.moment].line for e in run.events if e.op == "push"} <= {4, 6, 8}


@pytest.mark.parametrize("end", [(3, 4), (3, 2)])
def test_a_last_column_that_is_all_floor_is_part_of_the_maze(end, tmp_path):
    text = f"""\
maze = [[1, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 1, 1], [1, 1, 1, 1, 1]]
seen = [[0] * 5 for _row in maze]
def go(r, c):
    if r > 3 or c > 4 or not maze[r][c]:
        return False
    seen[r][c] = 1
    return (r, c) == {end} or go(r, c + 1) or go(r + 1, c)
go(0, 0)
"""
    run = watch(text, "maze.py", tmp_path)
    assert (run.maze.rows, run.maze.cols, pushed(run)[-1]) == (4, 5, end)
