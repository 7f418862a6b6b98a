"""What it takes to call an answer right or wrong, when the checker was told little."""

import json
import random
from itertools import pairwise

import networkx as nx
import pytest

from tests.mazes import LOOPS, graph, maze_of
from tests.tutor import buggy
from tests.tutor.test_wrapped_answers import depth_first, random_maze
from webapp.maze import write
from webapp.maze.grid import Maze
from webapp.maze.read import read_text
from webapp.search.method import Method
from webapp.tutor.checking import explanation
from webapp.tutor.checking.check import check
from webapp.tutor.checking.scope import Scope
from webapp.tutor.checking.verdict import Doubt
from webapp.words import InputError

MAZE = "S...\n.##.\n...#\n#..E"
PATH = "(0,0) (1,0) (2,0) (2,1) (2,2) (3,2) (3,3)"
VISITS = ["(0,0)", "(0,1)", "(0,2)", "(0,3)", "(1,3)", *PATH.split()[1:]]
EIGHT = "N,NE,E,SE,S,SW,W,NW"
KING = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def judge(text, maze=MAZE, **options):
    reading = read_text(maze)
    return check(reading.maze, Method.parse(options), text, Scope.parse(options, reading.guessed))


def listed(paths):
    return "\n".join(" ".join(f"({r},{c})" for r, c in path) for path in paths)


def test_the_solver_and_the_directions_are_open_until_they_are_chosen():
    shortest, diagonal = "(0,0) (1,0) (2,0) (2,1)", "(0,0) (1,1) (2,1)"
    room = "S..\n...\n.E."
    assert judge("(0,0) (0,1) (1,1) (2,1)", room).as_json()["solver"] == "bfs"
    assert judge(diagonal, room).as_json()["directions"] == 8
    assert judge(diagonal, room, order="RDLU").verdict == "wrong"
    assert judge(shortest, room, solver="all-paths").verdict == "wrong"


def test_depth_first_search_is_right_in_any_order_of_eight_directions():
    for seed in range(60):
        dice = random.Random(seed)
        maze = random_maze(dice)
        text = listed(depth_first(maze, dice.sample(KING, 8))[-1:])
        assert check(maze, Method.parse({"order": EIGHT}), text).verdict != "wrong", seed


def test_a_legal_path_that_no_order_of_eight_gives_is_not_depth_first():
    wavering = "(0,0) (0,1) (1,1) (1,2) (2,2)"  # right before down, and then down before right
    assert judge(wavering, "S..\n...\n..E", solver="dfs", order=EIGHT).verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("6", "correct"),
        ("Shortest distance: 7", "correct"),
        ("最短路径为 6", "correct"),
        ("Path length: 9", "wrong"),
        (f"{PATH}\nPath length: 6", "correct"),
        (f"{PATH}\nPath length: 9", "wrong"),
        (f"{PATH}\nCells visited: 9\nWrong turns: 3\nTime: 12 ms", "correct"),
        (f"{PATH}\nSteps: 14", "correct"),  # which may count the search's
        (f"{PATH}\nSteps: 3", "wrong"),
    ],
)
def test_a_length_is_an_answer_and_beside_a_path_is_checked(text, verdict):
    assert judge(text, solver="bfs").verdict == verdict


def test_a_length_is_no_answer_where_a_path_is_asked_for():
    with pytest.raises(InputError, match="must include the path"):
        check(maze_of(MAZE), Method(), "Path length: 6", Scope(needs_path=True))


def test_an_answer_corrects_ends_that_were_only_guessed():
    text, walls = "(0,0) (1,0) (2,0) (2,1) (3,1)", MAZE.replace("S", ".").replace("E", ".")
    found = judge(text, walls).as_json()
    assert (found["verdict"] != "wrong", found["exit"]) == (True, [3, 1])
    assert judge(text).verdict == "wrong"
    with pytest.raises(InputError, match="give its start and exit"):
        judge(" ".join(VISITS[:5]), walls)  # or it gave up at a dead end


