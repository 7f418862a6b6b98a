"""Static files, as `npm run build` bundles them, under an address that changes when any does."""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote

import brotli
from flask import Flask, Response, abort, request

_TYPES = mimetypes.MimeTypes()  # Python's own table, and not the Windows registry's
# Each file is compressed once, so it gets the slow, tight settings that these have by default.
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}


def register(app: Flask, folder: Path) -> None:
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]
    # Inline, since a browser asks for a page's icon again whenever the address changes.
    app.jinja_env.globals["ICON"] = "data:image/svg+xml," + quote(files["icon.svg"], " =/:")

    @app.get("/static/<version>/<filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(files[filename], mimetype=_TYPES.guess_type(filename)[0])
        if encoding := request.accept_encodings.best_match(_COMPRESSORS):
            response.data = _compressed(files[filename], encoding)
            response.content_encoding = encoding
        # A page opened before an upgrade may still ask, under the old fingerprint.
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if version == current else "no-cache"
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["version"] = current


@cache
def _compressed(data: bytes, encoding: str) -> bytes:
    return _COMPRESSORS[encoding](data)
