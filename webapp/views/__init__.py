"""The pages and the API: one thin blueprint a feature."""

from flask import Flask

from webapp.views import api, errors, importing, lab, security, wire
from webapp.words import _

__all__ = ["register", "wire"]


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["_"] = _
    for feature in security, errors, lab, importing, api:
        app.register_blueprint(feature.blueprint)
