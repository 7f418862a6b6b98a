"""A maze as the editor's form fields (static/js/maze.js)."""

from webapp.fields import Form
from webapp.maze import code
from webapp.maze.grid import Maze, parse_cell, parse_size


def from_fields(form: Form) -> Maze:
    rows, cols = parse_size(form.get("size", ""))
    start, end = parse_cell(form.get("start", "")), parse_cell(form.get("exit", ""))
    return Maze(rows, cols, code.from_digits(form.get("cells", "")), start, end)


def to_fields(maze: Maze) -> dict[str, str]:
    return {
        "size": f"{maze.rows}x{maze.cols}",
        "cells": code.to_digits(maze.cells),
        "start": "{},{}".format(*maze.start),
        "exit": "{},{}".format(*maze.exit),
    }
