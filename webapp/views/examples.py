"""The gallery of examples."""

from flask import Blueprint, render_template

from webapp.tutor.examples import EXAMPLES
from webapp.web.caching import cached

blueprint = Blueprint("examples", __name__)


@blueprint.get("/examples")
@cached()
def page() -> str:
    return render_template("examples/page.html", examples=EXAMPLES.values())
