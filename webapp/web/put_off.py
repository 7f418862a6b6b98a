"""Work that the server could not take counts from when it first came, if the same is sent again soon.

The browser holds the proof, in a signed cookie, since the database may be what failed.
"""

import json
from datetime import datetime, timedelta

from flask import Response, request
from itsdangerous import BadData, URLSafeSerializer

from webapp.course.tokens import digest
from webapp.web.site import now, settings

PATIENCE = timedelta(minutes=15)
_COOKIE = "put-off"


def first_sent() -> datetime:
    try:
        sent = datetime.fromisoformat(_signer().loads(request.cookies.get(_COOKIE, "")))
    except BadData:
        return now()
    return sent if now() - sent <= PATIENCE else now()


def remember(response: Response) -> None:
    response.set_cookie(
        _COOKIE,
        _signer().dumps(first_sent().isoformat()),
        PATIENCE,
        path=request.path,
        secure=settings().hosted,
        httponly=True,
        samesite="Lax",
    )


def _signer() -> URLSafeSerializer:
    """Its signatures fit only this form at this address. Line ends change as a page sends it again."""
    form = [(name, text.splitlines()) for name, text in request.form.items(multi=True)]
    work = json.dumps([request.path, [field for field in form if field[0] != "csrf_token"]])
    return URLSafeSerializer(settings().secret_key or "", salt=f"{_COOKIE} {digest(work)}")
