"""Check my work: paste a maze and a program's output, and learn what is wrong with it."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.maze import write
from webapp.search.method import Method
from webapp.tutor import pack
from webapp.tutor.checking import explanation, length
from webapp.tutor.checking.verdict import check as check_answer
from webapp.tutor.examples import EXAMPLES
from webapp.web import heavy
from webapp.web.caching import cached
from webapp.web.downloads import named
from webapp.web.errors import is_partial
from webapp.web.links import Link, options_in
from webapp.web.uploads import Upload
from webapp.words import InputError

blueprint = Blueprint("checking", __name__, url_prefix="/check")


def _page(**context: object) -> str:
    usual = {
        "maze_text": write.native(EXAMPLES["classic"].maze),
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
    try:
        method = Method.parse(options_in(form["adopt"]) if "adopt" in form else form)
        verdict = Markup(heavy.call(_verdict, Upload.posted(), method, form.get("answer", "")))
    except InputError as error:
        if is_partial():
            raise
        return _page(message=str(error)), 400
    if is_partial():
        return render_template("checking/checked.html", verdict=verdict, options=method.options())
    return _page(verdict=verdict, options=method.options())


def _verdict(upload: Upload, method: Method, answer: str) -> str:
    reading = upload.read()
    length.refuse_if_endless(answer, reading.maze, method.solver.finds_all)
    verdict = check_answer(reading.maze, method, answer)
    own, faults, small = explanation.evidence(verdict, method)
    return render_template(
        "checking/verdict.html",
        reading=reading,
        method=method,
        verdict=verdict,
        departure=explanation.departure(verdict),
        is_drawn=explanation.is_drawn(reading.maze),
        own=own,
        faults=faults,
        small=small,
        form=verdict.answer.form,
    )


@blueprint.get("/pack.zip")
def download_pack() -> Response:
    options = request.args.to_dict()
    return named("test-pack.zip", heavy.respond("application/zip", pack.make_pack, options))
