"""`--debug`: Flask's own server, which restarts on an edit and shows tracebacks."""

from werkzeug.serving import is_running_from_reloader

from webapp.app import ROOT, create_app
from webapp.server import announce, new_pool, worker
from webapp.settings import Settings
from webapp.words import InputError


def serve(settings: Settings) -> None:
    if settings.hosted or not settings.is_loopback:
        raise InputError("--debug shows the code to whoever connects, so it is for 127.0.0.1 only.")
    settings, first_link = worker.prepare(settings, workers=1)
    app = create_app(settings, new_pool())
    if is_running_from_reloader():
        app.extensions["foreman"].start()
        announce(settings, first_link)
    watched = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static" / "built").iterdir()]
    app.run(
        settings.host,
        settings.port,
        debug=True,
        load_dotenv=False,
        use_evalex=False,
        extra_files=list(map(str, watched)),
    )
