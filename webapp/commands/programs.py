"""The commands that run a user's own program, on the user's own machine."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from importlib import import_module

from webapp.commands.mazes import add_conventions


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    test = commands.add_parser(
        "test",
        help="run your program on many mazes, and name its fault",
        usage="%(prog)s [options] (SOURCE... | -- COMMAND...)",
        description="The program reads a line of rows and columns, and then the maze, from its "
        "standard input. If the maze is an array in its source, others are swapped into a copy.",
    )
    test.add_argument("sources", metavar="SOURCE", nargs="*", help="in C, C++, Java or Python")
    test.add_argument("--solver", metavar="NAME", help="what the program should be (default: any)")
    add_conventions(test)
    _add_shared(test, "for each maze (default: 3)", 3)
    test.set_defaults(run=_lazily("testing"), needs_path=False)

    watch = commands.add_parser("watch", help="play your program's own stack or queue")
    watch.add_argument("sources", metavar="SOURCE", nargs="+", help="in C, C++, Java or Python")
    watch.add_argument("--stdin", metavar="FILE", help="the program's input, or - for this one's")
    watch.add_argument("--maze", metavar="NAME", help="the variable that holds the maze")
    watch.add_argument("--container", metavar="NAME", help="the stack, queue or recursive function")
    watch.add_argument("--size", metavar="ROWSxCOLS", help="of a maze inside a larger array")
    watch.add_argument("--start", metavar="R,C", help="as the program indexes its maze")
    watch.add_argument("--exit", metavar="R,C", help="as the program indexes its maze")
    watch.add_argument(
        "--log", metavar="FILE", help="play these printed pushes and pops; SOURCE is then the maze"
    )
    watch.add_argument("--wall", metavar="SYMBOL", help="with --log: the symbol that is wall")
    watch.add_argument("--save", metavar="FILE", help="the run's file (default: SOURCE.run.json)")
    _add_shared(watch, "after which the run is cut short (default: 20)", 20)
    watch.set_defaults(run=_lazily("watching"))


def _add_shared(command: argparse.ArgumentParser, seconds: str, usual: float) -> None:
    command.add_argument("--seconds", metavar="N", type=_seconds, default=usual, help=seconds)
    command.add_argument("--site", metavar="ADDRESS", help="the Mazetrace site to show it on")
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def _seconds(text: str) -> float:
    if not 0 < (seconds := float(text)) <= 600:
        raise argparse.ArgumentTypeError("give a number above 0, up to 600")
    return seconds


def _lazily(module: str) -> Callable[[argparse.Namespace], object]:
    return lambda options: import_module(f"webapp.commands.{module}").run(options)
