"""A programming lab: one student's mazes, what they are worth, and the file that is handed in."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from webapp.maze import code
from webapp.search.method import Method
from webapp.tutor.checking.scope import Scope
from webapp.tutor.programs import suite
from webapp.tutor.programs.marking import TROUBLES, Mark, Marker, Outcome
from webapp.tutor.programs.records import Source, json_record, typed
from webapp.tutor.programs.suite import Case
from webapp.words import InputError, _

FORMAT, VERSION = "mazetrace submission", 1  # docs/programs.md describes the file
MAZES_OF_A_KIND = 4
SIDE = 21
SECONDS = 5  # for each maze
MOST_OUTPUT = 100_000  # characters, for one maze
MOST_SOURCE = 100_000


class Share(NamedTuple):
    """How one kind of maze went."""

    kind: str
    weight: float
    passed: int
    total: int
    reason: str  # of the first that failed


@dataclass(frozen=True)
class Lab:
    method: Method
    is_strict: bool
    weights: Mapping[str, float]
    cases: Sequence[Case]

    @classmethod
    def of(cls, settings: Mapping[str, Any], mazes: Sequence[Sequence[str]]) -> "Lab":
        cases = [Case(kind, code.decode(text)) for kind, text in mazes]
        return cls(Method.parse(settings["method"]), settings["strict"], settings["weights"], cases)

    @property
    def marker(self) -> Marker:
        return Marker(self.method, Scope(needs_path=True), self.is_strict)

    def shares(self, marks: Sequence[Mark]) -> list[Share]:
        """A program that solves nothing earns nothing for saying that there is no route."""
        solves = any(mark.passed and mark.case.kind != "no-route" for mark in marks)
        shares = []
        for kind, weight in self.weights.items():
            own = [mark for mark in marks if mark.case.kind == kind]
            passed = sum(mark.passed for mark in own)
            reason = next((mark.reason for mark in own if not mark.passed), "")
            if passed and kind == "no-route" and not solves:
                passed, reason = 0, _("These count once it solves a maze that has a route.")
            shares.append(Share(kind, weight, passed, len(own), reason))
        return [share for share in shares if share.weight]


def credit_of(shares: Sequence[Share]) -> float:
    earned = sum(share.weight * share.passed / share.total for share in shares)
    return earned / sum(share.weight for share in shares)


def deal(method: Method, seed: str) -> list[list[str]]:
    """Of every kind, so that the weights can change after the work is in."""
    cases = suite.of_every_kind(f"{seed} {method.solver.name}", MAZES_OF_A_KIND, SIDE, method)
    return [[case.kind, code.encode(case.maze)] for case in cases]


def stamp(mazes: Sequence[Sequence[str]]) -> str:
    return hashlib.sha256(json.dumps(mazes).encode()).hexdigest()[:16]


def within_limit(outcome: Outcome) -> Outcome:
    if len(outcome.output) > MOST_OUTPUT:
        return Outcome("flooded", outcome.output[:1000])
    return outcome._replace(errors=outcome.errors[:1000] + outcome.errors[1000:][-1000:])


def submission(mazes_stamp: str, sources: Sequence[Source], outcomes: Sequence[Outcome]) -> str:
    record = {"format": FORMAT, "version": VERSION, "mazes": mazes_stamp}
    parts = {"sources": [s._asdict() for s in sources], "runs": [o._asdict() for o in outcomes]}
    return json.dumps(record | parts, indent=1) + "\n"


def read_submission(
    text: str, mazes: Sequence[Sequence[str]]
) -> tuple[list[Source], list[Outcome]]:
    refusal = _("This is not the file that the runner makes. That is called submission.json.")
    record = json_record(text, FORMAT, VERSION, refusal)
    if record.get("mazes") != stamp(mazes):
        raise InputError(
            _(
                "This file was made with other mazes. Download your runner from this page, and run it again."
            )
        )
    try:
        sources = [
            Source(typed(each["name"], str, 200), typed(each["text"], str, MOST_SOURCE))
            for each in typed(record["sources"], list, 50)
        ]
        outcomes = [
            Outcome(
                each["ended"],
                typed(each["output"], str, MOST_OUTPUT),
                typed(each["errors"], str, 2000),
            )
            for each in typed(record["runs"], list)
        ]
        is_whole = (
            len(outcomes) == len(mazes) and 0 < sum(len(s.text) for s in sources) <= MOST_SOURCE
        )
        if not is_whole or {each.ended for each in outcomes} - {"finished", *TROUBLES}:
            raise ValueError
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(_("This file is damaged. Make it again.")) from error
    return sources, outcomes
