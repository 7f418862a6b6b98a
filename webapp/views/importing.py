"""The import dialog: read a pasted or uploaded maze, and show what was read."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.maze import code
from webapp.maze.read import Question, Reading, parse_hints, read_file, read_text
from webapp.views.links import Source
from webapp.words import InputError

blueprint = Blueprint("importing", __name__)
blueprint.add_app_template_filter(code.to_digits, "digits")


@blueprint.post("/import")
def preview() -> ResponseReturnValue:
    try:
        reading = posted_maze()
    except Question as question:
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
    return read_file(upload.read(), hints) if upload else read_text(form.get("text", ""), hints)
