"""Add new sentences to the catalogues and drop old ones: python -m webapp.translations"""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from webapp.search import listing
from webapp.translations import FOLDER, LANGUAGES, read
from webapp.tutor.lessons import library

_SOURCES = [("webapp/**.py", "python"), ("templates/**.html", "jinja2.ext:babel_extract")]
_HEADER = "# Mazetrace. Model-translated; see docs/teaching.md."


def sentences() -> list[str]:
    options = {"templates/**.html": {"silent": "false"}}
    found = extract_from_dir(
        FOLDER.parent.parent, _SOURCES, options, keywords={"_": None, "translatable": None}
    )
    texts = [str(text) for _file, _line, text, *_rest in found]
    for path in sorted(listing.FOLDER.rglob("*.txt")):
        name = path.relative_to(listing.FOLDER).with_suffix("").as_posix()
        texts += [line.code.strip() for line in listing.sections(name).get("pseudocode", [])]
    texts += [text for name in library.BUILT_IN for text in library.original(name).prose()]
    return list(dict.fromkeys(filter(None, texts)))


def write(language: str, known: dict[str, str]) -> None:
    catalog = Catalog(
        language.replace("-", "_"), header_comment=_HEADER, project="Mazetrace", fuzzy=False
    )
    for text in sentences():
        catalog.add(text, known.get(text, "")).flags.clear()
    with (FOLDER / f"{language}.po").open("wb") as file:
        write_po(file, catalog, width=0)


if __name__ == "__main__":
    for name in LANGUAGES.keys() - {"en"}:
        write(name, read(name))
