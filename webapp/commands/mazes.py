"""The commands that work on maze files."""

from __future__ import annotations

import argparse
import os
import sys

from webapp.commands.picture import describe
from webapp.maze import files
from webapp.maze.generate import GENERATORS, Recipe
from webapp.maze.read import Reading, parse_hints, read_file
from webapp.maze.write import FORMATS
from webapp.search.conventions import PRESETS
from webapp.search.method import Method
from webapp.search.notation import NOTATIONS
from webapp.search.ranking import HEURISTICS, TIES
from webapp.search.solvers import SOLVERS
from webapp.words import InputError


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    solve = commands.add_parser("solve", help="solve a maze and show the path")
    _add_maze_options(solve)
    solve.add_argument("--solver", metavar="NAME", help=f"{', '.join(SOLVERS)} (default: dfs)")
    solve.add_argument("--json", action="store_true", help="print the result as JSON")
    solve.add_argument("--events", action="store_true", help="JSON, with every push, pop and mark")
    solve.add_argument("--exit-first", action="store_true", help="print paths from the exit back")
    solve.add_argument("--table", action="store_true", help="print the trace as a CSV table")
    solve.add_argument(
        "--storage", metavar="NAME", help="for --table or --program: array, ring or heap"
    )
    solve.add_argument("--capacity", metavar="N", help="of a ring (default: 8)")
    solve.add_argument(
        "--program",
        metavar="LANGUAGE",
        help="print the solver as a program: python, c, cpp or java",
    )
    solve.set_defaults(run=_solve)

    check = commands.add_parser("check", help="judge a program's output, and name its fault")
    _add_maze_options(check)
    check.add_argument("answer", metavar="ANSWER", help="the output, or - for standard input")
    check.add_argument("--solver", metavar="NAME", help="what the program should be (default: any)")
    check.add_argument(
        "--lines", metavar="FIRST-LAST", help="the part of ANSWER that is the answer"
    )
    check.add_argument(
        "--also",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "ANSWER"),
        help='the same program on a test maze, to find why it said "no path"',
    )
    check.add_argument("--json", action="store_true", help="print the verdict as JSON")
    check.set_defaults(run=_check)

    count = commands.add_parser("count", help="count the paths without listing them")
    _add_maze_options(count)
    count.set_defaults(run=_count)

    generate = commands.add_parser("generate", help="make a maze from a seed")
    generate.add_argument("gen", metavar="KIND", help=", ".join(GENERATORS))
    generate.add_argument("--size", metavar="ROWSxCOLS", required=True)
    generate.add_argument("--seed", metavar="TEXT", required=True)
    generate.add_argument(
        "--loops", metavar="PERCENT", help="braid: dead ends opened (default: 50)"
    )
    generate.add_argument("--density", metavar="PERCENT", help="scatter: walls (default: 30)")
    generate.add_argument(
        "--no-route", dest="route", action="store_const", const="no", help="wall the exit in"
    )
    generate.add_argument("--format", choices=FORMATS, default="native")
    generate.set_defaults(run=_generate)


def _add_maze_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="the maze, or - for standard input")
    add_conventions(command)


def add_conventions(command: argparse.ArgumentParser) -> None:
    command.add_argument("--start", metavar="R,C", help="the start's row and column, from 0")
    command.add_argument("--exit", metavar="R,C", help="the exit's row and column, from 0")
    command.add_argument("--wall", metavar="SYMBOL", help="the symbol that stands for wall")
    command.add_argument("--reading", metavar="N", help="which maze, if the file could be several")
    command.add_argument("--order", help="the order in which directions are tried (default: RDLU)")
    command.add_argument("--mark", metavar="push|pop", help="when bfs and dfs-frontier mark a cell")
    command.add_argument("--stop", metavar="push|pop", help="when they stop at the exit")
    command.add_argument(
        "--heuristic",
        metavar="NAME",
        help=f"{', '.join(HEURISTICS)} (default: manhattan, or chebyshev with eight directions)",
    )
    command.add_argument(
        "--weight", metavar="W", help="of the heuristic, from 0 to 10 (default: 1)"
    )
    command.add_argument(
        "--ties", metavar="|".join(TIES), help="which of equal keys leaves (default: first)"
    )
    command.add_argument("--preset", metavar="NAME", help=f"a textbook: {', '.join(PRESETS)}")
    command.add_argument("--notation", metavar="NAME", help=f"for --table: {', '.join(NOTATIONS)}")


def bytes_of(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else open(name, "rb") as file:
        return file.read(files.MAX_BYTES + 1)


def _read(options: argparse.Namespace) -> Reading:
    hints = parse_hints(options.wall, options.start, options.exit, options.reading)
    return read_file(bytes_of(options.file), hints)


def _solve(options: argparse.Namespace) -> None:
    method, reading = Method.parse(vars(options)), _read(options)
    maze = reading.maze
    if options.json or options.events:
        from webapp.search.report import json_chunks

        sys.stdout.writelines(
            json_chunks(method, method.run(maze), reading.read_as, options.events)
        )
        return
    if options.table:
        from webapp.search import table
        from webapp.search.storage import Storage

        print(table.as_csv(method, maze, Storage.parse(vars(options))), end="")
        return
    if options.program:
        from webapp.search.program import program
        from webapp.search.storage import Storage

        print(program(Storage.parse(vars(options)).listed(method), maze, options.program), end="")
        return
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(
        reading.read_as, *describe(method, method.run(maze), colour, options.exit_first), sep="\n"
    )


def _check(options: argparse.Namespace) -> None:
    import json

    from webapp.commands.diagnosis import ask, explain
    from webapp.tutor.checking.check import check
    from webapp.tutor.checking.scope import Scope
    from webapp.tutor.checking.verdict import Doubt

    if options.file == options.answer == "-":
        raise InputError("Only one of FILE and ANSWER can be standard input.")
    method, reading = Method.parse(vars(options)), _read(options)
    scope = Scope.parse(vars(options), reading.guessed)
    further = [(read_file(bytes_of(maze)).maze, _text(answer)) for maze, answer in options.also]
    try:
        verdict = check(reading.maze, method, _text(options.answer), scope, further)
    except Doubt as doubt:
        raise InputError(ask(doubt)) from doubt
    if options.json:
        print(json.dumps(verdict.as_json()))
    else:
        print(*explain(verdict, reading), sep="\n")


def _text(name: str) -> str:
    return files.to_text(bytes_of(name))


def _count(options: argparse.Namespace) -> None:
    from webapp.search.counting import count_paths, in_full

    print(in_full(count_paths(_read(options).maze, Method.parse(vars(options)).conventions)))


def _generate(options: argparse.Namespace) -> None:
    print(FORMATS[options.format].write(Recipe.parse(vars(options)).make()), end="")
