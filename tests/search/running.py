"""Runs whole programs as they are downloaded, on many mazes, and records the lines that they execute."""

import ast
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from typing import NamedTuple

from webapp.maze.write import matrix_rows

STEPPED = "solve", "visit", "walkBack", "walk_back"
MOST_LINES = 4000  # after which a program is stopped


class Ran(NamedTuple):
    lines: list[int]  # of the program, from 1
    printed: str


class Enough(Exception):
    pass


def run_python(text, mazes):
    """Without its last two lines, which call it."""
    tree = ast.parse("\n".join(text.splitlines()[:-3]))
    lists = {node.lineno for node in ast.walk(tree) if isinstance(node, ast.ListComp)}
    return [_traced(compile(tree, "maze.py", "exec"), maze, lists) for maze in mazes]


def _traced(code, maze, lists):
    """`lists` are the lines of comprehensions, which Python reports again for every item."""
    program, lines, printed = {}, [], io.StringIO()

    def look(frame, event, _argument):
        if event == "line" and not (frame.f_lineno in lists and lines[-1] == frame.f_lineno):
            lines.append(frame.f_lineno)
        if len(lines) >= MOST_LINES:
            raise Enough
        return look if frame.f_code.co_name in STEPPED else None

    exec(code, program)
    grid = [list(map(int, row)) for row in matrix_rows(maze)]
    program.update(maze=grid, start=maze.start, goal=maze.exit)
    before = sys.gettrace()
    with redirect_stdout(printed), suppress(Enough, RecursionError):
        sys.settrace(look)
        if not program["solve"]():
            print("No path")
    sys.settrace(before)
    return Ran(lines, printed.getvalue())


def logging_lines(text):
    """Each line of the stepped functions calls L with its number: a test as it is made, and any other first."""
    lines, closing = text.splitlines(), None
    for at, line in enumerate(lines):
        code, log = line.strip(), f"L({at + 1})"
        if found := re.fullmatch(rf"( *)\w+ (?:{'|'.join(STEPPED)})\(.*\) \{{", line):
            closing = found[1] + "}"
        elif line == closing:
            closing = None
        elif not closing or code in ("", "}", "do {", "} else {") or code.startswith("//"):
            pass
        elif code.startswith("for ("):
            lines[at] = line.replace("; ", f"; {log} && ", 1)
        elif re.match(r"(\} )?(else )?(if|while) \(", code):
            lines[at] = line.replace("(", f"({log} && ", 1)
        else:
            lines[at] = f"{log}; {line}"
    return "\n".join(lines)


def _numbers(maze):
    return " ".join(map(str, [*maze.start, *maze.exit, *"".join(matrix_rows(maze))]))


def _read(output, count):
    """Each run ends with a line of "=", and logs each line as "@12 "."""
    runs = [
        Ran([int(n) for n in re.findall(r"@(\d+) ", text)], re.sub(r"@\d+ ", "", text))
        for text in output.split("=\n")[:-1]
    ]
    return [runs[at : at + count] for at in range(0, len(runs), count)]


_C_HEAD = f"""
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
static int logged;
static int L(int line) {{ printf("@%d ", line); if (++logged == {MOST_LINES}) exit(0); return 1; }}
"""
_C_RUN = """
void run_NUMBER(int *given) {
  start.r = given[0], start.c = given[1], goal.r = given[2], goal.c = given[3];
  for (int at = 0; at < ROWS * COLS; at++) maze[at / COLS][at % COLS] = given[4 + at];
  main_NUMBER();
}
"""
_C_MAIN = """
int main(int count, char **words) {
  void (*runs[])(int *) = {RUNS};
  int given[100];
  setvbuf(stdout, NULL, _IOFBF, 1 << 16);
  for (unsigned n = 0; n < sizeof runs / sizeof *runs; n++)
    for (int maze = 1; maze < count; maze++) {
      char *rest = words[maze];
      for (int at = 0; *rest; at++) given[at] = strtol(rest, &rest, 10);
      if (!fork()) { runs[n](given); exit(0); }
      wait(NULL);
      puts("=");
      fflush(stdout);
    }
}
"""
# C has no namespaces, so each program's own names get its number.
_C_NAMES = re.compile(
    r"\b(ROWS|COLS|MAX|START_[RC]|EXIT_[RC]|maze|Cell|DIRS|NONE|start|goal|mark|path|length|addToPath"
    r"|reversePath|printPath|at|step|canPass|isExit|cost|estimate|key|Frame|stack|top|push|pop|printStack"
    r"|Box|SIZE|queue|front|rear|enqueue|dequeue|Node|made|newNode|before|heap|size|insert|removeMin|paths|calls"
    r"|visit|solve|bound|least|found|walkBack|place|find)\b"
)


