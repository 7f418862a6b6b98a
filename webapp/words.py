"""Every sentence that a user reads passes through here, so that it can be found and translated."""


def translate(text: str) -> str:
    return text


def _(text: str, /, **values: object) -> str:
    """Fill in a sentence's `{placeholders}`."""
    return translate(text).format(**values)


def later(text: str) -> str:
    """Mark a sentence that is kept in a table and passed to `_` when it is shown."""
    return text


class InputError(ValueError):
    """What the user gave cannot be used. The message says why, in their terms."""
