"""The gallery of examples."""

from flask import Blueprint, render_template

from webapp.tutor.examples import EXAMPLES

blueprint = Blueprint("examples", __name__)


@blueprint.get("/examples")
def page() -> str:
    return render_template("examples/page.html", examples=EXAMPLES.values())
