"""A listing as a whole program, with its maze, that prints what the lab finds."""

import textwrap

from webapp.maze import write
from webapp.maze.grid import Maze
from webapp.search.conventions import DIRECTIONS, choose
from webapp.search.listing import LANGUAGES, Line, chosen, facts_of, filled, written
from webapp.search.method import Method
from webapp.search.recorder import MAX_EVENTS
from webapp.words import in_english

PROGRAMS = {name: language for name, language in LANGUAGES.items() if language.file}

_MOST_JAVA_CELLS = 64 * 64  # a method has at most 64 KB of code, and an array is built by one
_TO_ASCII = str.maketrans({way.arrow: way.compass for way in DIRECTIONS} | {"×": "*"})


def program(method: Method, maze: Maze, name: str) -> str:
    language = choose({"language": name}, "language", PROGRAMS) or "c"
    facts = facts_of(method, language) | _facts(method, maze)
    head, main = (
        list(chosen(f"parts/{part}", language, facts, facts)) for part in ("head", "main")
    )
    body = [line for line in written(method, language, facts) if "-" not in line.margin]
    if language == "java":
        body = [Line([], textwrap.indent(line.code, "  ")) for line in body]
    with in_english():  # some compilers read a file in the system's own encoding
        blanks = _blanks(method, maze, language)
    return "\n".join(filled([*head, *body, *main], method, language, **blanks)) + "\n"


def _facts(method: Method, maze: Maze) -> set[str]:
    solver = method.solver
    holding = {
        "whole": True,
        "calls": solver.is_exponential,
        "nodes": solver.listing == "frontier",
        "sides": solver.second_container,
        "faulty": solver.fault,
        "weighted": maze.weighted,
        "large": len(maze.cells) > _MOST_JAVA_CELLS,
        "counts-cells": method.conventions.notation.counts_cells,
        "endless": (solver.is_exponential or solver.fault) and method.run(maze).truncated,
    }
    return {name for name in holding if holding[name]}


def _blanks(method: Method, maze: Maze, language: str) -> dict[str, object]:
    notation, comment = method.conventions.notation, "#" if language == "python" else "//"
    plus = f" + {notation.base}" if notation.base else ""
    rules = textwrap.wrap(method.describe().translate(_TO_ASCII), 90)
    return {
        "TITLE": method.title,
        "RULES": f"\n{comment} ".join(rules),
        # A fault may push a cell again and again, as often as the lab lets it.
        "MAX": MAX_EVENTS
        if method.solver.fault
        else f"{len(method.conventions.order)} * ROWS * COLS + 1",
        "ROWS": maze.rows,
        "COLS": maze.cols,
        **dict(
            zip(("START_R", "START_C", "EXIT_R", "EXIT_C"), maze.start + maze.exit, strict=True)
        ),
        "MAZE": _array(maze, language).rstrip(),
        "SHOWN": "c, ROWS - 1 - r" if notation.is_xy else f"r{plus}, c{plus}",
    }


def _array(maze: Maze, language: str) -> str:
    if language != "java":
        return (write.python_array if language == "python" else write.c_array)(maze)
    if len(maze.cells) <= _MOST_JAVA_CELLS:
        return write.java_array(maze).replace("\n", "\n  ")
    rows = ",\n".join(f'      "{row}"' for row in write.matrix_rows(maze))
    return f"int[][] maze = digits(\n{rows});"
