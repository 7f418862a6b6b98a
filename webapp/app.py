"""The application factory."""

import hashlib
from pathlib import Path

from flask import Flask
from flask_compress import Compress

from webapp import views
from webapp.maze.files import MAX_BYTES
from webapp.settings import Settings

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_YEAR = 365 * 24 * 3600
_FORM_OVERHEAD = 64 * 1024


def create_app(settings: Settings) -> Flask:
    app = Flask(
        __name__,
        template_folder=ROOT / "templates",
        static_folder=ROOT / "static",
        static_url_path=f"/static/{_fingerprint(ROOT / 'static')}",
    )
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MAX_BYTES + _FORM_OVERHEAD,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES + _FORM_OVERHEAD,
        SEND_FILE_MAX_AGE_DEFAULT=_YEAR,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_LEVEL=4,
        COMPRESS_BR_LEVEL=5,
    )
    Compress(app).compress_mimetypes_set.add(views.wire.MIME_TYPE)
    views.register(app)
    return app


def _fingerprint(folder: Path) -> str:
    """One for the whole folder, so that modules can import each other by relative path."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
