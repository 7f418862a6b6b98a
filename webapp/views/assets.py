"""Static files: minified on first use, under an address that changes when any of them does."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin
from flask import Flask, Response, abort

_MINIFIERS = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}
_TYPES = mimetypes.MimeTypes()  # Python's own table, and not the Windows registry's


def register(app: Flask, folder: Path) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*"))}
    # One fingerprint for the whole folder lets modules import each other by relative path.
    current = hashlib.sha256(b"".join(map(Path.read_bytes, files.values()))).hexdigest()[:10]

    @app.get("/static/<version>/<path:filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(_minified(files[filename]), mimetype=_TYPES.guess_type(filename)[0])
        # A page opened before an upgrade may still ask, under the old fingerprint.
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if version == current else "no-cache"
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["version"] = current


@cache
def _minified(path: Path) -> bytes:
    minify = None if ".min" in path.suffixes else _MINIFIERS.get(path.suffix)
    return bytes(minify(path.read_bytes()) if minify else path.read_bytes())
