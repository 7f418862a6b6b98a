"""The runner: the commands for programs, as one file that needs only Python.

The site puts its own address in it and, for a programming lab, a student's mazes.
"""

import argparse
import json
import os
import secrets
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from webapp.commands import execute, programs, testing
from webapp.programs.building import Program
from webapp.programs.testing import Subject
from webapp.search.method import Method
from webapp.tutor.faults import FAULTS, cause_label
from webapp.tutor.programs import lab, suite
from webapp.tutor.programs.lab import Lab
from webapp.tutor.programs.languages import language_of
from webapp.tutor.programs.marking import Mark, Outcome
from webapp.tutor.programs.watched import Source
from webapp.words import InputError

SUBMISSION = "submission.json"
_SECONDS = 5  # for each maze
_UNPRIVILEGED = "nobody"


def main(contents: dict[str, Any]) -> int:
    top = argparse.ArgumentParser(prog="python mazetrace.pyz", description=contents.get("title"))
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    if "mazes" in contents:
        hand_in = commands.add_parser("lab", help=f"run your mazes, and make {SUBMISSION}")
        hand_in.add_argument(
            "sources", metavar="SOURCE", nargs="+", help="and then -- COMMAND, for another language"
        )
        hand_in.set_defaults(run=_hand_in)
    elif "settings" in contents:
        grade = commands.add_parser("grade", help="grade one submission, inside an autograder")
        grade.add_argument("folder")
        grade.set_defaults(run=_grade)
    programs.add_commands(commands)
    for command in commands.choices.values():
        command.set_defaults(site=contents["site"], contents=contents, decode=_decode)
    return execute(top, sys.argv[1:])


def _decode(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


class _LabSubject(Subject):
    def outcome(self, maze: Any) -> Outcome:
        return lab.within_limit(super().outcome(maze))


def _hand_in(options: argparse.Namespace) -> None:
    mazes = options.contents["mazes"]
    own = Lab.of(options.contents["settings"], mazes)
    paths = list(map(Path, options.sources))
    with tempfile.TemporaryDirectory() as folder:
        subject: Subject = _LabSubject(options.invocation, _decode, _SECONDS)
        if not options.invocation:
            program = Program.of(options.sources, _decode)
            subject, paths = _LabSubject.built(program, Path(folder), _SECONDS), program.own_files()
        sources = [Source(p.name, p.read_bytes().decode(errors="surrogateescape")) for p in paths]
        if sum(len(source.text) for source in sources) > lab.MOST_SOURCE:
            raise InputError(f"The source can have at most {lab.MOST_SOURCE:,} characters.")
        marks = testing.with_progress(subject, own.cases, own.marker)
        outcomes = [mark.outcome for mark in marks]
        Path(SUBMISSION).write_text(lab.submission(lab.stamp(mazes), sources, outcomes))
        small = testing.smallest(subject, marks, own.marker)
    print(
        *testing.report(marks, own.marker.diagnose(marks), small, own.marker, options.site),
        sep="\n",
    )
    print(
        f"\nThis is worth {lab.credit_of(own.shares(marks)):.0%} of the points, before any lateness."
    )
    print(f"{SUBMISSION} has the outputs, and {', '.join(source.name for source in sources)}.")
    print(f"Nothing is handed in until you submit it at {options.contents['page']}")


def _grade(options: argparse.Namespace) -> None:
    """To Gradescope's specification. The mazes are new each time, so no answer can be prepared."""
    settings, points = options.contents["settings"], options.contents["points"]
    own = Lab.of(settings, lab.deal(Method.parse(settings["method"]), secrets.token_hex(8)))
    try:
        marks = _marks_for(Path(options.folder, "submission"), own)
        results = _results(own, marks, points)
    except InputError as error:
        results = {"score": 0, "output": str(error)}
    Path(options.folder, "results").mkdir(exist_ok=True)
    Path(options.folder, "results", "results.json").write_text(json.dumps(results))


def _marks_for(submission: Path, own: Lab) -> list[Mark]:
    """The program runs as another user, who can neither read the grader nor write the results."""
    user = _UNPRIVILEGED if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as name:
        found = (path for path in sorted(submission.rglob("*")) if language_of(path.name))
        copies = [
            shutil.copyfile(path, Path(name, path.name))
            for path in found
            if path.is_file() and not path.is_symlink() and not path.name.startswith(".")
        ]
        os.chdir(name)
        if user:
            shutil.chown(name, user)
        program = Program.of(list(map(str, dict.fromkeys(copies))), _decode, user)
        subject = _LabSubject.built(program, Path(name), _SECONDS)
        return testing.with_progress(subject, own.cases, own.marker)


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
