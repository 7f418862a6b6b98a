"""The page refuses the output of a program that never stops."""

import pytest

from tests.mazes import room
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking.length import refuse_if_endless
from webapp.tutor.checking.outputs import as_text
from webapp.words import InputError

ENDLESS = {
    "lines": "stuck\n" * 240_000,
    "cells": "(0,0)(0,1)" * 125_000,
    "moves": "R L " * 125_000,
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_the_limit_grows_with_the_maze_and_for_all_paths(kind):
    with pytest.raises(InputError, match="too long"):
        refuse_if_endless(ENDLESS[kind], room(15), is_exponential=False)
    refuse_if_endless(ENDLESS[kind], room(15), is_exponential=True)
    refuse_if_endless(ENDLESS[kind], room(200), is_exponential=False)
    with pytest.raises(InputError, match="too long"):
        refuse_if_endless(ENDLESS[kind] * 5, room(15), is_exponential=True)


@pytest.mark.parametrize("name", [name for name in SOLVERS if not SOLVERS[name].is_exponential])
def test_the_whole_log_of_a_right_search_fits_up_to_250_a_side(name):
    maze = room(250)
    refuse_if_endless(as_text(Method(SOLVERS[name]).run(maze), "log"), maze, is_exponential=False)
