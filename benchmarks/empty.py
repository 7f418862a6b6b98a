"""An empty Flask route on Granian's own WSGI interface: python -m benchmarks.empty PORT"""

import sys

from flask import Flask
from granian import Granian
from granian.constants import Interfaces

from webapp.server import host


def empty_app() -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/", "empty", lambda: "")
    return app


if __name__ == "__main__":
    server = Granian(
        "empty",
        port=int(sys.argv[1]),
        interface=Interfaces.WSGI,
        workers=host.workers(),
        blocking_threads=4,
    )
    server.serve(target_loader=empty_app, wrap_loader=False)
