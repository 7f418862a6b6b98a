import json
import socket
import subprocess
import sys

from tests.mazes import LOOPS, NO_ROUTE


def test_solve_draws_the_maze_and_gives_the_path(run):
    status, out, _ = run("solve", b"S.\n.#\nE#")
    assert status == 0
    assert "S x\n↓ #\nE #" in out
    assert "Path, 2 steps: (0,0) ↓ (1,0) ↓ (2,0)" in out


def test_exit_first_turns_the_directions_round(run):
    assert "(2,0) ↑ (1,0) ↑ (0,0)" in run("solve", b"S.\n.#\nE#", "--exit-first")[1]


def test_no_route_is_an_answer(run):
    status, out, _ = run("solve", NO_ROUTE.encode())
    assert status == 0
    assert "no route" in out


def test_the_api_returns_what_the_command_prints(run, client):
    _, out, _ = run(
        "solve", LOOPS.encode(), "--solver", "bfs", "--order", "urdl", "--json", "--events"
    )
    reply = client.post("/api/solve?solver=bfs&order=urdl&events=1", data=LOOPS)
    assert reply.json == json.loads(out)
    assert reply.json["steps"] == 6


def test_unusable_input_exits_2_with_the_cause(run):
    assert run("solve", b"S..\n.E\n...") == (
        2,
        "",
        "mazetrace: Line 2 is 2 cells long, but line 1 is 3.\n",
    )
    assert run("solve", "missing.txt")[0] == 2


def test_a_question_names_the_option_that_answers_it(run):
    assert "Answer with --wall" in run("solve", b"S10\n00E")[2]


def test_solve_reads_standard_input_without_loading_the_web_app():
    script = "import sys; from webapp.commands import main; main(['solve', '-', '--json']); assert 'flask' not in sys.modules"
    out = subprocess.check_output([sys.executable, "-c", script], input=LOOPS, text=True)
    assert json.loads(out)["exit"] == [4, 4]


def test_serving_on_a_port_in_use_says_so(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = run("--port", taken.getsockname()[1])
    assert status == 2
    assert "Choose another" in error
