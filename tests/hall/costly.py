"""The costliest requests that the limits allow, and some just past them: (status, path, body)."""

import base64
import io
import zlib
from functools import cache
from itertools import islice
from urllib.parse import urlencode

from PIL import Image
from werkzeug.test import encode_multipart

from tests.crowd import Multipart
from tests.maze.test_read import zip_bomb
from tests.mazes import room
from tests.programs.runs import run_file
from webapp.maze import write
from webapp.maze.grid import show
from webapp.tutor.checking import length
from webapp.tutor.programs import watched
from webapp.web.links import Source


def blank_png(side):
    data = io.BytesIO()
    Image.new("1", (side, side), 1).save(data, "PNG")
    return data.getvalue()


def deepest_png(side):
    """Of the most pixels allowed, and with the most bytes to each."""
    data, cells = io.BytesIO(), Image.new("RGBA", (1024, 1024), "white")
    cells.putpixel((5, 5), (0, 0, 0, 255))
    cells.resize((side, side), Image.Resampling.NEAREST).save(data, "PNG")
    return data.getvalue()


def snake():
    for row in range(1024):
        yield from ((row, col) for col in range(1024)[:: -1 if row % 2 else 1])


def check(answer, maze="S.E", **options):
    """As the page sends it."""
    return Multipart(*encode_multipart({"text": maze, "answer": answer, **options}))


def longest_run():
    events = [[0, "push", 0, at % 2] for at in range(watched.MOST_EVENTS)]
    sources = [{"name": "A.java", "text": "/* " * 8000}]
    return watched.query_of(watched.read(run_file(events=events, sources=sources)))


@cache
def allowed():
    largest, text = Source.of(room(1024)).query, write.native(room(1024))
    path = " ".join(map(show, islice(snake(), 740_000)))
    log = "".join(f"push {show(cell)}\n" for cell in islice(snake(), length.MOST_LINES))
    return [
        (200, "/lab/run", largest(solver="dijkstra", preset="horowitz")),
        (
            200,
            "/lab/run",
            "v=1&gen=wilson&size=1024x1024&seed=a&route=no&solver=footprint&preset=horowitz",
        ),
        (200, "/lab/run", Source.of(room(8)).query(solver="all-paths", order="LURD")),
        (200, "/lab/run", Source.of(room(8)).query(solver="dijkstra", fault="no-visited-mark")),
        (200, "/lab/run", Source.of(room(40)).query(solver="iddfs", preset="horowitz")),
        (200, "/lab/count", Source.of(room(14)).query()),
        (200, "/api/solve?solver=dijkstra", text),
        (200, "/worksheets/key?size=15x15&seed=a&count=400&rows=60&solver=all-paths", None),
        (200, "/check", check(path, text, solver="dfs")),
        (200, "/check", check(log, text, solver="astar")),
        (200, "/api/solve?solver=bfs", deepest_png(4096)),
        (200, "/export/trace.json", urlencode({"link": largest(solver="bfs")})),
        (200, "/check/pack.zip?size=31x31&count=20&solver=all-paths", None),
        (200, "/practice/move", largest(solver="bfs", done=19_999, hint="")),
        (200, "/watch/run", longest_run()),
        (200, "/api/solve?solver=dfs-frontier&preset=horowitz&mark=pop", text),
    ]


@cache
def past_the_limits():
    endless = base64.urlsafe_b64encode(zlib.compress(bytes(900_000_000 // 4), 9)).decode()
    return [
        (413, "/api/solve", bytes(8_460_000)),
        (400, "/api/solve", b"." * 8_000_000),
        (400, "/api/solve", b"[]" * 4_000_000),
        (400, "/api/solve", b"#" * 2_000_000 + b"\n# #" * 4000),
        (400, "/api/solve", b"0," * 4_000_000),
        (400, "/api/solve", b"+-" * 2_000_000 + b"+" + b"\n|\n+" * 2000),
        (
            400,
            "/api/solve",
            b"f(x)\ng(x)\na,b=" + b" " * 30_000 + b"\n// wall" + b" " * 30_000 + b"ab",
        ),
        (400, "/api/solve", zip_bomb()),
        (400, "/api/solve", blank_png(13_000)),
        (400, "/api/solve", blank_png(4100)),
        (400, "/check", urlencode({"text": "S.E", "answer": "push " * 1_460_000})),
        (400, "/check", urlencode({"text": "S.E", "answer": "1" * 7_000_000})),
        (
            400,
            "/check",
            urlencode({"text": write.native(room(1024)), "answer": ("." * 1024 + "x\n") * 6000}),
        ),
        (400, "/check", check("Nothing here is a cell of any maze at all.\n" * 180_000)),
        (400, "/check", check("push (0,1)\npush (0,0)\n" * 340_000)),
        (400, "/check", check("(0,0)(0,1)" * 370_000)),
        (400, "/check", check("RL" * 3_500_000, write.native(room(1024)))),
        (400, "/lab/run", f"v=1&maze={endless}"),
        (400, "/lab/run", "v=1&gen=prim&size=1025x5&seed=a"),
        (400, "/check", urlencode({"text": "S.E", "answer": "\n" * 2_000_000})),
        (413, "/lab/run", "a&" * 4_000_000),
        (400, "/worksheets/key?size=5x5&count=401&rows=5", None),
        (400, "/export/table", urlencode({"link": Source.of(room(1024)).query(solver="dijkstra")})),
    ]
