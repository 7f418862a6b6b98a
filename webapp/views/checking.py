"""Check my work: paste a maze and a program's output, and learn what is wrong with it."""

from urllib.parse import parse_qsl

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.maze import write
from webapp.search.method import Method
from webapp.tutor import pack
from webapp.tutor.checking import explanation
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.checking.verdict import check as check_answer
from webapp.tutor.examples import EXAMPLES
from webapp.tutor.faults import FAULTS, cause_label
from webapp.views.errors import is_partial
from webapp.views.exporting import download
from webapp.views.importing import posted_maze
from webapp.views.links import posted_link
from webapp.views.side_lane import heavy, search
from webapp.words import InputError

blueprint = Blueprint("checking", __name__, url_prefix="/check")
blueprint.record(
    lambda setup: setup.app.jinja_env.globals.update(
        FAULTS=FAULTS,
        HEADLINES=explanation.HEADLINES,
        cause_label=cause_label,
        as_text=as_text,
        native=write.native,
    )
)


def _page(**context: object) -> str:
    usual = {
        "maze_text": write.native(EXAMPLES["classic"].maze),
        "options": {},
        "most_cases": pack.MOST_CASES,
    }
    return render_template("checking/page.html", **usual | context)


@blueprint.get("")
def page() -> str:
    return _page()


@blueprint.post("/from-lab")
def from_lab() -> str:
    source, method = posted_link()
    return _page(maze_text=write.native(source.maze()), options=method.options())


@blueprint.post("")
def check() -> ResponseReturnValue:
    try:
        findings = _findings()
    except InputError as error:
        return (
            render_template("notice.html", message=str(error))
            if is_partial()
            else _page(message=str(error))
        ), 400
    return (
        render_template("checking/verdict.html", **findings) if is_partial() else _page(**findings)
    )


def _findings() -> dict[str, object]:
    reading = posted_maze()
    method = Method.parse(
        dict(parse_qsl(request.form["adopt"])) if "adopt" in request.form else request.form
    )
    answer = request.form.get("answer", "")
    heavy(
        len(reading.maze.cells) > 200
        or len(answer) > 4000
        or len(search(method, reading.maze)) > 600
    )
    verdict = check_answer(reading.maze, method, answer)
    own, faults, small = explanation.evidence(verdict, method)
    return {
        "reading": reading,
        "method": method,
        "options": method.options(),
        "verdict": verdict,
        "departure": explanation.departure(verdict),
        "own": own,
        "faults": faults,
        "small": small,
        "form": verdict.answer.form,
    }


@blueprint.get("/pack.zip")
def download_pack() -> Response:
    heavy()
    return download(pack.make_pack(request.args), "test-pack.zip", "application/zip")
