"""The lessons that are built in. Their files are in English, and the catalogues translate them."""

from functools import cache
from pathlib import Path

from webapp.tutor.lessons import file
from webapp.tutor.lessons.lesson import Lesson
from webapp.words import translate


def _shelf(name: str) -> dict[str, str]:
    """A file is named for its place and its lesson, like 1-stack.md."""
    paths = sorted((Path(__file__).parent / name).glob("*.md"))
    return {path.stem.partition("-")[2]: path.read_text("utf-8") for path in paths}


FULL, EXAMPLES = _shelf("full"), _shelf("examples")
BUILT_IN = FULL | EXAMPLES


@cache
def original(name: str) -> Lesson:
    return file.read(BUILT_IN[name])


def translated(name: str) -> Lesson:
    return original(name).reworded(translate)


def after(name: str) -> str | None:
    """The one that follows it on its shelf."""
    names = list(FULL if name in FULL else EXAMPLES)
    return names[names.index(name) + 1] if name in names[:-1] else None


def titles() -> list[tuple[str, str]]:
    return [(name, translate(original(name).title)) for name in BUILT_IN]
