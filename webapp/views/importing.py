"""The import dialog: read a pasted or uploaded maze, and show what was read."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.maze import code
from webapp.maze.read import Ambiguity, Hints, Reading, parse_hints, read_file, read_text
from webapp.views.links import Source
from webapp.views.side_lane import LIGHT_BYTES, LIGHT_CELLS, heavy
from webapp.words import InputError

blueprint = Blueprint("importing", __name__)
blueprint.add_app_template_filter(code.to_digits, "digits")


@blueprint.post("/import")
def preview() -> ResponseReturnValue:
    try:
        reading = posted_maze()
    except Ambiguity as question:
        return render_template("importing/preview.html", question=question, grid=question.grid)
    except InputError as error:
        return render_template("importing/preview.html", message=str(error)), 400
    source = Source.of(reading.maze).query()
    return render_template(
        "importing/preview.html", reading=reading, grid=reading.maze, source=source
    )


def posted_maze() -> Reading:
    form, upload = request.form, request.files.get("file")
    hints = parse_hints(form.get("wall"), form.get("start"), form.get("exit"))
    return (
        read_upload(upload.read(), hints)
        if upload
        else _light(partial(read_text, form.get("text", ""), hints))
    )


def read_upload(data: bytes, hints: Hints) -> Reading:
    heavy(data.startswith((b"PK", b"\x89PNG")))  # a small one of these can hold a great deal
    return _light(partial(read_file, data, hints))


def _light(read: Callable[[], Reading]) -> Reading:
    heavy(len(request.get_data()) > LIGHT_BYTES)
    reading = read()
    heavy(len(reading.maze.cells) > LIGHT_CELLS)
    return reading
