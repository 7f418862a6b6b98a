"""The costliest requests that the limits allow, and some just past them: (status, path, body)."""

import base64
import io
import zlib
from functools import cache
from urllib.parse import urlencode

from PIL import Image

from tests.maze.test_read import zip_bomb
from tests.mazes import room
from webapp.maze import write
from webapp.web.links import Source


def blank_png(side):
    data = io.BytesIO()
    Image.new("1", (side, side), 1).save(data, "PNG")
    return data.getvalue()


@cache
def allowed():
    largest, text = Source.of(room(1024)).query, write.native(room(1024))
    snake = " ".join(f"({r},{c})" for r in range(300) for c in range(1024))
    return [
        (200, "/lab/run", largest(solver="dijkstra", preset="horowitz")),
        (
            200,
            "/lab/run",
            "v=1&gen=wilson&size=1024x1024&seed=a&route=no&solver=footprint&preset=horowitz",
        ),
        (200, "/lab/run", Source.of(room(8)).query(solver="all-paths", order="LURD")),
        (200, "/lab/run", Source.of(room(8)).query(solver="dijkstra", fault="no-visited-mark")),
        (200, "/lab/count", Source.of(room(14)).query()),
        (200, "/api/solve?solver=dijkstra", text),
        (200, "/worksheets/key?size=15x15&seed=a&count=400&rows=60&solver=all-paths", None),
        (200, "/check", urlencode({"text": text, "answer": snake, "solver": "dfs"})),
        (200, "/check/pack.zip?size=31x31&count=20&solver=all-paths", None),
        (200, "/practice/move", largest(solver="bfs", done=19_999, hint="")),
    ]


@cache
def past_the_limits():
    endless = base64.urlsafe_b64encode(zlib.compress(bytes(900_000_000 // 4), 9)).decode()
    return [
        (413, "/api/solve", bytes(8_500_000)),
        (400, "/api/solve", b"." * 8_000_000),
        (400, "/api/solve", b"[]" * 4_000_000),
        (400, "/api/solve", b"#" * 2_000_000 + b"\n# #" * 4000),
        (400, "/api/solve", b"0," * 4_000_000),
        (400, "/api/solve", b"+-" * 2_000_000 + b"+" + b"\n|\n+" * 2000),
        (400, "/api/solve", zip_bomb()),
        (400, "/api/solve", blank_png(13_000)),
        (400, "/api/solve", blank_png(4100)),
        (400, "/check", urlencode({"text": "S.E", "answer": "push " * 1_500_000})),
        (400, "/check", urlencode({"text": "S.E", "answer": "1" * 7_000_000})),
        (
            400,
            "/check",
            urlencode({"text": write.native(room(1024)), "answer": ("." * 1024 + "x\n") * 6000}),
        ),
        (400, "/lab/run", f"v=1&maze={endless}"),
        (400, "/lab/run", "v=1&gen=prim&size=1025x5&seed=a"),
        (400, "/check", urlencode({"text": "S.E", "answer": "\n" * 2_000_000})),
        (400, "/worksheets/key?size=5x5&count=401&rows=5", None),
        (400, "/export/table", urlencode({"link": Source.of(room(1024)).query(solver="bfs")})),
    ]
