"""The runner: the commands for programs, as one file that needs only Python.

The site puts its own address in it and, for a programming lab, a student's mazes.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from webapp.commands import autograder, execute, programs, testing
from webapp.programs.building import Program
from webapp.programs.testing import LabSubject, Subject
from webapp.tutor.programs import lab
from webapp.tutor.programs.lab import Lab
from webapp.tutor.programs.records import Source, undecoded
from webapp.words import InputError

SUBMISSION = "submission.json"


def main(contents: dict[str, Any]) -> int:
    top = argparse.ArgumentParser(prog="python mazetrace.pyz", description=contents.get("title"))
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    hand_in = commands.add_parser("lab", help=f"run your own mazes, and make {SUBMISSION}")
    hand_in.add_argument(
        "sources", metavar="SOURCE", nargs="+", help="and then -- COMMAND, for another language"
    )
    hand_in.set_defaults(run=_hand_in)
    if "points" in contents:
        grade = commands.add_parser("grade", help="grade one submission, inside an autograder")
        grade.add_argument("folder")
        grade.set_defaults(run=autograder.run)
    programs.add_commands(commands)
    if "mazes" in contents:  # so that `test` asks what the lab does
        commands.choices["test"].set_defaults(needs_path=True, **contents["settings"]["method"])
    for command in commands.choices.values():
        command.set_defaults(site=contents["site"], contents=contents, decode=_decode)
    return execute(top, sys.argv[1:])


def _decode(data: bytes) -> str:
    """With no library to tell. C on a Chinese Windows prints in its code page."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("mbcs" if sys.platform == "win32" else "gb18030", "replace")


def _hand_in(options: argparse.Namespace) -> None:
    if not (mazes := options.contents.get("mazes")):
        raise InputError(
            "This runner has no mazes of yours. Download yours from the question's page."
        )
    own = Lab.of(options.contents["settings"], mazes)
    with tempfile.TemporaryDirectory() as folder:
        subject, sources = _subject(options, Path(folder))
        marks = testing.with_progress(subject, own.cases, own.marker)
        outcomes = [mark.outcome for mark in marks]
        Path(SUBMISSION).write_text(lab.submission(lab.stamp(mazes), sources, outcomes))
        small = testing.smallest(subject, marks, own.marker)
    report = testing.report(marks, own.marker.diagnose(marks), small, own.marker, options.site)
    credit = lab.credit_of(own.shares(marks))
    print(*report, f"\nThis is worth {credit:.0%} of the points, before any lateness.", sep="\n")
    print(f"{SUBMISSION} has the outputs, and {', '.join(source.name for source in sources)}.")
    print(f"Nothing is handed in until you submit it at {options.contents['page']}")


def _subject(options: argparse.Namespace, folder: Path) -> tuple[Subject, list[Source]]:
    subject: Subject = LabSubject(options.invocation, _decode, lab.SECONDS)
    paths = list(map(Path, options.sources))
    if not options.invocation:
        program = Program.of(options.sources, _decode)
        subject, paths = LabSubject.built(program, folder, lab.SECONDS), program.own_files()
    sources = [Source(p.name, undecoded(p.read_bytes())) for p in paths]
    if sum(len(source.text) for source in sources) > lab.MOST_SOURCE:
        raise InputError(f"The source can have at most {lab.MOST_SOURCE:,} characters.")
    return subject, sources
