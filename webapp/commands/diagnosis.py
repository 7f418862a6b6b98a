"""A verdict, told for a terminal."""

from collections.abc import Iterator

from webapp.maze import write
from webapp.search.method import Method
from webapp.tutor.checking import explanation
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.checking.verdict import Verdict
from webapp.tutor.faults import cause_label


def explain(verdict: Verdict, method: Method) -> Iterator[str]:
    yield f"{verdict.verdict}: {explanation.HEADLINES[verdict.verdict]}."
    if verdict.answer.notes:
        yield f"Notation: {'; '.join(verdict.answer.notes)}."
    if sentence := explanation.departure(verdict).sentence:
        yield sentence
    yield from (f"{cause}: {cause_label(cause)}." for cause in verdict.causes)
    if verdict.conventions:
        options = verdict.conventions.options().items()
        yield "It follows " + " ".join(f"--{name} {value}" for name, value in options)
    if not verdict.exhaustive:
        yield "This maze is too large to try every order and fault."
    own, faults, small = explanation.evidence(verdict, method)
    for fault in faults:
        line = next(line for line, is_broken in fault.lines_concerned(own) if is_broken)
        yield f"\n{fault.explanation}\nThe line concerned: {line.strip()}"
    if small:
        yield f"\nTry this maze:\n{write.native(small)}"
        yield f"Its right output:\n{as_text(own.run(small), verdict.answer.form)}".rstrip()
