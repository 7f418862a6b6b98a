"""Compressing replies."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import brotli
from flask import Response, request
from werkzeug.datastructures import Accept

_SMALLEST = 500  # bytes


class Effort(NamedTuple):
    brotli: int
    gzip: int


LEAST, USUAL, MOST = Effort(1, 1), Effort(5, 4), Effort(11, 9)
_FOR_A_PAGE, _LARGEST_PAGE = Effort(5, 7), 64_000  # gzip is quick on so few bytes


def choose(accepted: Accept) -> str | None:
    return accepted.best_match(["br", "gzip"])


def compress(
    chunks: Iterable[bytes], encoding: str | None, effort: Effort = USUAL
) -> Iterator[bytes]:
    if encoding == "br":
        packer = brotli.Compressor(quality=effort.brotli)
        yield from filter(None, map(packer.process, chunks))
        yield packer.finish()
    elif encoding == "gzip":
        packer = zlib.compressobj(effort.gzip, wbits=31)
        yield from filter(None, map(packer.compress, chunks))
        yield packer.flush()
    else:
        yield from chunks


def compress_reply(response: Response) -> Response:
    response.vary.add("Accept-Encoding")
    is_plain = not (response.direct_passthrough or response.content_encoding)
    is_worth_it = is_plain and (response.content_length or 0) >= _SMALLEST
    if is_worth_it and (encoding := choose(request.accept_encodings)):
        effort = _FOR_A_PAGE if len(response.data) <= _LARGEST_PAGE else USUAL
        response.data = b"".join(compress([response.data], encoding, effort))
        response.content_encoding = encoding
    return response
