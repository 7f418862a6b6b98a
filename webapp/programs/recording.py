"""Run a program under the recorder for its language."""

import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from webapp.programs.building import Program
from webapp.programs.inference.journal import Journal
from webapp.programs.running import Finish, run
from webapp.words import InputError

STEPS_A_SECOND = 4000  # so that a runaway in a quick recorder is not far longer than in a slow one

_PATIENCE = 4  # seconds
_STILL_GOING = "It is still running. Ctrl+C stops it, and keeps the run so far."
_RECORDERS = Path(__file__).with_name("recorders")
_WRAPPED = "-Wl," + ",".join(
    f"--wrap={name}" for name in ["malloc", "calloc", "realloc", "_Znam", "_Znwm"]
)
_NO_GDB = (
    "Watching C or C++ needs gcc and gdb on 64-bit Linux, which includes WSL on Windows: "
    "apt install g++ gdb. Elsewhere, as on a Mac, print each push and pop, like “push (1,2)”, "
    "and play that output: watch MAZE --log OUTPUT"
)


class Recording(NamedTuple):
    journal: Journal
    files: list[Path]
    output: bytes


def record(program: Program, given: bytes, seconds: float, folder: Path) -> Recording:
    files, path = program.files, folder / "journal"
    settings = {
        "MAZETRACE_JOURNAL": str(path),
        "MAZETRACE_FILES": "\n".join(map(str, files)),
        "MAZETRACE_STEPS": str(int(STEPS_A_SECOND * seconds)),
        "PYTHONUNBUFFERED": "1",
    }
    command, finish = _command(program, folder), Finish(b"", b"", "timed-out", 0)
    notice = threading.Timer(_PATIENCE, print, [_STILL_GOING], {"file": sys.stderr})
    notice.start()
    with suppress(KeyboardInterrupt):
        finish = run(command, given, seconds, program.environment | settings)
    notice.cancel()
    journal = Journal(path.read_text().splitlines() if path.exists() else [])
    if not journal.steps:
        said = journal.why or finish.errors.decode(errors="replace")[-1500:]
        advice = _NO_GDB if program.language in ("c", "cpp") else ""
        raise InputError(f"The program did not start. {said.strip()}\n{advice}".strip())
    return Recording(journal, files, finish.output)


def _command(program: Program, folder: Path) -> list[str]:
    if program.language == "python":
        python, script = program.build(folder)
        return [python, str(_RECORDERS / "in_python.py"), script]
    if program.language == "java":
        javac = "java", "-XX:TieredStopAtLevel=1", str(_RECORDERS / "Instrument.java")
        extra = "-XDstringConcat=inline", str(_RECORDERS / "Journal.java")  # which starts sooner
        *java, main = program.build(folder, extra, javac)
        return [*java, "mazetrace.Journal", main]
    if sys.platform != "linux" or not shutil.which("gdb"):
        raise InputError(_NO_GDB)
    command = program.build(folder, ["-O0", str(_RECORDERS / "allocations.c"), _WRAPPED])
    # Its own messages would be taken for the program's output.
    settings = (
        "logging file /dev/null",
        "logging redirect on",
        "logging enabled on",
        "auto-load off",
    )
    quiet = [word for setting in settings for word in ("-iex", f"set {setting}")]
    return ["gdb", "-nx", "-batch", *quiet, "-x", str(_RECORDERS / "in_gdb.py"), *command]