def run_compiled(texts, mazes, folder, compiler, *flags):
    """C or C++. All go into one file, which is far quicker, and each run is a process of its own."""
    includes = sorted({line for text in texts for line in re.findall(r"#include .*", text)})
    bodies, names = [], []
    for n, text in enumerate(texts):
        body = re.sub(r"#include .*", "", logging_lines(text)).replace(" main(", " main_NUMBER(")
        # A program that never ends would fill its arrays before it had run enough lines.
        body = re.sub(r"MAX = [^;}]*", f"MAX = {MOST_LINES}", body) + _C_RUN
        body = body.replace("NUMBER", str(n))
        is_c = compiler == "gcc"
        bodies.append(_C_NAMES.sub(rf"\1_{n}", body) if is_c else f"namespace p{n} {{\n{body}}}")
        names.append(f"run_{n}" if is_c else f"p{n}::run_{n}")
    whole = "\n".join([_C_HEAD, *includes, *bodies, _C_MAIN.replace("RUNS", ", ".join(names))])
    command = [
        compiler,
        "-Wall",
        "-Werror",
        "-Wno-parentheses",
        *flags,
        "-",
        "-o",
        folder / "all",
        "-lm",
    ]
    subprocess.run(command, input=whole, text=True, check=True)
    output = subprocess.check_output([folder / "all", *map(_numbers, mazes)], text=True)
    return _read(output, len(mazes))


_JAVA = f"""
import static java.lang.Math.*;
import java.io.*;
import java.util.*;
abstract class Logging {{
  int logged = 0;
  boolean L(int line) {{
    System.out.print("@" + line + " ");
    if (++logged == {MOST_LINES}) throw new StackOverflowError();
    return true;
  }}
  abstract void runOn(int[] given);
}}
public class All {{
  public static void main(String[] mazes) {{
    System.setOut(new PrintStream(new BufferedOutputStream(System.out, 1 << 16)));
    for (int n = 0; n < COUNT; n++)
      for (String maze : mazes) {{
        int[] given = Arrays.stream(maze.split(" ")).mapToInt(Integer::parseInt).toArray();
        try {{ program(n).runOn(given); }} catch (StackOverflowError enough) {{}}
        System.out.println("=");
      }}
    System.out.flush();
  }}
  static Logging program(int n) {{ switch (n) {{ CASES default: return null; }} }}
}}
"""
_JAVA_RUN = """extends Logging {
  void runOn(int[] given) {
    start = new Cell(given[0], given[1]);
    goal = new Cell(given[2], given[3]);
    for (int at = 0; at < ROWS * COLS; at++) maze[at / COLS][at % COLS] = given[4 + at];
    run();
  }"""


def run_java(texts, mazes, folder):
    cases = " ".join(f"case {n}: return new P{n}();" for n in range(len(texts)))
    whole = _JAVA.replace("CASES", cases).replace("COUNT", str(len(texts)))
    for n, text in enumerate(texts):
        body = logging_lines(text).partition("public class Maze {")[2].replace("Maze()", f"P{n}()")
        whole += f"class P{n} {_JAVA_RUN}" + re.sub(r"MAX = [^;]*", f"MAX = {MOST_LINES}", body)
    (folder / "All.java").write_text(whole)
    quick = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"
    compiler = ["javac", *(f"-J{flag}" for flag in quick), "--release", "8", "All.java"]
    subprocess.run(compiler, cwd=folder, check=True)
    command = ["java", *quick, "All", *map(_numbers, mazes)]
    return _read(subprocess.check_output(command, cwd=folder, text=True), len(mazes))
