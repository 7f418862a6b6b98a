"""Headers that every response carries."""

from flask import Blueprint, Response

blueprint = Blueprint("security", __name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors "
)


@blueprint.after_app_request
def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY + "'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "strict-origin"
    return response
