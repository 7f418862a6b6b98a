"""The choices on which textbooks differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webapp.words import InputError, _, later


class Direction(NamedTuple):
    compass: str
    letter: str
    name: str
    arrow: str
    rows: int
    cols: int


# A direction is its position in this table. static/js/directions.js has the same order.
DIRECTIONS = (
    Direction("N", "U", later("up"), "↑", -1, 0),
    Direction("NE", "", later("up-right"), "↗", -1, 1),
    Direction("E", "R", later("right"), "→", 0, 1),
    Direction("SE", "", later("down-right"), "↘", 1, 1),
    Direction("S", "D", later("down"), "↓", 1, 0),
    Direction("SW", "", later("down-left"), "↙", 1, -1),
    Direction("W", "L", later("left"), "←", 0, -1),
    Direction("NW", "", later("up-left"), "↖", -1, -1),
)
_STRAIGHT = [0, 2, 4, 6]
_BY_NAME = {
    name: at for at, way in enumerate(DIRECTIONS) for name in (way.compass, way.letter) if name
}

Order = tuple[int, ...]


def parse_order(text: str) -> Order:
    words = re.findall(r"[^\s,]+", text.upper())
    order = tuple(_BY_NAME.get(name, -1) for name in (words[0] if len(words) == 1 else words))
    if sorted(order) not in (_STRAIGHT, list(range(8))):
        raise InputError(
            _(
                "“{text}” is not a direction order. Give each of R, D, L and U once, like RDLU,"
                " or all eight compass points, like N,NE,E,SE,S,SW,W,NW.",
                text=text[:40],
            )
        )
    return order


def show_order(order: Order) -> str:
    if len(order) == len(_STRAIGHT):
        return "".join(DIRECTIONS[way].letter for way in order)
    return ",".join(DIRECTIONS[way].compass for way in order)


USUAL_ORDER = parse_order("RDLU")


@dataclass(frozen=True)
class Conventions:
    order: Order = USUAL_ORDER

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Conventions":
        """From the command line's options or a query's parameters, which have the same names."""
        return cls(parse_order(options.get("order") or "RDLU"))

    def offsets(self, stride: int) -> list[int]:
        """What each direction, in order, adds to a cell's index."""
        return [DIRECTIONS[way].rows * stride + DIRECTIONS[way].cols for way in self.order]

    def options(self) -> dict[str, str]:
        """What `parse` needs to give these conventions again."""
        return {"order": show_order(self.order)}
