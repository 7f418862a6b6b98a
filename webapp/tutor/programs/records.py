"""What a run's file and a submission share. Anyone may have written either."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from webapp.maze.files import MAX_BYTES, to_text
from webapp.words import InputError, _

T = TypeVar("T")


class Source(NamedTuple):
    name: str
    text: str  # in which a byte that is not UTF-8 is a lone surrogate


def json_record(data: bytes | str, name: str, version: int, refusal: str) -> dict[str, Any]:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(refusal) from error
    if not isinstance(record, dict) or record.get("format") != name:
        raise InputError(refusal)
    if (found := record.get("version")) != version:
        is_newer = isinstance(found, int) and found > version
        raise InputError(
            _("This file was made by a newer version of Mazetrace.") if is_newer else refusal
        )
    return record


def typed(value: object, kind: type[T], most: int = MAX_BYTES) -> T:
    """`most` bounds a number, or else a length."""
    size = value if isinstance(value, int) else len(value) if isinstance(value, str | list) else 0
    if not isinstance(value, kind) or not 0 <= size <= most:
        raise ValueError
    return value


def one_of(value: object, choices: Sequence[str]) -> str:
    return choices[choices.index(value)]


def undecoded(data: bytes) -> str:
    """The runner has no library to find an encoding, so it keeps the bytes for the site."""
    return data.decode(errors="surrogateescape")


def decoded(text: str) -> str:
    data = b""
    with suppress(UnicodeError, InputError):
        data = text.encode(errors="surrogateescape")
        return text if data == text.encode(errors="replace") else to_text(data)
    return data.decode(errors="replace")
