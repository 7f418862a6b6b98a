"""A program put through many mazes, and a failing one made small by running it again."""

import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from webapp.maze import write
from webapp.maze.grid import Maze, has_route
from webapp.maze.read import Ambiguity, Hints, Reading, read_text
from webapp.programs.building import Decode, Program
from webapp.programs.running import cause_of, run
from webapp.programs.swapping import Template, template_of
from webapp.tutor import exposing
from webapp.tutor.programs import lab
from webapp.tutor.programs.marking import Mark, Marker, Outcome
from webapp.tutor.programs.suite import Case
from webapp.words import InputError

_SHRINKING_TIME = 12  # seconds
_LEAST_PATIENCE = 0.5  # seconds, with a small maze that may never end


@dataclass
class Subject:
    """A program that reads each maze from its standard input."""

    command: Sequence[str]
    decode: Decode
    seconds: float
    environment: Mapping[str, str] = field(default_factory=dict)
    user: str | None = None
    at_once: int = 2  # runs
    slowest: float = 0  # of the runs that ended by themselves

    @classmethod
    def built(cls, program: Program, folder: Path, seconds: float) -> "Subject":
        return cls(
            program.build(folder), program.decode, seconds, program.environment, program.user
        )

    def outcome(self, maze: Maze) -> Outcome:
        return self._outcome(self.command, write.judge(maze).encode())

    def _outcome(self, command: Sequence[str], given: bytes) -> Outcome:
        began = time.monotonic()
        finish = run(command, given, self.seconds, self.environment, self.user)
        if finish.ended in ("finished", "crashed"):
            self.slowest = max(self.slowest, time.monotonic() - began)
        errors = finish.errors.decode(errors="replace").strip() or cause_of(finish)
        if finish.ended != "finished":
            return Outcome(finish.ended, finish.output[:2000].decode(errors="replace"), errors)
        try:
            return Outcome(finish.ended, self.decode(finish.output))
        except InputError:  # it is not text
            return Outcome(finish.ended, finish.output.decode(errors="replace"))

    def shrunk(self, maze: Maze, fails: Callable[[Maze], bool]) -> Maze:
        return exposing.smallest(maze, fails, False) or maze


class LabSubject(Subject):
    def outcome(self, maze: Maze) -> Outcome:
        return lab.within_limit(super().outcome(maze))


@dataclass(kw_only=True)
class FixedSubject(Subject):
    """A program with its maze in its source, which is built again for each."""

    program: Program
    source: Path
    template: Template
    reading: Reading

    def outcome(self, maze: Maze) -> Outcome:
        with tempfile.TemporaryDirectory() as name:
            (copy := Path(name, "source", self.source.name)).parent.mkdir()
            copy.write_bytes(self.template.with_maze(maze))
            sources = tuple(copy if each == self.source else each for each in self.program.sources)
            return self._outcome(replace(self.program, sources=sources).build(Path(name)), b"")

    def shrunk(self, maze: Maze, fails: Callable[[Maze], bool]) -> Maze:
        return exposing.walled_up(maze, fails, [maze.start, maze.exit])


def fixed_subject(program: Program, hints: Hints, seconds: float) -> FixedSubject | None:
    for source in program.sources:
        try:
            reading = read_text(program.decode(source.read_bytes()), hints)
        except Ambiguity:
            raise
        except InputError:
            continue
        if template := template_of(source.read_bytes(), reading.maze):
            own = {"program": program, "source": source, "template": template, "reading": reading}
            return FixedSubject([], program.decode, seconds, program.environment, **own)  # type: ignore[arg-type]
    return None


def marks_of(subject: Subject, cases: Sequence[Case], marker: Marker) -> Iterator[Mark]:
    """In order, as each is ready."""
    pool = ThreadPoolExecutor(subject.at_once)
    try:
        outcomes = pool.map(subject.outcome, [case.maze for case in cases])
        yield from map(marker.mark, cases, outcomes)
    finally:
        pool.shutdown(cancel_futures=True)


def smallest_failure(subject: Subject, failed: Mark, marker: Marker) -> Mark:
    """One that fails in the same way, and that was itself run."""
    deadline, seen = time.monotonic() + _SHRINKING_TIME, {failed.case.maze: failed}
    if failed.outcome.ended == "timed-out":
        subject.seconds = min(subject.seconds, max(_LEAST_PATIENCE, 5 * subject.slowest))

    def manner(mark: Mark) -> tuple[object, ...]:
        return mark.passed, mark.outcome.ended, bool(mark.verdict)

    def fails(maze: Maze) -> bool:
        is_alike = _is_solvable(maze) == _is_solvable(failed.case.maze)
        if maze not in seen and is_alike and time.monotonic() < deadline:
            if marker.method.run(maze, 50_000).truncated:
                return False
            seen[maze] = marker.mark(failed.case._replace(maze=maze), subject.outcome(maze))
        return maze in seen and manner(seen[maze]) == manner(failed)

    return seen[subject.shrunk(failed.case.maze, fails)]


def _is_solvable(maze: Maze) -> bool:
    return has_route(maze, maze.start, maze.exit)
