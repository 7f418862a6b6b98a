"""Failures, told in the form that the caller can show: JSON, a fragment or a page."""

from flask import Response, current_app, jsonify, make_response, render_template, request
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import HTTPException

from webapp.course.health import Trouble
from webapp.maze.read import Ambiguity
from webapp.pool.calls import Broken
from webapp.words import InputError, _, translatable

RETRY_TIME = 2  # seconds
_LONGEST_RESENT = 1_000_000  # bytes of a form

_EXPLANATIONS = {
    404: translatable("There is nothing at this address."),
    408: translatable("Only part of this arrived, so nothing was done. Send it again."),
    413: translatable("This is larger than the limit of 8 MB."),
    500: translatable("Something went wrong on the server. Please try again."),
    504: translatable(
        "The server did not finish in time, so this may not be saved. Try again: nothing is counted twice."
    ),
}


def is_partial() -> bool:
    """Whether htmx asked for a fragment, and not for the whole page as it does on Back."""
    return request.headers.get("HX-Request-Type") == "partial"


def refuse_input(error: InputError) -> Response:
    if isinstance(error, Ambiguity):
        return _tell(_("{question} Answer with ?{name}=", question=error, name=error.option), 400)
    return _tell(str(error), 400)


def refuse_request(error: HTTPException) -> Response:
    status = error.code or 500
    standard = error.description == type(error).description
    known = _EXPLANATIONS.get(status) if standard else None
    return _tell(_(known) if known else error.description or "", status)


def ask_to_retry(error: Exception) -> Response:
    """Nothing was done. Scripts send the request again by themselves, and so does the page."""
    if isinstance(error, Broken):
        current_app.logger.error("Failure in %s: %s", request.endpoint, error)
    message = _("The server is busy. Try again in a few seconds.")
    response = _tell(message, 503, "busy.html", can_resend=_can_resend())
    response.retry_after = RETRY_TIME
    return response


def _can_resend() -> bool:
    """A page cannot hold a file, and must not pass another site's form off as its own."""
    if request.method == "GET":
        return True
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    is_held = 0 < (request.content_length or 0) < _LONGEST_RESENT
    return is_ours and is_held and bool(request.form) and not any(request.files.values())


def report_database(error: DBAPIError) -> Response:
    trouble = Trouble.of(error)
    current_app.logger.error("Database failure in %s: %s", request.endpoint, trouble)
    if trouble.cause == "locked":
        return ask_to_retry(error)
    return _tell(
        _(
            "The database did not answer, so this may not be saved. Try again: nothing is counted twice."
        ),
        503,
    )


def _tell(message: str, status: int, page: str = "error.html", **more: object) -> Response:
    # htmx leaves the page alone when the server fails, and shows the words above it.
    is_for_script = "HX-Request-Type" in request.headers and status >= 500
    wants_json = (
        request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"
    )
    if wants_json or is_for_script:
        response = jsonify(error=message)
    else:
        template = "notice.html" if is_partial() else page
        response = make_response(render_template(template, message=message, status=status, **more))
    response.status_code, response.cache_control.no_store = status, True
    return response
