"""Failures, told in the form that the caller can show: JSON, a fragment or a page."""

from flask import Blueprint, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import HTTPException

from webapp.maze.read import Ambiguity
from webapp.words import InputError, _, translatable

blueprint = Blueprint("errors", __name__)

_EXPLANATIONS = {
    404: translatable("There is nothing at this address."),
    413: translatable("This is larger than the limit of 8 MB."),
    500: translatable("Something went wrong on the server. Please try again."),
}


def is_partial() -> bool:
    """Whether htmx asked for a fragment, and not for the whole page as it does on Back."""
    return request.headers.get("HX-Request-Type") == "partial"


@blueprint.app_errorhandler(InputError)
def refuse_input(error: InputError) -> ResponseReturnValue:
    if isinstance(error, Ambiguity):
        return _tell(_("{question} Answer with ?{name}=", question=error, name=error.option), 400)
    return _tell(str(error), 400)


@blueprint.app_errorhandler(HTTPException)
def refuse_request(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 413:
        _drain()
    standard = error.description == type(error).description
    known = _EXPLANATIONS.get(status) if standard else None
    return _tell(_(known) if known else error.description or "", status)


@blueprint.app_errorhandler(DBAPIError)
def report_database(error: DBAPIError) -> ResponseReturnValue:
    # The driver's own message can quote a row, so only its kind is logged.
    current_app.logger.error(
        "Database failure in %s: %s", request.endpoint, type(error.orig).__name__
    )
    return _tell(
        _(
            "The database did not answer, so this may not be saved. Try again: nothing is counted twice."
        ),
        503,
    )


def _drain() -> None:
    """A client that is still sending sees a broken connection instead of the reason."""
    for _megabyte in range(64):
        if not request.environ["wsgi.input"].read(2**20):
            return


def _tell(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return jsonify(error=message), status
    if is_partial():
        return render_template("notice.html", message=message), status
    return render_template("error.html", message=message, status=status), status
