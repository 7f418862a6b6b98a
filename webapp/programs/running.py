"""One run of a program, held to limits on time, output and memory."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from webapp.tutor.programs.marking import Ending
from webapp.words import InputError

MOST_MEMORY = 2 * 2**30
_FLOOD = 1_000_000  # bytes
_MOST_ERRORS = 20_000  # bytes

# A status other than 0 is no crash by itself: `void main` leaves any, and "no path" often gives 1.
_UNCAUGHT = re.compile(rb"Traceback \(|Exception in thread|\n\s+at \S|panicked at|panic: ")
_SHELLS_SIGNALS = 134, 139
_WINDOWS_FAULTS = range(0xC0000000, 0xD0000000)


class Finish(NamedTuple):
    output: bytes
    errors: bytes
    ended: Ending
    status: int


def run(
    command: Sequence[str],
    given: bytes,
    seconds: float,
    environment: Mapping[str, str] | None = None,
    user: str | None = None,
) -> Finish:
    """`given` is its standard input. Whatever it has started ends with it."""
    with tempfile.TemporaryFile() as source:
        source.write(given)
        source.seek(0)
        process = _start(command, source, {**os.environ, **(environment or {})}, user)
    output, errors = bytearray(), bytearray()
    readers = [
        threading.Thread(target=_collect, args=(process, pipe, kept), daemon=True)
        for pipe, kept in ((process.stdout, output), (process.stderr, errors))
    ]
    for reader in readers:
        reader.start()
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        is_late = process.poll() is None
    finally:
        _kill(process)
        process.wait()
    for reader in readers:
        reader.join(1)
    is_flood = max(len(output), len(errors)) > _FLOOD
    ended = "flooded" if is_flood else "timed-out" if is_late else _ending(process, errors)
    return Finish(bytes(output[:_FLOOD]), _ends_of(errors), ended, process.returncode)


def _start(
    command: Sequence[str], source: IO[bytes], environment: dict[str, str], user: str | None
) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=pipe,
            stderr=pipe,
            env=environment,
            start_new_session=True,
            user=user,
            group=65534 if user else None,
            extra_groups=[] if user else None,
        )
    except FileNotFoundError as error:
        raise InputError(
            f"{command[0]} was not found. Install it, or put it on the path."
        ) from error
    if sys.platform == "linux":
        import resource

        with suppress(OSError):  # it may have ended already
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    return process


def _collect(process: "subprocess.Popen[bytes]", pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while len(kept) <= _FLOOD and (data := os.read(pipe.fileno(), 2**16)):
            kept += data
        if len(kept) > _FLOOD:
            _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _ending(process: "subprocess.Popen[bytes]", errors: bytearray) -> Ending:
    status = process.returncode
    is_killed = status < 0 or status in _WINDOWS_FAULTS or (errors and status in _SHELLS_SIGNALS)
    return "crashed" if is_killed or (status and _UNCAUGHT.search(errors)) else "finished"


def _ends_of(errors: bytearray) -> bytes:
    """Java names an error first, and Python last."""
    half = _MOST_ERRORS // 2
    return bytes(errors if len(errors) <= _MOST_ERRORS else errors[:half] + errors[-half:])


def cause_of(finish: Finish) -> str:
    """Of a crash that said nothing for itself."""
    if finish.status < 0:
        return signal.strsignal(-finish.status) or ""
    return f"Exit status {finish.status}"
