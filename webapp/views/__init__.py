"""The pages and the API: one thin blueprint a feature."""

import importlib
import pkgutil

from flask import Flask

from webapp.words import _


def register(app: Flask) -> None:
    """Every module under this package that has a `blueprint` is a feature."""
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["_"] = _
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        if blueprint := getattr(importlib.import_module(module.name), "blueprint", None):
            app.register_blueprint(blueprint)
