"""The page's language: the one chosen with the switch, or else the browser's."""

from functools import cache

from flask import Blueprint, Response, g, request

from webapp import translations, words
from webapp.translations import LANGUAGES

blueprint = Blueprint("language", __name__)
blueprint.record(lambda setup: setup.app.jinja_env.globals.update(LANGUAGES=LANGUAGES))


@cache
def catalogue(language: str) -> dict[str, str]:
    return {} if language == "en" else translations.read(language)


def _preferred() -> str:
    if request.cookies.get("language") in LANGUAGES:
        return request.cookies["language"]
    for tag, _quality in request.accept_languages:
        language, *rest = tag.lower().split("-")
        if language == "zh":
            is_traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
            return "zh-Hant" if is_traditional else "zh-Hans"
        if language == "en":
            break
    return "en"


@blueprint.before_app_request
def choose() -> None:
    g.language = (
        "en" if request.blueprint == "api" or request.endpoint == "static" else _preferred()
    )
    words.catalogue.set(catalogue(g.language))


@blueprint.teardown_app_request
def forget(_error: BaseException | None) -> None:
    words.catalogue.set({})


@blueprint.after_app_request
def vary(response: Response) -> Response:
    if request.endpoint != "static":
        response.vary.update(["Accept-Language", "Cookie", "HX-Request-Type"])
    return response
