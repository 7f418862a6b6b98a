"""Text formats that name or draw their own walls: thin-wall drawings and Moving AI maps."""

import re
from dataclasses import replace

from webapp.maze.grid import check_size
from webapp.maze.read.sheet import Line, Sheet, rectangle
from webapp.words import InputError, _

_POSTS = re.compile(r"([+O]) (?: [- SE]{1,8} \1 )++  # +---+   +---+ or o--o--o", re.VERBOSE)
_TERRAIN = str.maketrans("OTWGS", "@@@..")  # out of bounds, trees and water; ground and swamp


def read_moving_ai(lines: list[Line]) -> Sheet | None:
    filled = [(number, text.strip()) for number, text in lines if text.strip()]
    header = " ".join(text[:40] for _number, text in filled[:4]).split()
    if header[::2] != ["TYPE", "HEIGHT", "WIDTH", "MAP"]:
        return None
    rows = [(number, text.translate(_TERRAIN)) for number, text in filled[4:]]
    sheet = rectangle(_("a Moving AI map"), rows)
    if [str(sheet.height), str(sheet.width)] != header[3::2]:
        raise InputError(_("The map's height and width lines do not fit its rows."))
    return replace(sheet, names=dict.fromkeys("OTW@", "@"))


def read_thin_walls(lines: list[Line]) -> Sheet | None:
    """`+---+` drawings. Rooms, walls and posts each become a cell."""
    filled = [(number, text.rstrip()) for number, text in lines if text.strip()]
    top = filled[0][1] if filled else ""
    if not _POSTS.fullmatch(top.lstrip()):
        return None
    if "--" not in top and not any("|" in text for _number, text in filled):
        return None  # a character grid whose walls are plus signs
    posts = [at for at, symbol in enumerate(top) if symbol == top[-1]]
    check_size(1, 2 * len(posts) - 1)
    rows = [(n, _cells(n, text.rstrip(), posts)) for n, text in _alternating(lines, top[-1])]
    return rectangle(_("a thin-wall drawing"), rows)


def _alternating(lines: list[Line], post: str) -> list[Line]:
    """Post lines with one room line between each pair. A room line may be blank, or repeated."""
    rows: list[Line] = []
    for number, text in lines:
        in_rooms = len(rows) % 2 == 1
        if text.lstrip().startswith(post):
            rows += [(number, ""), (number, text)] if in_rooms else [(number, text)]
        elif text.strip() and in_rooms:
            rows.append((number, text))
        elif text.strip() and text.rstrip() != rows[-1][1].rstrip():
            raise _misaligned(number)
    if len(rows) % 2 == 0:
        raise _misaligned(rows[-1][0])
    return rows


def _cells(number: int, text: str, posts: list[int]) -> str:
    if len(text) > posts[-1] + 1 or text[: posts[0]].strip():
        raise _misaligned(number)
    text = text.ljust(posts[-1] + 1)
    cells = []
    for at, following in zip(posts, [*posts[1:], 0], strict=True):
        cells.append("#" if text[at] in "+O|-" else text[at])
        between = text[at + 1 : following].strip()
        if between and not between.strip("-"):
            cells.append("#")
        elif len(between) > 1 or between in ("|", "+"):
            raise _misaligned(number)
        elif following:
            cells.append(between or " ")
    return "".join(cells)


def _misaligned(number: int) -> InputError:
    return InputError(_("Line {line} does not line up with the drawing's posts.", line=number))
