"""The page's language: the one chosen with the switch, or else the browser's."""

from functools import cache

from flask import Response, g, request
from werkzeug.wrappers import Request

from webapp import translations, words
from webapp.translations import LANGUAGES


@cache
def catalogue(language: str) -> dict[str, str]:
    return {} if language == "en" else translations.read(language)


def preferred(asking: Request) -> str:
    if asking.cookies.get("language") in LANGUAGES:
        return asking.cookies["language"]
    for tag, _quality in asking.accept_languages:
        language, *rest = tag.lower().split("-")
        if language == "zh":
            is_traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
            return "zh-Hant" if is_traditional else "zh-Hans"
        if language == "en":
            break
    return "en"


def use(language: str) -> None:
    g.language = language
    words.catalogue.set(catalogue(language))


def choose() -> None:
    use("en" if request.blueprint == "api" or request.endpoint == "static" else preferred(request))


def forget(_error: BaseException | None) -> None:
    words.catalogue.set({})


def vary(response: Response) -> Response:
    if request.endpoint != "static":
        response.vary.update(["Accept-Language", "Cookie", "HX-Request-Type"])
    return response