def test_a_stack_overflow_shows_a_missing_mark_and_another_crash_nothing():
    trace = 'Exception in thread "main" java.lang.StackOverflowError\n\tat Maze.go(Maze.java:12)'
    assert judge(trace).causes == ["no-visited-mark"]
    with pytest.raises(InputError):
        judge("Segmentation fault (core dumped)")


def test_a_log_may_stop_on_seeing_the_exit():
    log = "enqueue (0,0)\ndequeue (0,0)\nenqueue (0,1)\ndequeue (0,1)\nFound!"
    assert judge(log, "S.E", solver="bfs").verdict == "variant"


def test_visits_are_read_across_the_lines_between_them():
    text = "".join(f"visiting {cell}\nwall at (1,1)\n" for cell in VISITS[:-1]) + "found at (3,3)"
    assert judge(text).verdict == "correct"


def test_tries_outside_the_maze_are_not_taken_for_the_path():
    tries = ["(0,0)", "(-1,0)", "(0,1)", "(-1,1)", "(0,2)"]
    with pytest.raises(Doubt):
        judge("".join(f"Trying {cell}\n" for cell in tries), "S.E\n###")


@pytest.mark.parametrize(
    "cells",
    [
        "(0,0) (0,1) (1,0) (0,2) (1,1) (0,0) (2,0) (1,1) (0,3) (2,1) (3,0) (2,2) (3,2) (3,3)",
        "(0,0) (0,1) (0,2) (0,3) (1,0) (1,3) (2,0) (2,1) (2,2) (3,1) (3,2) (3,3)",
    ],
    ids=["tries", "open cells"],
)
def test_a_list_that_keeps_jumping_is_wrong_only_if_it_is_called_a_path(cells):
    with pytest.raises(Doubt):
        judge(cells)
    assert judge(f"Path: {cells}").verdict == "wrong"


def test_a_saved_output_may_have_a_terminals_colours(run):
    coloured = " ".join(f"\x1b[31m{cell}\x1b[0m" for cell in PATH.split())
    assert (
        json.loads(run("check", MAZE.encode(), coloured.encode(), "--json")[1])["verdict"]
        == "correct"
    )


def test_a_bare_column_of_visits_is_blamed_only_once_it_is_called_the_answer():
    column = "\n".join(VISITS)
    with pytest.raises(Doubt):
        judge(column)
    for verdict in judge(column, lines="1-11"), judge(f"Path:\n{column}"):
        assert verdict.causes == ["dead-ends-in-path"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(cell.strip("()").replace(",", ":") for cell in PATH.split()),
        "[2][1][1][1]\n[2][0][0][1]\n[2][2][2][0]\n[0][1][2][2]",
        "+       \n+ ▉▉  \n+ + + ▉\n▉  + + ",
    ],
)
def test_colons_boxes_and_wide_walls(text):
    assert judge(text).answer.found == judge(PATH).answer.found


def test_a_fault_of_all_paths_is_found_though_its_first_path_is_right():
    verdict = judge(buggy.pushing_in_loop_program(maze_of(LOOPS)), LOOPS)
    assert (verdict.verdict, verdict.causes) == ("wrong", ["exit-never-popped"])


def test_a_list_with_a_path_past_the_exit_is_not_passed_for_its_other_paths():
    with pytest.raises(Doubt):
        judge("DDRR\nDDRRUD\nDRDR\nRRDD", "S..\n...\n..E")


def test_only_right_and_down_is_a_variant_until_the_directions_are_chosen():
    room = "S..\n...\n..E"
    paths = nx.all_simple_paths(graph(maze_of(room)), (0, 0), (2, 2))
    text = listed(path for path in paths if all(a < b for a, b in pairwise(path)))
    verdict = judge(text, room, solver="all-paths")
    assert verdict.verdict == "variant"
    assert "there are 12" in next(explanation.findings(verdict))
    assert judge(text, room, solver="all-paths", order="RDLU").verdict == "wrong"


