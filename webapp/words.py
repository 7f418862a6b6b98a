"""Every sentence that a user reads passes through here, so that it can be found and translated."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

# The translations for the request in hand. The command line and the API stay in English.
catalogue: ContextVar[Mapping[str, str]] = ContextVar("catalogue", default=MappingProxyType({}))


@contextmanager
def in_english() -> Iterator[None]:
    token = catalogue.set({})
    try:
        yield
    finally:
        catalogue.reset(token)


def translate(text: str) -> str:
    return catalogue.get().get(text) or text


def _(text: str, /, **values: object) -> str:
    """Translate a sentence, and fill in its `{placeholders}`."""
    return translate(text).format(**values)


def translatable(text: str) -> str:
    """Mark a sentence that is kept in a table and passed to `_` when it is shown."""
    return text


class InputError(ValueError):
    """What the user gave cannot be used. The message says why, in their terms."""
