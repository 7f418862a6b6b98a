"""Another maze in place of the one in a program's source. Only a copy is changed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from webapp.maze.grid import Maze
from webapp.maze.read.program import STRING

_TOKEN = re.compile(
    rf"""
      (?: // | \# ) [^\n]* | /\* .*? \*/       # a comment, or a line for the preprocessor
    | \b new \b | \w+ (?= \s* \[ )             # new int[], between two rows
    | \[ \s* \w+ \s* \] (?= \s* [=\[] )        # maze[2] =, between two rows
    | (?P<value> '\\?.' | "\\?." | -? [\w.]+ ) # '#', 1 or WALL
    | (?P<text> {STRING} )                     # "#..#"
    """,
    re.VERBOSE | re.DOTALL,
)
_COMMONEST = 6  # tokens that are tried as the wall


@dataclass(frozen=True)
class Template:
    """The text is the file's bytes, one to a character, so that any encoding passes through."""

    text: str
    maze: Maze
    spans: list[tuple[int, int]]  # of each cell
    wall: str
    floor: str

    def with_maze(self, maze: Maze) -> bytes:
        """The ends keep their own symbols."""
        ends, pieces, at = {maze.place(maze.start), maze.place(maze.exit)}, list[str](), 0
        for place, (first, last) in enumerate(self.spans):
            if place not in ends:
                pieces += self.text[at:first], self.floor if maze.cells[place] else self.wall
                at = last
        return "".join([*pieces, self.text[at:]]).encode("latin-1")


def template_of(source: bytes, maze: Maze) -> Template | None:
    """Where that maze is written, cell by cell, if it is."""
    text = source.decode("latin-1")
    pattern = "".join("0" if cost else "1" for cost in maze.cells)
    for spans in _streams(text):
        tokens = [text[first:last] for first, last in spans]
        for wall, _count in Counter(tokens).most_common(_COMMONEST):
            at = "".join("01"[token == wall] for token in tokens).find(pattern)
            if at >= 0 and "1" in pattern:
                cells = slice(at, at + len(pattern))
                floors = Counter(token for token in tokens[cells] if token != wall)
                return Template(text, maze, spans[cells], wall, floors.most_common(1)[0][0])
    return None


def _streams(text: str) -> Iterator[list[tuple[int, int]]]:
    """The values in the code; and then the letters in its strings, with their spaces and without."""
    found = list(_TOKEN.finditer(text))
    yield [each.span() for each in found if each["value"]]
    for skipped in "\r\n\"'", "\r\n\"' ,":
        places = (range(*each.span()) for each in found if each["text"])
        yield [(at, at + 1) for span in places for at in span if text[at] not in skipped]
