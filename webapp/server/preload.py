"""What every process needs, made once, in the process that the others are forked from."""

import gc
import importlib
import signal

from webapp.app import create_app
from webapp.server import host
from webapp.settings import Settings
from webapp.translations import LANGUAGES
from webapp.web import language

_MODULES = (
    "webapp.commands",
    "webapp.server.worker",
    "webapp.maze.read.arrays",
    "chardet",
    "markdown_it",
    "pygments.lexers.c_cpp",
    "pygments.lexers.jvm",
    "pygments.lexers.python",
    "segno",
)
_HELPERS_TEMPLATES = "checking/verdict.html", "figures.html"

# A host may signal every process. If this one went first, nobody would see the workers to their end.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
host.keep_memory_lean()
for module in _MODULES:
    importlib.import_module(module)
for name in LANGUAGES:
    language.catalogue(name)
_APP = create_app(Settings())
for name in _HELPERS_TEMPLATES:
    _APP.jinja_env.get_template(name)
gc.freeze()  # the collector would otherwise write to all of this, and so copy it, in each fork


def enter() -> None:
    """Make this process a helper. Templates need a request, so it gets an empty one."""
    _APP.test_request_context("/nowhere").push()
