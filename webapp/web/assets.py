"""Static files, as `npm run build` bundles them, under an address that changes when any does."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from urllib.parse import quote

from flask import Response, abort, request

from webapp.web import compression
from webapp.web.caching import cached

_TYPES = mimetypes.MimeTypes()  # Python's own table, and not the Windows registry's


class Assets:
    def __init__(self, folder: Path) -> None:
        self._files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
        self._version = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:10]
        # Inline, since a browser asks for a page's icon again whenever the address changes.
        self.icon = "data:image/svg+xml," + quote(self._files["icon.svg"], " =/:")

    @cached()
    def serve(self, version: str, filename: str) -> Response:
        if filename not in self._files:
            abort(404)
        encoding = compression.choose(request.accept_encodings)
        response = Response(
            _compressed(self._files[filename], encoding), mimetype=_TYPES.guess_type(filename)[0]
        )
        if encoding:
            response.content_encoding = encoding
        # A page opened before an upgrade may still ask, under the old fingerprint.
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if version == self._version else "no-cache"
        return response

    def add_version(self, endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["version"] = self._version


@cache
def _compressed(data: bytes, encoding: str | None) -> bytes:
    return b"".join(compression.compress([data], encoding, compression.MOST))
