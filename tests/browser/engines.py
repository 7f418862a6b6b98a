"""Three browser engines behind the same four actions. Playwright drives only its own Firefox and WebKit."""

import json
import os
import signal
import subprocess
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import websocket

from tests.servers import free_port

CONTROL = "\ue009"


def eventually(attempt, seconds=30):
    """The first true result. Until its time is up, an error only means not yet."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := attempt():
                return result
            assert time.monotonic() < deadline, "it never happened"
        except OSError:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.05)


@contextmanager
def running(folder, *command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"HOME": str(folder)}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Chromium:
    def __init__(self, page):
        self.goto, self.evaluate, self.click = page.goto, page.evaluate, page.mouse.click
        self.control = lambda key: page.keyboard.press(f"Control+{key}")


class _ByWebDriver:
    """Both of its protocols take the same actions."""

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def control(self, key):
        steps = [{"type": "keyDown", "value": value} for value in (CONTROL, key)]
        steps += [{"type": "keyUp", "value": value} for value in (key, CONTROL)]
        self.perform([{"type": "key", "id": "keyboard", "actions": steps}])


class Firefox(_ByWebDriver):
    def __init__(self, cleanup: ExitStack, folder):
        port, self.ids = free_port(), count()
        options = "--headless", "--profile", folder, "--remote-debugging-port", str(port)
        cleanup.enter_context(running(folder, "firefox-esr", *options))
        address = f"ws://127.0.0.1:{port}/session"
        connect = websocket.create_connection
        self.socket = eventually(lambda: connect(address, 30, suppress_origin=True))
        cleanup.enter_context(closing(self.socket))
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, script):
        target, expression = {"context": self.context}, f"JSON.stringify(({script}) ?? null)"
        reply = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return json.loads(reply["result"]["value"])

    def perform(self, actions):
        self.call("input.performActions", context=self.context, actions=actions)


class WebKit(_ByWebDriver):
    def __init__(self, cleanup: ExitStack, folder):
        port = free_port()
        screen = "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"
        cleanup.enter_context(running(folder, *screen, "WebKitWebDriver", f"--port={port}"))
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + eventually(lambda: self.call("", capabilities={}))["sessionId"]
        self.call("/window/rect", width=1280, height=800)

    def call(self, path, **body):
        with urllib.request.urlopen(self.url + path, json.dumps(body).encode(), 30) as reply:
            return json.load(reply)["value"]

    def goto(self, url):
        self.call("/url", url=url)

    def evaluate(self, script):
        return self.call("/execute/sync", script=f"return {script}", args=[])

    def perform(self, actions):
        self.call("/actions", actions=actions)
