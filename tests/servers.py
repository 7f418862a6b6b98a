"""Real server processes on loopback, for the browser tests and the benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from functools import cache

import psutil
from flask.testing import FlaskClient

from webapp.app import create_app
from webapp.server import new_pool
from webapp.settings import Settings

SITE_SETTINGS = "DATABASE_URL", "DATABASE_CONNECTIONS", "MAZETRACE_DATA_DIR", "WEB_CONCURRENCY"


class WholeReplies(FlaskClient):
    def open(self, *arguments, **named):
        """Read to the end and closed, as a server does."""
        return super().open(*arguments, **named | {"buffered": True})


@cache
def pool():
    return new_pool()


def new_app(**settings):
    """An app in this process, with a real pool."""
    app = create_app(Settings(secret_key="test", **settings), pool())
    app.test_client_class = WholeReplies
    return app


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, command=None, port=None, **environment):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if k not in SITE_SETTINGS}
        own = {"PORT": str(self.port), **environment}
        if not command:  # the default place is the developer's own site
            own = {"MAZETRACE_DATA_DIR": str(folder / "mazetrace")} | own
        usual = [sys.executable, "-m", "webapp", "--port", str(self.port), *arguments]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command or usual,
                env=inherited | own,
                cwd=folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._wait()

    def _wait(self):
        for _ in range(400):
            with suppress(OSError), urllib.request.urlopen(self.url, timeout=10):
                return
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.05)
        raise TimeoutError(self.log.read_text())

    def processes(self):
        first = psutil.Process(self.process.pid)
        return [first, *first.children(recursive=True)]

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class PeakMemory:
    """Of a server's processes together, as their PSS, looked at every so many seconds."""

    def __init__(self, server, every=0.05):
        self.server, self.every, self.megabytes = server, every, 0
        self._is_over, self._watcher = threading.Event(), threading.Thread(target=self._watch)

    def _watch(self):
        while not self._is_over.wait(self.every):
            self.megabytes = max(self.megabytes, sum(map(_pss, self.server.processes())) / 2**20)

    def __enter__(self):
        self._watcher.start()
        return self

    def __exit__(self, *_):
        self._is_over.set()
        self._watcher.join()


def _pss(process):
    with suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0
