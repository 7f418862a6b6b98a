"""One helper process, and one call running in it."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from webapp.pool import calls

# A fork of a process that has imported everything starts at once, and shares most of its memory.
START_METHOD = "spawn" if sys.platform == "win32" else "forkserver"
CONTEXT: Any = multiprocessing.get_context(START_METHOD)

if sys.platform == "win32":
    _LOW, _LOWEST = psutil.BELOW_NORMAL_PRIORITY_CLASS, psutil.IDLE_PRIORITY_CLASS
else:
    _LOW, _LOWEST = 10, 19

_GLANCE = 0.02  # seconds between looks at a call's time and memory
_GONE = EOFError, OSError, psutil.NoSuchProcess


class Helper:
    def __init__(self, setup: str) -> None:
        try:
            self.pipe, theirs = CONTEXT.Pipe()
            with theirs:
                self._child = CONTEXT.Process(target=_serve, args=(setup, theirs), daemon=True)
                self._child.start()
            self.pipe.recv_bytes()
            self._process = psutil.Process(self._child.pid)
            self._first_memory = self._process.memory_info().rss
        except _GONE as error:
            raise calls.Broken(f"a helper process did not start ({error!r})") from error
        self._set_priority(_LOW)

    def is_alive(self) -> bool:
        return bool(self._child.is_alive())

    def was_terminated(self) -> bool:
        return bool(self._child.exitcode == -signal.SIGTERM)

    def memory(self) -> int:
        """What it has taken since it was ready."""
        with suppress(*_GONE):
            return int(self._process.memory_info().rss - self._first_memory)
        return 0

    def processor_time(self) -> float:
        with suppress(*_GONE):
            return float(sum(self._process.cpu_times()[:2]))
        return 0

    def give_way(self) -> None:
        self._set_priority(_LOWEST)

    def kill(self) -> None:
        self._child.kill()
        self._child.join()
        self.pipe.close()

    def _set_priority(self, priority: int) -> None:
        with suppress(psutil.Error):  # the whole server may already run at a lower one
            self._process.nice(priority)


class Run:
    def __init__(self, helper: Helper, call: bytes) -> None:
        self.helper, self._began = helper, helper.processor_time()
        self._messages: list[bytes] = []
        self.size, self.is_done = 0, False
        with suppress(OSError):  # `wait` will find that it has gone
            helper.pipe.send_bytes(call)

    def processor_time(self) -> float:
        return self.helper.processor_time() - self._began

    def wait(self) -> None:
        """For the next message, or for a moment."""
        try:
            if not self.helper.pipe.poll(_GLANCE):
                return
            message = self.helper.pipe.recv_bytes()
        except _GONE:  # the server is stopping, or else its host is most likely out of memory
            self.helper.kill()
            error = calls.Busy() if self.helper.was_terminated() else calls.Overrun()
            self._messages.append(calls.failure(error))
            message = calls.END
        self.is_done = message == calls.END
        if not self.is_done:
            self._messages.append(message)
            self.size += len(message)

    def take(self) -> list[bytes]:
        messages, self._messages = self._messages, []
        return messages


def end_with_parent() -> None:
    """If that is killed, this process must not go on holding a port or a core."""

    def watch() -> None:
        CONTEXT.parent_process().join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _serve(setup: str, pipe: Connection) -> None:
    importlib.import_module(setup).enter()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    end_with_parent()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(calls.END)
            for message in calls.answer(pipe.recv_bytes()):
                pipe.send_bytes(message)
