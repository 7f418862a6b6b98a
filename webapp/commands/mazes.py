"""The commands that work on maze files."""

from __future__ import annotations

import argparse
import os
import sys

from webapp.commands.picture import describe
from webapp.maze import files
from webapp.maze.read import Reading, parse_hints, read_file
from webapp.search.report import json_chunks
from webapp.search.solvers import SOLVERS, Method


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    solve = commands.add_parser("solve", help="solve a maze and show the path")
    _add_maze_options(solve)
    solve.add_argument("--solver", metavar="NAME", help=f"{', '.join(SOLVERS)} (default: dfs)")
    solve.add_argument("--json", action="store_true", help="print the result as JSON")
    solve.add_argument("--events", action="store_true", help="JSON, with every push, pop and mark")
    solve.add_argument("--exit-first", action="store_true", help="print paths from the exit back")
    solve.set_defaults(run=_solve)


def _add_maze_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="the maze, or - for standard input")
    command.add_argument("--start", metavar="R,C", help="the start's row and column, from 0")
    command.add_argument("--exit", metavar="R,C", help="the exit's row and column, from 0")
    command.add_argument("--wall", metavar="SYMBOL", help="the symbol that stands for wall")
    command.add_argument("--order", help="the order in which directions are tried (default: RDLU)")


def _bytes(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else open(name, "rb") as file:
        return file.read(files.MAX_BYTES + 1)


def _read(options: argparse.Namespace) -> Reading:
    return read_file(_bytes(options.file), parse_hints(options.wall, options.start, options.exit))


def _solve(options: argparse.Namespace) -> None:
    method, reading = Method.parse(vars(options)), _read(options)
    trace = method.run(reading.maze)
    if options.json or options.events:
        sys.stdout.writelines(json_chunks(method, trace, reading.read_as, options.events))
        return
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(reading.read_as, *describe(method, trace, colour, options.exit_first), sep="\n")
