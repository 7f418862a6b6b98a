"""One submission, graded inside Gradescope's container and told in its results.json."""

import argparse
import json
import os
import secrets
import shutil
import tempfile
from pathlib import Path
from typing import Any

from webapp.commands import testing
from webapp.programs.building import Decode, Program
from webapp.programs.testing import LabSubject
from webapp.search.method import Method
from webapp.tutor.faults import FAULTS, cause_label
from webapp.tutor.programs import lab, suite
from webapp.tutor.programs.lab import Lab
from webapp.tutor.programs.languages import language_of
from webapp.tutor.programs.marking import Mark
from webapp.words import InputError

_UNPRIVILEGED = "nobody"


def run(options: argparse.Namespace) -> None:
    """The mazes are new each time, so no answer can be prepared."""
    settings, points = options.contents["settings"], options.contents["points"]
    own = Lab.of(settings, lab.deal(Method.parse(settings["method"]), secrets.token_hex(8)))
    folder = Path(options.folder).resolve()
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results").chmod(0o700)
    try:
        results = _results(own, _marks(folder / "submission", own, options.decode), points)
    except (InputError, OSError) as error:
        results = {"score": 0, "output": str(error)}
    (folder / "results/results.json").write_text(json.dumps(results))


def _marks(submission: Path, own: Lab, decode: Decode) -> list[Mark]:
    """The program runs as another user, who can neither read the grader nor write the results."""
    user = _UNPRIVILEGED if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as name:
        copy = shutil.copytree(submission, Path(name, "submission"), symlinks=True, ignore=_clutter)
        sources = [p for p in sorted(copy.rglob("*")) if language_of(p.name) and not p.is_symlink()]
        if not sources:
            raise InputError("Submit the source files of one program in C, C++, Java or Python.")
        for path in Path(name), copy, *copy.rglob("*"):
            if user and not path.is_symlink():
                shutil.chown(path, user)
        os.chdir(copy)
        program = Program.of(list(map(str, sources)), decode, user)
        subject = LabSubject.built(program, Path(name), lab.SECONDS)
        subject.at_once = 1  # a container may have a part of one core, and little memory
        return testing.with_progress(subject, own.cases, own.marker)


def _clutter(_folder: str, names: list[str]) -> list[str]:
    return [name for name in names if name.startswith(".") or name == "__MACOSX"]


def _results(own: Lab, marks: list[Mark], points: float) -> dict[str, Any]:
    shares = own.shares(marks)
    each = points / sum(share.weight for share in shares)
    tests = [
        {
            "name": suite.KINDS[share.kind].label,
            "score": round(each * share.weight * share.passed / share.total, 2),
            "max_score": round(each * share.weight, 2),
            "output": f"{share.passed} of {share.total} mazes passed. {share.reason}".strip(),
        }
        for share in shares
    ]
    causes = own.marker.diagnose(marks).causes
    words = (f"{cause_label(c)}. {FAULTS[c].explanation if c in FAULTS else ''}" for c in causes)
    score = round(points * lab.credit_of(shares), 2)
    return {"score": score, "output": "\n".join(words), "tests": tests}
