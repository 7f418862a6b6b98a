"""An empty Flask route on Mazetrace's own server settings: python -m benchmarks.empty PORT"""

import sys

from flask import Flask

from webapp.server import granian_for
from webapp.settings import Settings


def empty_app() -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/", "empty", lambda: "")
    return app


if __name__ == "__main__":
    granian_for(Settings(port=int(sys.argv[1]))).serve(target_loader=empty_app, wrap_loader=False)
