"""The import dialog: read a pasted or uploaded maze, and show what was read."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.maze.read import Ambiguity, Reading
from webapp.web import heavy
from webapp.web.links import Source
from webapp.web.uploads import Upload
from webapp.words import InputError

blueprint = Blueprint("importing", __name__)


@blueprint.post("/import")
def preview() -> ResponseReturnValue:
    try:
        reading, source = heavy.call(_read, Upload.posted())
    except Ambiguity as question:
        return render_template(
            "importing/preview.html", question=question, reading=None, grid=question.grid
        )
    except InputError as error:
        return render_template("notice.html", message=str(error)), 400
    return render_template(
        "importing/preview.html", question=None, reading=reading, grid=reading.maze, source=source
    )


def _read(upload: Upload) -> tuple[Reading, str]:
    reading = upload.read()
    return reading, Source.of(reading.maze).query()
