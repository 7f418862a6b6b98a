"""Check my work: paste a maze and a program's output, and learn what is wrong with it."""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.maze import native, write
from webapp.maze.read import Ambiguity
from webapp.search.conventions import OPTIONS
from webapp.search.method import Method
from webapp.tutor import pack
from webapp.tutor.checking import explanation, length
from webapp.tutor.checking.blocks import Log
from webapp.tutor.checking.check import check as check_answer
from webapp.tutor.checking.scope import Scope
from webapp.tutor.checking.verdict import Doubt, Verdict
from webapp.tutor.exposing import MOST_PROBES, at_size_of
from webapp.tutor.programs.logs import watch_log
from webapp.tutor.programs.watched import query_of
from webapp.web import heavy
from webapp.web.caching import cached
from webapp.web.downloads import named
from webapp.web.errors import is_partial
from webapp.web.links import CLASSIC, Link, options_in
from webapp.web.uploads import Upload
from webapp.words import InputError, _

blueprint = Blueprint("checking", __name__, url_prefix="/check")

_OPTIONS = "solver", *OPTIONS


class _Work(NamedTuple):
    options: dict[str, str]
    answer: str
    further: list[tuple[str, str]]  # test mazes, and the program's output for each


def _page(**context: object) -> str:
    usual = {
        "maze_text": write.native(CLASSIC),
        "options": {},
        "most_cases": pack.MOST_CASES,
        "verdict": None,
        "message": None,
    }
    return render_template("checking/page.html", **usual | context)


@blueprint.get("")
@cached()
def page() -> str:
    return _page()


@blueprint.post("/from-lab")
def from_lab() -> str:
    link = Link.posted()
    return _page(maze_text=heavy.call(link.source.text, "native"), options=link.options)


@blueprint.post("")
def check() -> ResponseReturnValue:
    form = request.form
    options = (
        options_in(form["adopt"]) if "adopt" in form else {n: form.get(n, "") for n in _OPTIONS}
    )
    further = list(zip(form.getlist("test_maze"), form.getlist("test_answer"), strict=False))
    try:
        # A part that was chosen stays chosen for what follows from its verdict, but not for Check.
        lines = form.get("lines") or (
            form.get("taken", "") if {"adopt", "more"} & set(form) else ""
        )
        work = _Work(options | {"lines": lines}, form.get("answer", ""), further * ("more" in form))
        verdict = Markup(heavy.call(_verdict, Upload.posted(), work))
    except Ambiguity as question:
        verdict = Markup(render_template("checking/question.html", question=question))
    except InputError as error:
        if is_partial():
            raise
        return _page(options=options, message=str(error)), 400
    if is_partial():
        return render_template("checking/checked.html", verdict=verdict, options=options)
    return _page(verdict=verdict, options=options)


def _verdict(upload: Upload, work: _Work) -> str:
    reading, method = upload.read(), Method.parse(work.options)
    scope = Scope.parse(work.options, reading.guessed)
    tests = [
        (native.parse(maze.replace("\r", "")), answer)
        for maze, answer in work.further[:MOST_PROBES]
    ]
    for maze, answer in (reading.maze, work.answer), *tests:
        length.refuse_if_endless(answer, maze, method.solver.is_exponential)
    lines = work.answer.splitlines()
    try:
        further = [(maze, answer) for maze, answer in tests if answer.strip()]
        verdict = check_answer(reading.maze, method, work.answer, scope, further)
    except Doubt as doubt:
        return render_template("checking/doubt.html", doubt=doubt, lines=lines)
    own, faults, small = explanation.evidence(verdict)
    maze, form = verdict.right.maze, verdict.answer.form
    return render_template(
        "checking/verdict.html",
        reading=reading,
        was_chosen=upload.hints.reading is not None,
        scope=scope,
        verdict=verdict,
        lines=lines,
        findings=list(explanation.findings(verdict)),
        departure=explanation.departure(verdict),
        is_drawn=explanation.is_drawn(maze),
        tests=tests or [(probe, "") for probe in explanation.probes(verdict)],
        own=own,
        faults=faults,
        small=small,
        full_size=small
        and len(small.cells) != len(maze.cells)
        and at_size_of(maze, faults, own, form),
        form=form,
        log_query=_log_query(verdict, work.answer),
    )


def _log_query(verdict: Verdict, text: str) -> str | None:
    """For the watch page, if the output has a log that can be played."""
    has_log = verdict.answer.log or any(isinstance(part, Log) for part in verdict.parts)
    if has_log and not verdict.right.ranking:
        with suppress(InputError):
            maze, kind = verdict.right.maze, verdict.method.solver.container.discipline
            return query_of(watch_log(maze, verdict.method, text, _("Your log"), kind))
    return None


@blueprint.get("/pack.zip")
def download_pack() -> Response:
    options = request.args.to_dict()
    return named("test-pack.zip", heavy.respond("application/zip", pack.make_pack, options))
