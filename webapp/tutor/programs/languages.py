"""The languages that can be built and watched."""

from pathlib import Path, PurePath

from webapp.search import listing

LANGUAGES = {name: listing.LANGUAGES[name].label for name in ("c", "cpp", "java", "python")}
STARTERS = {name: listing.LANGUAGES[name].file for name in LANGUAGES}
HEADERS = ".h", ".hpp", ".hh"

_BY_SUFFIX = {".c": "c", ".java": "java", ".py": "python"}
_BY_SUFFIX |= dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "cpp")
_BY_SUFFIX |= dict.fromkeys(HEADERS, "header")


def language_of(name: str) -> str:
    """Nothing, for a file that is in none of them."""
    return _BY_SUFFIX.get(PurePath(name).suffix.lower(), "")


def starter(language: str) -> str:
    """It reads the maze, and leaves the search to the student."""
    return (Path(__file__).with_name("starters") / f"{STARTERS[language]}.txt").read_text()
