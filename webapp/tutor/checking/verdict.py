"""What a check found."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.checking.blocks import Block, Number
from webapp.tutor.checking.outputs import Answer, agreement
from webapp.tutor.faults import FAULTS
from webapp.words import InputError, _


class Doubt(InputError):
    """The output may be right. The student can say which of its parts is the answer."""

    def __init__(self, text: str, parts: list[Block]) -> None:
        super().__init__(text)
        self.parts = parts

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can pass between processes."""
        return Doubt, (str(self), self.parts)


@dataclass
class Verdict:
    verdict: str
    answer: Answer
    method: Method  # as it was given; or where that was left open, as it was taken to be
    right: Trace  # that method's run
    causes: list[str] = field(default_factory=list)
    conventions: Method | None = None  # under which the answer is right, or has its fault
    has_own_ties: bool = False  # whether it is a right best-first search that is none of ours
    exhaustive: bool = True  # False if the maze was too large to try everything
    is_solver_known: bool = True  # False if it was left open, and the answer does not show it
    suspects: list[str] = field(default_factory=list)  # faults that fit, on too little evidence
    miscount: Number | None = None  # printed beside the path, and not its length
    is_one_of_several: bool = False  # paths, which may have been meant as all that there are
    moved: list[str] = field(default_factory=list)  # the ends that were taken from the answer
    parts: list[Block] = field(default_factory=list)  # that could be the answer

    @property
    def faults(self) -> list[str]:
        return [cause for cause in self.causes if cause in FAULTS]

    def passes(self, is_strict: bool) -> bool:
        return self.verdict == "correct" or (self.verdict == "variant" and not is_strict)

    def compared(self) -> tuple[list[Any], list[Any]]:
        """The answer and the expected one, as flat lists."""
        answer, right = self.answer, self.right
        if answer.log:
            return answer.log, answer.expected_log(right)
        if answer.visits:
            return answer.visits, answer.expected_visits(right)
        if answer.paths is None:
            return [], []
        return list(chain(*answer.paths)), list(chain(*right.found))

    @property
    def first_wrong(self) -> int | None:
        if self.verdict == "correct":
            return None
        given, expected = self.compared()
        at = agreement(given, expected)
        return at if at < max(len(given), len(expected)) else None

    def as_json(self) -> dict[str, Any]:
        maze, taken = self.right.maze, self.conventions or self.method
        return {
            "verdict": self.verdict,
            "first_wrong": self.first_wrong,
            "causes": self.causes,
            "notation": [_(note) for note in self.answer.notes],
            "conventions": self.conventions and self.conventions.options(),
            "exhaustive": self.exhaustive,
            "solver": taken.solver.name if self.is_solver_known else None,
            "directions": len(taken.conventions.order),
            "lines": [self.answer.block.first, self.answer.block.last],
            "start": list(maze.start),
            "exit": list(maze.exit),
            "suspects": self.suspects,
        }
