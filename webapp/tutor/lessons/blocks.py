"""Markdown cut into its outermost blocks, so that a heading inside a code block is no heading."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Block(NamedTuple):
    """Each item of a list is a block."""

    line: int  # its first, counted from 1
    text: str  # as written, less the spaces that end its lines
    gap: str  # the line ends between it and the next
    level: int = 0  # of a heading that is written with #
    language: str | None = None  # of a code block between fences
    content: str = ""  # of either of those
    is_unclosed: bool = False


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Blocks alone are wanted, and a link's definition would make none.
    return MarkdownIt("js-default").disable(["inline", "reference"])


def blocks_of(text: str) -> list[Block]:
    lines = [line.rstrip() for line in text.split("\n")]
    found = list(_starts(lines))
    ends = [block.line - 1 for block in found[1:]] + [len(lines)]
    blocks = []
    for block, end in zip(found, ends, strict=False):
        whole = "".join(line + "\n" for line in lines[block.line - 1 : end])
        written = whole.rstrip("\n")
        blocks.append(block._replace(text=written, gap=whole[len(written) :]))
    return blocks


def _starts(lines: list[str]) -> Iterator[Block]:
    tokens = _parser().parse("\n".join(lines) + "\n")
    for at, token in enumerate(tokens):
        is_item = token.type == "list_item_open" and token.level == 1
        if not token.map or token.type.endswith("list_open") or (token.level and not is_item):
            continue
        first, end = token.map
        block = Block(first + 1, "", "")
        if token.type == "heading_open" and token.markup.startswith("#"):
            yield block._replace(level=len(token.markup), content=tokens[at + 1].content)
        elif token.type == "fence":
            # It runs to the end of the text, or to the end of the next block, which opens inside it.
            is_unclosed = token.content.count("\n") == end - first - 1 or bool(
                re.search(rf"(?m)^{token.markup} *\w", token.content)
            )
            language = token.info.strip().lower()
            yield block._replace(language=language, content=token.content, is_unclosed=is_unclosed)
        else:
            yield block
