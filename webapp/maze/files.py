"""Turn an uploaded file into text, whether it is text already or an Excel workbook."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from webapp.maze.grid import MAX_SIDE
from webapp.words import InputError, _

MAX_BYTES = 8 * 1024 * 1024
MAX_WORKBOOK_BYTES = 64 * 1024 * 1024  # unzipped
MAX_WORKBOOK_CELLS = 1100 * 1100
ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"

_UNREADABLE = {
    b"%PDF-": "PDF",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"RIFF": "WebP",
    b"\xd0\xcf\x11\xe0": "Office 97-2003",
    b"\x1f\x8b": "gzip",
    b"{\\rtf": "RTF",
    b"<svg": "SVG",
    b"<?xml": "XML",
}


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(_("This is larger than the limit of 8 MB."))


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def to_text(data: bytes, encodings: Sequence[str] = ENCODINGS, as_shown: bool = False) -> str:
    """A workbook's sheet comes back as CSV. `as_shown` keeps the zeros that a number's format adds."""
    check_length(len(data))
    if is_workbook(data):
        return _workbook_text(data, as_shown)
    for magic, kind in _UNREADABLE.items():
        if data.startswith(magic):
            raise InputError(_("{kind} files cannot be read. Save it as text or CSV.", kind=kind))
    import chardet

    guess = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=encodings, no_match_encoding="gb18030"
    )
    if not guess["encoding"]:
        raise InputError(_("This file is not text. Save it as text or CSV."))
    return data.decode(guess["encoding"], "replace")


def _workbook_text(data: bytes, as_shown: bool) -> str:
    import warnings
    import zipfile

    import openpyxl

    too_large = InputError(_("This workbook is too large. Save the sheet as CSV."))
    text, cells = io.StringIO(), 0
    try:
        unzipped = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unzipped > MAX_WORKBOOK_BYTES:
            raise too_large
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts not read
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=not as_shown):
                cells += len(row) + 1
                values = tuple(map(_shown, row)) if as_shown else row
                is_too_wide = len(values) - values.count(None) > MAX_SIDE + 2  # with labels
                if is_too_wide or cells > MAX_WORKBOOK_CELLS or text.tell() > MAX_BYTES:
                    raise too_large
                csv.writer(text).writerow(values)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError(_("This is not an Excel workbook (.xlsx), or it is damaged.")) from error
    return text.getvalue()


def _shown(cell: Any) -> object:
    is_padded = isinstance(cell.value, int) and set(cell.number_format) == {"0"}
    return str(cell.value).zfill(len(cell.number_format)) if is_padded else cell.value
