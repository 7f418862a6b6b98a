"""What the checker was told. Whatever it was not told is open."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from webapp.search.conventions import DIRECTIONS
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.words import InputError, _

# Where two solvers print the same, the commoner is named.
_COMMONEST = "dfs", "bfs", "all-paths"


@dataclass(frozen=True)
class Scope:
    any_solver: bool = False
    any_directions: bool = False  # four or eight
    guessed: frozenset[str] = (
        frozenset()
    )  # of "start" and "exit": those that the maze did not state
    lines: range | None = None  # those that the student says are the answer, counted from 1
    needs_path: bool = False  # a length or a log will not do

    @classmethod
    def parse(cls, options: Mapping[str, str | None], guessed: frozenset[str]) -> "Scope":
        return cls(
            any_solver=not options.get("solver"),
            any_directions=not (options.get("order") or options.get("preset")),
            guessed=guessed,
            lines=_lines(options.get("lines") or ""),
        )

    def methods(self, method: Method, diagonal: bool) -> list[Method]:
        """The given one first. `diagonal` is whether the answer could come from eight directions."""
        names = dict.fromkeys([*_COMMONEST, *SOLVERS]) if self.any_solver else []
        solvers = [SOLVERS[name] for name in names] or [method.solver]
        methods = [replace(method, solver=solver) for solver in solvers]
        return (
            methods + list(map(in_eight, methods)) if diagonal and self.any_directions else methods
        )


def in_eight(method: Method) -> Method:
    order = tuple(range(len(DIRECTIONS)))
    return replace(method, conventions=replace(method.conventions, order=order))


def _lines(text: str) -> range | None:
    if not text:
        return None
    first, _dash, last = text.partition("-")
    ends = [int(n) for n in (first, last or first) if n.strip().isdecimal() and len(n) < 9]
    if len(ends) < 2 or not 1 <= ends[0] <= ends[1]:
        raise InputError(_("“{text}” is not a range of lines. Write it like 3-12.", text=text[:40]))
    return range(ends[0], ends[1] + 1)
