"""The gettext catalogues, and the list of sentences that they must cover."""

from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "EN", "zh-Hans": "简体", "zh-Hant": "繁體"}


def read(language: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (FOLDER / f"{language}.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string)
            for entry in read_po(file)
            if entry.id and not entry.fuzzy
        }