OTHER = "(0,0) (1,0) (2,0) (2,1) (3,1) (3,2) (3,3)"
ROOM, LONG = "S..\n...\nE..", "(0,0) (0,1) (1,1) (2,1) (2,0)"


def test_homework_takes_one_path_however_often_it_is_shown():
    def grade(text):
        return check(maze_of(MAZE), Method(), text, Scope(needs_path=True)).verdict

    assert grade(f"{PATH}\nDDRRDR") == "correct"
    for guesses in f"{PATH}\n{OTHER}", f"Maybe: {OTHER}\nPath: {PATH}":
        with pytest.raises(InputError, match="Give only one"):
            grade(guesses)


def test_a_second_solver_spoils_nothing_but_a_right_try_excuses_nothing():
    short = "(0,0) (1,0) (2,0)"
    for text in f"DFS path: {LONG}\nBFS: {short}", f"BFS path: {short}\nDFS path: {LONG}":
        assert judge(text, ROOM, solver="bfs").verdict == "correct"
    with pytest.raises(Doubt):
        judge(f"Trying: {short}\nFinal path: {LONG}", ROOM, solver="bfs")


def test_no_path_after_a_path_takes_it_back_unless_it_is_about_another_run():
    assert judge(f"{PATH}\n\nNo path found.").verdict == "wrong"
    assert judge(f"Maze 1:\n{PATH}\nMaze 2:\nNo path found.").verdict == "correct"
    with pytest.raises(Doubt):
        judge(f"{PATH}\nDone.\nNo path found.")
    with pytest.raises(Doubt):
        judge(f"{PATH}\n{OTHER}\nNo path found.", solver="all-paths")


@pytest.mark.parametrize("words", ["No stack overflow.", "// see stackoverflow.com"])
def test_talk_of_an_overflow_is_none(words):
    assert judge(f"{words}\n{PATH}").verdict == "correct"


def test_a_right_length_does_not_excuse_a_broken_path():
    assert judge("Path:\n(0,0) (2,0)\n(2,2) (3,3)\nPath length: 6").verdict == "wrong"


def test_a_drawn_path_that_fills_most_of_a_room():
    rows = [
        "oooooo#..",
        ".#oooo..#",
        "ooo.#oo#.",
        "o" * 9,
        ".##oooooo",
        "oooo.oooo",
        "oooo#o##o",
        "...ooo..o",
    ]
    maze = "S" + "\n".join(rows).replace("o", ".")[1:-1] + "E"
    assert judge("Path:\n" + "\n".join(rows), maze).verdict != "wrong"


def test_a_picture_with_no_marks_where_the_start_is_the_exit():
    maze = Maze(4, 4, bytes([0] * 6 + [1, 0, 0, 0, 1] + [0] * 5), (1, 2), (1, 2))
    assert check(maze, Method(), "(1,2)\n\n####\n######\n").verdict == "correct"


def test_the_command_checks_the_lines_that_are_chosen(run):
    answer = f"Path: {PATH}\nPath: (0,0) (0,1) (1,1) (2,1) (2,2) (3,2) (3,3)\n"
    command = "check", MAZE.encode(), answer.encode(), "--json"
    status, _out, error = run(*command)
    assert (status, "--lines" in error) == (2, True)
    for lines, verdict in ("1", "correct"), ("2-2", "wrong"):
        assert json.loads(run(*command, "--lines", lines)[1])["verdict"] == verdict


def test_the_command_names_a_fault_from_its_test_mazes(run):
    command = ["check", MAZE.encode(), b"no path", "--json"]
    assert json.loads(run(*command)[1])["causes"] == []
    for probe in explanation.probes(judge("no path")):
        printed = buggy.stack_program(probe, "stops-at-dead-end")
        command += ["--also", write.native(probe).encode(), printed.encode()]
    assert json.loads(run(*command)[1])["causes"] == ["stops-at-dead-end"]
