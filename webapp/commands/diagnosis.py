"""A verdict, told for a terminal."""

from collections.abc import Iterator

from webapp.maze import write
from webapp.maze.read import Reading
from webapp.tutor.checking import explanation
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.checking.verdict import Doubt, Verdict
from webapp.tutor.faults import cause_label


def explain(verdict: Verdict, reading: Reading) -> Iterator[str]:
    yield f"{verdict.verdict}: {explanation.HEADLINES[verdict.verdict]}."
    yield from explanation.findings(verdict)
    if sentence := explanation.departure(verdict).sentence:
        yield sentence
    yield from (f"{cause}: {cause_label(cause)}." for cause in verdict.causes)
    if verdict.is_solver_known:
        options = (verdict.conventions or verdict.method).options().items()
        lead = "It follows" if verdict.conventions else "Checked as"
        yield " ".join([lead, *(f"--{name} {value}" for name, value in options)])
    yield f"Taken as the answer: {explanation.place_of(verdict.answer.block)}."
    if verdict.answer.notes:
        yield f"Notation: {'; '.join(verdict.answer.notes)}."
    if verdict.verdict == "wrong" and not verdict.moved:
        yield reading.read_as
    if not verdict.exhaustive:
        yield "This maze is too large to try every order and fault."
    yield from _evidence(verdict)
    yield from _suspects(verdict)


def _evidence(verdict: Verdict) -> Iterator[str]:
    own, faults, small = explanation.evidence(verdict)
    for fault in faults:
        line = next(line for line, is_broken in fault.lines_concerned(own) if is_broken)
        yield f"\n{fault.explanation}\nThe line concerned: {line.strip()}"
    if small:
        yield f"\nTry this maze:\n{write.native(small)}"
        yield f"Its right output:\n{as_text(own.run(small), verdict.answer.form)}".rstrip()


def _suspects(verdict: Verdict) -> Iterator[str]:
    if verdict.suspects:
        yield f"\nMany faults would print this, such as: {', '.join(verdict.suspects)}."
    if probes := explanation.probes(verdict):
        yield "Run your program on each maze below, and add --also FILE ANSWER for each.\n"
        yield "\n".join(map(write.native, probes)).rstrip()


def ask(doubt: Doubt) -> str:
    parts = "".join(f"\n  {explanation.place_of(part)}" for part in doubt.parts)
    return f"{doubt} To check one part as the answer, add --lines FIRST-LAST.{parts}"
