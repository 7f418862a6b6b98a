"""A listing as the lab shows it: each line in pieces, with the kind of token that colours each."""

import re

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Literal, Name

from webapp.search.listing import listing
from webapp.search.method import Method
from webapp.words import _

Piece = tuple[str, str]  # its text, and its kind or nothing

# The first that a token belongs to counts.
_KINDS = {
    Comment.Preproc: "keyword",
    Comment: "comment",
    Keyword.Type: "type",
    Keyword: "keyword",
    Name.Function: "name",
    Name.Builtin: "type",
    Literal: "literal",
}


def shown(method: Method, language: str) -> dict[str, object]:
    code = listing(method, language)
    lines = map(_prose, code.lines) if language == "pseudocode" else lexed(code.lines, language)
    return code._asdict() | {"lines": list(lines)}


def _prose(line: str) -> list[Piece]:
    keywords = _("else if|else|if|unless|while|for each|repeat|until")
    found = re.match(f"( *)({keywords})(.*)", line)
    return [(found[1], ""), (found[2], "keyword"), (found[3], "")] if found else [(line, "")]


def lexed(lines: list[str], language: str) -> list[list[Piece]]:
    pieces: list[list[Piece]] = [[]]
    for token, text in get_lexer_by_name(language, stripnl=False).get_tokens("\n".join(lines)):
        kind = next((kind for parent, kind in _KINDS.items() if parent in token.split()), "")
        first, *rest = text.split("\n")
        pieces[-1].append((first, kind))
        pieces += ([(part, kind)] for part in rest)
    return pieces[: len(lines)]
