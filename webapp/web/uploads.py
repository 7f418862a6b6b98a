"""A maze as a form brings it, to be read in the pool."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import request

from webapp.maze.read import Hints, Reading, parse_hints, read_file, read_text


def hints_in(fields: Mapping[str, str]) -> Hints:
    return parse_hints(*map(fields.get, ("wall", "start", "exit", "reading")))


class Upload(NamedTuple):
    content: str | bytes
    hints: Hints

    @classmethod
    def posted(cls) -> Upload:
        form, file = request.form, request.files.get("file")
        return cls(file.read() if file else form.get("text", ""), hints_in(form))

    def read(self) -> Reading:
        if isinstance(self.content, str):
            return read_text(self.content, self.hints)
        return read_file(self.content, self.hints)
