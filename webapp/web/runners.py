"""The runner and the autograder: our own source, zipped, for a machine that has only Python."""

import io
import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

NAME = "mazetrace.pyz"

_PACKAGE = Path(__file__).parents[1]
_PARTS = (
    *("__init__.py", "fields.py", "words.py", "commands", "maze", "programs", "search"),
    *("tutor/*.py", "tutor/checking", "tutor/programs"),
)

# Older Pythons must get as far as the message. gdb and javac need the recorders as real files.
_MAIN = """\
import json, os, sys, tempfile, zipfile

if sys.version_info < (3, 11):
    sys.exit("The runner needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")

with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(os.path.dirname(__file__)) as runner:
    runner.extractall(folder)
    sys.path[0] = folder
    from webapp.commands.runner import main

    sys.exit(main(json.loads(runner.read("contents.json"))))
"""

_SETUP = """\
#!/usr/bin/env bash
set -e
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes g++ default-jdk-headless python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || apt-get install --yes python3.11
"""

_RUN = f"""\
#!/usr/bin/env bash
set -e
cd "${{1:-/autograder}}"
chmod 700 source
PATH="/usr/bin:$PATH" # for a Python that any user can run
exec "$(command -v python3.11 || command -v python3)" source/{NAME} grade "$PWD"
"""


def runner(contents: Mapping[str, object]) -> bytes:
    """`contents` is for `commands/runner.py`."""
    data = io.BytesIO(_bare_runner())
    with ZipFile(data, "a", ZIP_DEFLATED) as archive:
        archive.writestr("contents.json", json.dumps(contents))
    return data.getvalue()


@cache
def _bare_runner() -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("__main__.py", _MAIN)
        for path in _files():
            archive.write(path, path.relative_to(_PACKAGE.parent))
    return data.getvalue()


def _files() -> Iterator[Path]:
    for part in (path for pattern in _PARTS for path in sorted(_PACKAGE.glob(pattern))):
        within = [part, *sorted(part.rglob("*"))]
        yield from (path for path in within if path.is_file() and path.suffix != ".pyc")


def autograder(contents: Mapping[str, object]) -> bytes:
    """For Gradescope, which looks for these two scripts at the top."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in ("setup.sh", _SETUP), ("run_autograder", _RUN):
            entry = ZipInfo(name)
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, text)
        archive.writestr(NAME, runner(contents))
    return data.getvalue()
