"""`mazetrace test`: a program on many mazes, told for a terminal."""

import argparse
import json
import sys
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from webapp.maze import write
from webapp.maze.grid import show
from webapp.maze.read import parse_hints
from webapp.programs.building import Program
from webapp.programs.testing import FixedSubject, Subject, fixed_subject, marks_of, smallest_failure
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.addresses import compare_link, lab_link
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.checking.scope import Scope
from webapp.tutor.faults import FAULTS, cause_label
from webapp.tutor.programs import suite
from webapp.tutor.programs.marking import Diagnosis, Mark, Marker
from webapp.tutor.programs.suite import Case
from webapp.words import InputError

_OWN_SITE = "http://127.0.0.1:8000"
_MAZES_OF_A_KIND = 3
_SIDE = 11
_SWAPS = 8
_EXCERPT = 12  # lines


def run(options: argparse.Namespace) -> int:
    if bool(options.sources) == bool(options.invocation):
        raise InputError("Give either the program's source files, or -- and the command to run.")
    scope = replace(Scope.parse(vars(options), frozenset()), needs_path=options.needs_path)
    marker = Marker(Method.parse(vars(options)), scope)
    with tempfile.TemporaryDirectory() as folder:
        subject = _subject(options, Path(folder))
        plan = _swapped if isinstance(subject, FixedSubject) else _given
        marker, cases = plan(subject, marker)  # type: ignore[arg-type]
        marks = with_progress(subject, cases, marker)
        diagnosis, small = marker.diagnose(marks), smallest(subject, marks, marker)
    if options.json:
        result = {"passed": sum(mark.passed for mark in marks), "total": len(marks)}
        text = small and write.native(small.case.maze)
        print(json.dumps(result | {"causes": diagnosis.causes, "smallest": text}))
    else:
        print(*report(marks, diagnosis, small, marker, options.site), sep="\n")
    return int(bool(small))


def _subject(options: argparse.Namespace, folder: Path) -> Subject:
    if options.invocation:
        return Subject(options.invocation, options.decode, options.seconds)
    program = Program.of(options.sources, options.decode)
    hints = parse_hints(options.wall, options.start, options.exit, options.reading)
    fixed = fixed_subject(program, hints, options.seconds)
    return fixed or Subject.built(program, folder, options.seconds)


def _given(subject: Subject, marker: Marker) -> tuple[Marker, list[Case]]:
    """A program that lists every path needs mazes with few, so one maze is tried first."""
    if marker.scope.any_solver:
        [probe] = suite.cases("loops", "first", 1, 7, Method(SOLVERS["all-paths"]))
        marker = _as_it_prints(marker, marker.mark(probe, subject.outcome(probe.maze)))
    return marker, suite.of_every_kind("test", _MAZES_OF_A_KIND, _SIDE, marker.method)


def _swapped(subject: FixedSubject, marker: Marker) -> tuple[Marker, list[Case]]:
    """Its own maze comes first, and shows whether the ends were read rightly."""
    reading = subject.reading
    scope = replace(marker.scope, guessed=reading.guessed)
    own = replace(marker, scope=scope).mark(
        Case("own", reading.maze), subject.outcome(reading.maze)
    )
    if reading.guessed and not (own.verdict and (own.passed or own.verdict.faults)):
        raise InputError(
            f"On its own maze: {own.reason}\nThat does not confirm the ends, which seem to be "
            f"{show(reading.maze.start)} and {show(reading.maze.exit)}. "
            "To go on, give them with --start R,C --exit R,C."
        )
    maze = own.verdict.right.maze if own.verdict else reading.maze
    say(f"The maze is in {subject.source.name}, from {maze.start} to {maze.exit}.")
    say(f"Others of {maze.rows} × {maze.cols} go into a copy of that file.")
    marker = _as_it_prints(marker, own)
    return marker, [Case("own", maze), *suite.cases_like(maze, _SWAPS, marker.method)]


def _as_it_prints(marker: Marker, mark: Mark) -> Marker:
    if not (marker.scope.any_solver and mark.verdict and len(mark.verdict.answer.found) > 1):
        return marker
    method = replace(marker.method, solver=SOLVERS["all-paths"])
    return replace(marker, method=method, scope=replace(marker.scope, any_solver=False))


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def with_progress(subject: Subject, cases: Sequence[Case], marker: Marker) -> list[Mark]:
    marks: list[Mark] = []
    for kind, own in groupby(marks_of(subject, cases, marker), lambda mark: mark.case.kind):
        say(f"{suite.KINDS[kind].label if kind in suite.KINDS else 'Its own maze':<21}", "")
        first = len(marks)
        for mark in own:
            say("." if mark.passed else "x", "")
            marks.append(mark)
        say(next((f"  {mark.reason}" for mark in marks[first:] if not mark.passed), ""))
    return marks


def smallest(subject: Subject, marks: Sequence[Mark], marker: Marker) -> Mark | None:
    failed = [mark for mark in marks if not mark.passed]
    if not failed:
        return None
    say("Looking for a smaller maze that fails…")
    first = min(failed, key=lambda mark: (not mark.verdict, len(mark.case.maze.cells)))
    return smallest_failure(subject, first, marker)


def report(
    marks: Sequence[Mark], found: Diagnosis, small: Mark | None, marker: Marker, site: str | None
) -> Iterator[str]:
    yield f"\n{sum(mark.passed for mark in marks)} of {len(marks)} mazes passed."
    if not small:
        return
    for cause in found.causes:
        yield f"\n{cause}: {cause_label(cause)}."
        yield from textwrap.wrap(FAULTS[cause].explanation if cause in FAULTS else "", 96)
    yield from _advice(marks, found)
    maze, method = small.case.maze, found.method or marker.method
    yield f"\nThe smallest maze on which it was seen to fail:\n{write.judge(maze)}"
    yield small.reason
    yield from _excerpt("It printed:", small.outcome.output)
    yield from _excerpt("Its errors:", small.outcome.errors)
    yield from _excerpt("A right answer:", as_text(method.run(maze), "path"))
    fault = next((cause for cause in found.causes if cause in FAULTS), None)
    link = compare_link(maze, method, fault) if fault else lab_link(maze, method, step=0)
    yield f"\nThe replay{'' if site else ', while `mazetrace` is serving'}:"
    yield (site or _OWN_SITE).rstrip("/") + link


def _advice(marks: Sequence[Mark], found: Diagnosis) -> Iterator[str]:
    first, kinds = marks[0], {mark.case.kind for mark in marks if not mark.passed}
    if len({mark.outcome for mark in marks}) == 1 and first.outcome.ended == "finished":
        says_none = first.verdict and not first.verdict.answer.paths
        doubt = "" if says_none else " Does it read the maze from its standard input?"
        yield f"\nIt printed the same for every maze.{doubt}"
    elif len(kinds) == 1 and (kind := suite.KINDS.get(min(kinds))) and kind.advice:
        yield f"\nIt fails on only one kind of maze. {kind.advice}"
    elif not found.method:
        yield "\nNo known fault gives just these outputs."


def _excerpt(heading: str, text: str) -> Iterator[str]:
    """Both ends of a long one. A program's own text must not drive the terminal."""
    lines = ["".join(filter(str.isprintable, line))[:160] for line in text.strip().splitlines()]
    if len(lines) > _EXCERPT:
        lines[_EXCERPT // 2 : -_EXCERPT // 2] = ["…"]
    if lines:
        yield "\n  ".join([heading, *lines])
