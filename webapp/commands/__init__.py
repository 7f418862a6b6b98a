"""The `mazetrace` command. Each subcommand imports what it needs, so that start-up stays quick."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from webapp.commands import mazes, programs, site
from webapp.maze import files
from webapp.maze.read import Ambiguity
from webapp.words import InputError


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="mazetrace",
        description="Stacks, queues and recursion, taught with mazes. With no command, it serves.",
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    site.add_commands(commands)
    mazes.add_commands(commands)
    programs.add_commands(commands)
    top.set_defaults(decode=files.to_text)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    return execute(parser(), words)


def execute(top: argparse.ArgumentParser, words: list[str]) -> int:
    """After `test` or `lab`, whatever follows `--` is the command that runs the program."""
    has_program = "--" in words and words[0] in ("test", "lab")
    end = words.index("--") if has_program else len(words)
    options = top.parse_args(words[:end])
    options.invocation = words[end + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would otherwise refuse arrows
    try:
        status = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        print(f"mazetrace: {_explain(error)}", file=sys.stderr)
        return 2
    return status or 0


def _explain(error: Exception) -> str:
    if isinstance(error, Ambiguity):
        example = {"reading": "NUMBER", "wall": "SYMBOL"}.get(error.option, "ROW,COLUMN")
        return f"{error} Answer with --{error.option} {example}."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
