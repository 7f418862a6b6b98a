"""Turn an uploaded file into text, whether it is text already or an Excel workbook."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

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


class Fill(NamedTuple):
    """The colour of an empty cell."""

    name: str
    rgb: bytes = bytes(3)  # black, if only the workbook's theme knows it


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(_("This is larger than the limit of 8 MB."))


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def to_text(data: bytes, encodings: Sequence[str] = ENCODINGS, as_shown: bool = False) -> str:
    """A workbook's sheet comes back as CSV. `as_shown` keeps the zeros that a number's format adds."""
    check_length(len(data))
    if is_workbook(data):
        return to_csv(workbook_rows(data, _shown if as_shown else attrgetter("value")))
    for magic, kind in _UNREADABLE.items():
        if data.startswith(magic):
            raise InputError(_("{kind} files cannot be read. Save it as text or CSV.", kind=kind))
    import chardet

    sample = data.replace(b"\x1b[", b"  ")  # a terminal's colours would pass for binary
    guess = chardet.detect(
        sample, max_bytes=MAX_BYTES, include_encodings=encodings, no_match_encoding="gb18030"
    )
    if not guess["encoding"]:
        raise InputError(_("This file is not text. Save it as text or CSV."))
    return data.decode(guess["encoding"], "replace")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    for row in rows:
        csv.writer(text).writerow(row)
        if text.tell() > MAX_BYTES:
            raise _too_large()
    return text.getvalue()


def workbook_rows(data: bytes, read_cell: Callable[[Any], object]) -> list[list[object]]:
    """The active sheet from A1, with the blank cells that it declares beyond the last in use."""
    import warnings
    import zipfile

    import openpyxl

    rows, cells = [], 0
    try:
        unzipped = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unzipped > MAX_WORKBOOK_BYTES:
            raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts not read
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
            height, width = sheet.max_row or 0, sheet.max_column or 0
            sheet.reset_dimensions()  # some writers declare too few, and others the whole sheet
            for row in sheet.iter_rows():
                cells += len(row) + 1
                rows.append(list(map(read_cell, row)))
                is_too_wide = len(row) - rows[-1].count(None) > MAX_SIDE + 2  # with labels
                if is_too_wide or cells > MAX_WORKBOOK_CELLS:
                    raise _too_large()
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError(_("This is not an Excel workbook (.xlsx), or it is damaged.")) from error
    if max(height, width) > MAX_SIDE:
        return rows
    rows += [[]] * (height - len(rows))
    return [row + [None] * (width - len(row)) for row in rows]


def _too_large() -> InputError:
    return InputError(_("This workbook is too large. Save the sheet as CSV."))


def value_or_fill(cell: Any) -> object:
    """An empty cell's colour stands for its value, unless that is white."""
    if cell.value is not None or not getattr(cell.fill, "patternType", None):
        return cell.value
    from openpyxl.styles.colors import COLOR_INDEX

    colour = cell.fill.fgColor
    name = colour.value
    if colour.type == "indexed" and name < len(COLOR_INDEX):
        name = COLOR_INDEX[name]
    if isinstance(name, str):
        return None if name.upper().endswith("FFFFFF") else Fill(name, bytes.fromhex(name[-6:]))
    return Fill(f"{name} {colour.tint}") if name or colour.tint else None  # theme 0 is the paper


def _shown(cell: Any) -> object:
    is_padded = isinstance(cell.value, int) and set(cell.number_format) == {"0"}
    return str(cell.value).zfill(len(cell.number_format)) if is_padded else cell.value
