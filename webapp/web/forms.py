"""Reading a posted form in memory that grows no faster than the form."""

import re
from typing import IO, Any
from urllib.parse import unquote_to_bytes

import flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

MOST_FIELDS = 30_000  # a roster's preview has a box to tick for each student


class _Parser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *more: Any, **named: Any) -> Any:
        """The standard library takes 500 MB to read 6 MB of escaped line ends."""
        if mimetype != "application/x-www-form-urlencoded":
            return super().parse(stream, mimetype, *more, **named)
        fields = stream.read().split(b"&", MOST_FIELDS)
        if len(fields) > MOST_FIELDS:
            raise RequestEntityTooLarge
        pairs = (field.partition(b"=") for field in fields if field)
        form = self.cls((_unquote(name), _unquote(value)) for name, _equals, value in pairs)
        return stream, form, self.cls()


def _unquote(quoted: bytes) -> str:
    # Each piece ends just before an escape, so none is cut in two.
    pieces = (
        found[0] for found in re.finditer(rb"(?s).{1,30000}[^%]*", quoted.replace(b"+", b" "))
    )
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")


class Request(flask.Request):
    form_data_parser_class = _Parser
