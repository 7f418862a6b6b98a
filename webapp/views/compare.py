"""Two solvers, or one under two conventions, on one maze."""

from flask import Blueprint, render_template

from webapp.web.caching import cached

blueprint = Blueprint("compare", __name__)


@blueprint.get("/compare")
@cached()
def page() -> str:
    return render_template("compare/page.html")
