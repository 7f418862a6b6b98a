"""Headers that every response carries."""

from flask import Response, request

from webapp.web.site import settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data: blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
_FRAMED = "sharing.embed", "lessons.embed"


def add_headers(response: Response) -> Response:
    # Even `frame-ancestors *` would shut out slides opened from a file.
    framers = "" if request.endpoint in _FRAMED else "; frame-ancestors 'none'"
    response.headers["Content-Security-Policy"] = _POLICY + framers
    response.headers["X-Mazetrace"] = "1"  # tells our own error pages from a proxy's
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "strict-origin"
    if settings().hosted:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
