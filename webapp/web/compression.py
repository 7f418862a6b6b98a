"""Compressing replies."""

import zlib
from collections.abc import Iterable, Iterator

import brotli
from flask import Response, request
from werkzeug.datastructures import Accept

_SMALLEST = 500  # bytes


def choose(accepted: Accept) -> str | None:
    return accepted.best_match(["br", "gzip"])


def compress(chunks: Iterable[bytes], encoding: str | None, tight: bool = False) -> Iterator[bytes]:
    """`tight` is far slower, and is for what is compressed only once."""
    if encoding == "br":
        packer = brotli.Compressor(quality=11 if tight else 5)
        yield from filter(None, map(packer.process, chunks))
        yield packer.finish()
    elif encoding == "gzip":
        packer = zlib.compressobj(9 if tight else 4, wbits=31)
        yield from filter(None, map(packer.compress, chunks))
        yield packer.flush()
    else:
        yield from chunks


def compress_reply(response: Response) -> Response:
    response.vary.add("Accept-Encoding")
    is_plain = not (response.direct_passthrough or response.content_encoding)
    is_worth_it = is_plain and (response.content_length or 0) >= _SMALLEST
    if is_worth_it and (encoding := choose(request.accept_encodings)):
        response.data = b"".join(compress([response.data], encoding))
        response.content_encoding = encoding
    return response
